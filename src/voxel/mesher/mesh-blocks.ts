import { checkPositive } from '../../mesh/check-options.js';
import type { BlockVolume } from '../../values/blocks.js';
import { checkKeys } from '../../values/check-keys.js';
import type { Mesh } from '../../values/mesh.js';
import { perAxis } from '../../values/vectors.js';
import type { Cells } from '../cells.js';
import { checkVolume } from '../check-blocks.js';
import { type Palette, paletteOf } from '../palette.js';
import { type QuadOptions, quadsByPiece } from './quads.js';
import { writeMeshes } from './write-meshes.js';
import type { Batch } from './write-vertices.js';

/** Options of `meshBlocks`. */
export interface MeshBlocksOptions extends QuadOptions {
  /** Metres along a block. Default 1. */
  voxelSize?: number;
}

export function batchOf(volume: Cells, palette: Palette, margin: number, occlusion: boolean): Batch {
  return {
    origin: perAxis((axis) => volume.origin[axis] + margin),
    size: perAxis((axis) => Math.max(volume.size[axis] - 2 * margin, 0)),
    pieces: quadsByPiece(volume, palette, margin, occlusion),
  };
}

/**
 * The faces of a volume that show, merged into rectangles, with a group for each material. Colour and occlusion are in
 * `COLOR_0`, and textures repeat once per block. Blocks that are drawn as models are left out.
 *
 * @example
 * const blocks = [{ name: 'brick', color: '#b5533c' }];
 * const mesh = meshBlocks({ origin: [0, 0, 0], size: [2, 1, 1], cells: Uint8Array.of(1, 1), blocks });
 */
export function meshBlocks(volume: BlockVolume, options: MeshBlocksOptions = {}): Mesh {
  checkKeys(options, 'voxelSize apron occlusion');
  const { voxelSize = 1, apron = false, occlusion = false } = options;
  checkPositive('voxelSize', voxelSize);
  checkVolume(volume);
  const palette = paletteOf(volume.blocks);
  const batch = batchOf(volume, palette, apron ? 1 : 0, occlusion);
  const mesh = writeMeshes([batch], palette, (_, cell) => cell * voxelSize, 'all').get('all');
  const origin = perAxis((axis) => batch.origin[axis] * voxelSize);
  return mesh ?? { origin, positions: new Float32Array(0), indices: new Uint16Array(0), attributes: {}, groups: [] };
}
