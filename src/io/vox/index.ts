export { blocksToVox } from './from-blocks.js';
export { readVox, type VoxReading } from './read-vox.js';
export type { VoxColor, VoxModel, VoxPlacement, VoxScene } from './scene.js';
export { voxToBlocks } from './to-blocks.js';
export { writeVox } from './write-vox.js';
