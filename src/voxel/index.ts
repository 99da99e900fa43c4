export { type MeshBlocksOptions, meshBlocks } from './mesher/mesh-blocks.js';
export { findQuads, QUAD_STRIDE, type QuadOptions } from './mesher/quads.js';
