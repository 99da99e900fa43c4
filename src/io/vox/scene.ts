// What a MagicaVoxel file holds. The format is described in github.com/ephtracy/voxel-model.

import type { BlockType } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';

/** One model of a .vox file, up to 256 voxels a side. */
export interface VoxModel {
  readonly size: Vec3;
  /** Four bytes to a voxel: x, y, z, and its colour, which is n for `palette[n - 1]`. */
  readonly voxels: Uint8Array;
}

/** One use of a model, with the transforms of its groups multiplied in. */
export interface VoxPlacement {
  /** Its index in `models`. */
  readonly model: number;
  /** Three rows of three, with one 1 or -1 in each row and column. It may mirror. */
  readonly rotation: readonly number[];
  /** Where the model's pivot lies, in whole voxels. The pivot is half of its size, rounded down. */
  readonly position: Vec3;
  /** Whether it, a group that holds it, or the layer of either is hidden. */
  readonly hidden: boolean;
  /** Its own, or that of the nearest group that has one. */
  readonly name?: string;
  /** The name of its layer. */
  readonly layer?: string;
}

/** An sRGB `#rrggbb` colour and its material. */
export type VoxColor = { readonly color: string } & Pick<BlockType, 'metallic' | 'roughness' | 'opacity' | 'glow'>;

/** The content of a .vox file, in the file's own axes: right-handed, with Z up. Plain data. */
export interface VoxScene {
  readonly models: readonly VoxModel[];
  /** Where two overlap, the later one shows. */
  readonly placements: readonly VoxPlacement[];
  /** At most 255. */
  readonly palette: readonly VoxColor[];
}

/** The voxels along each side of a model that a byte can address. */
export const MODEL_SIDE = 256;
/** Some programs declare a larger box than they can fill. */
export const LARGEST_SIZE = 2048;
export const PALETTE_SIZE = 255;
/** Voxels from the origin, within which f32 positions stay exact to a sixteenth of one. */
export const FARTHEST_POSITION = 1_000_000;

export function countVoxels(models: readonly VoxModel[]): number {
  return models.reduce((sum, { voxels }) => sum + voxels.length / 4, 0);
}

/** The first voxel that lies outside its model's size, if any. */
export function strayVoxel({ size: [width, depth, height], voxels }: VoxModel): number[] | undefined {
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at] >= width || voxels[at + 1] >= depth || voxels[at + 2] >= height)
      return [...voxels.subarray(at, at + 3)];
  }
  return undefined;
}
