export {
  GltfWriter,
  type GltfWriterOptions,
  type ModelReading,
  type ReadModelOptions,
  readModel,
} from './gltf/index.js';
export {
  type HeightmapFile,
  type HeightmapFileOptions,
  type Heights,
  readHeightmap,
  readMask,
  writeHeightmap,
} from './raster/index.js';
