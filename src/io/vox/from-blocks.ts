import type { BlockVolume } from '../../values/blocks.js';
import { checkBlockTypes, checkVolume } from '../../voxel/check-blocks.js';
import { colorOfBlock } from './block-color.js';
import { modelOfPiece, sceneOfPieces, splitIntoModels } from './pieces.js';
import type { VoxScene } from './scene.js';

/**
 * A box of blocks as a scene: models of at most 256 a side, with the middle of the box's floor at the origin. Block
 * type n is colour n, that of its top. Blocks that are drawn as models are left out.
 *
 * @example
 * const bytes = writeVox(blocksToVox(blocks.read([-32, 0, -32], [64, 96, 64])));
 */
export function blocksToVox(volume: BlockVolume): VoxScene {
  checkVolume(volume);
  checkBlockTypes(volume.blocks);
  const models = splitIntoModels(volume).map((piece) => modelOfPiece(volume, piece));
  return sceneOfPieces(volume, models, volume.blocks.map(colorOfBlock));
}
