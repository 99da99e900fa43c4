// Readers and writers of heightmaps, models, voxels and grids, from bytes to bytes.

export { type BlockEditsReading, type Provenance, readBlockEdits, writeBlockEdits } from './block-edits/index.js';
export {
  type Compressor,
  GltfWriter,
  type GltfWriterOptions,
  loadCompressor,
  type ModelReading,
  type ReadModelOptions,
  readModel,
} from './gltf/index.js';
export {
  type GridFile,
  type GridFileOptions,
  type ReadGridOptions,
  readGrid,
  readTileSet,
  writeGrid,
} from './grid/index.js';
export {
  type HeightmapFile,
  type HeightmapFileOptions,
  type Heights,
  readHeightmap,
  readMask,
  writeHeightmap,
} from './raster/index.js';
export { type UsdFile, UsdWriter, type UsdWriterOptions } from './usd/writer.js';
export {
  blocksToVox,
  readVox,
  type VoxColor,
  type VoxModel,
  type VoxPlacement,
  type VoxReading,
  type VoxScene,
  voxToBlocks,
  writeVox,
} from './vox/index.js';
