// A box of blocks as the models of a .vox file, which are at most 256 a side.

import type { BlockVolume } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';
import { NO_ROTATION } from './rotation.js';
import { MODEL_SIDE, type VoxColor, type VoxModel, type VoxPlacement, type VoxScene } from './scene.js';

export type Piece = Pick<BlockVolume, 'origin' | 'size'>;

/** A box cut into the boxes that a model can hold. */
export function splitIntoModels({ origin, size }: Piece): Piece[] {
  const [xs, ys, zs] = size.map((length, axis) =>
    Array.from({ length: Math.ceil(length / MODEL_SIDE) }, (_, step) => [
      origin[axis] + step * MODEL_SIDE,
      Math.min(MODEL_SIDE, length - step * MODEL_SIDE),
    ]),
  );
  return zs.flatMap((z) =>
    xs.flatMap((x) => ys.map((y): Piece => ({ origin: [x[0], y[0], z[0]], size: [x[1], y[1], z[1]] }))),
  );
}

/** The corner between cells that becomes a file's origin: the middle of the box's floor. */
export function anchorOf({ origin, size }: Piece): Vec3 {
  return [origin[0] + (size[0] >> 1), origin[1], origin[2] + (size[2] >> 1)];
}

/** The voxels of one piece of a volume. Blocks that are drawn as models have no cube, and are left out. */
export function modelOfPiece(volume: BlockVolume, piece: Piece): VoxModel {
  const { cells, blocks, size } = volume;
  const [width, height, depth] = piece.size;
  const [west, floor, north] = piece.origin.map((start, axis) => start - volume.origin[axis]);
  const isCube = Uint8Array.from({ length: 256 }, (_, code) => Number(code > 0 && !blocks[code - 1]?.model));
  const rowStart = (y: number, z: number): number => west + size[0] * (floor + y + size[1] * (north + z));
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let z = 0; z < depth; z++) {
      for (let at = rowStart(y, z), end = at + width; at < end; at++) count += isCube[cells[at]];
    }
  }
  const voxels = new Uint8Array(4 * count);
  let next = 0;
  for (let y = 0; y < height; y++) {
    for (let z = 0; z < depth; z++) {
      const start = rowStart(y, z);
      for (let x = 0; x < width; x++) {
        if (!isCube[cells[start + x]]) continue;
        voxels[next++] = x;
        voxels[next++] = depth - 1 - z;
        voxels[next++] = y;
        voxels[next++] = cells[start + x];
      }
    }
  }
  return { size: [width, depth, height], voxels };
}

/** A scene of the pieces of a box, less the empty ones. */
export function sceneOfPieces(whole: Piece, models: readonly VoxModel[], palette: readonly VoxColor[]): VoxScene {
  const anchor = anchorOf(whole);
  const filled = splitIntoModels(whole).filter((_, index) => models[index].voxels.length > 0);
  const placements = filled.map(({ origin, size: [width, height, depth] }, model): VoxPlacement => {
    const [x, y, z] = origin.map((start, axis) => start - anchor[axis]);
    const position: Vec3 = [x + (width >> 1), (depth >> 1) - z - depth, y + (height >> 1)];
    return { model, rotation: NO_ROTATION, position, hidden: false };
  });
  return { models: models.filter(({ voxels }) => voxels.length > 0), placements, palette };
}
