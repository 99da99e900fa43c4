export { type ModelReading, type ReadModelOptions, readModel } from './read-model.js';
export { GltfWriter, type GltfWriterOptions } from './writer.js';
