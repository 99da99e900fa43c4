// Worlds of blocks, and their meshes.

export { BlockWorld } from './block-world.js';
export { blockPattern, type PatternName, type PatternOptions } from './look/patterns.js';
export { type MeshBlocksOptions, meshBlocks } from './mesher/mesh-blocks.js';
export { QUAD_STRIDE } from './mesher/mesher.js';
export { findQuads, type QuadOptions } from './mesher/quads.js';
export type {
  Amount,
  BlockLayer,
  BlockWorldOptions,
  CaveOptions,
  OreKind,
  PlantKind,
  Stamp,
  TreeKind,
} from './options.js';
export type { BlockHit } from './raycast.js';
