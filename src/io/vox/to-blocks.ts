// A file's (x, y, z) is (x, z, -y) here: up becomes Y, the front becomes +Z, and nothing is mirrored.

import type { BlockType, BlockVolume } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import type { Extent } from '../../values/mesh.js';
import { perAxis } from '../../values/vectors.js';
import { checkScene } from './check-scene.js';
import { multiplyRotations, rotate } from './rotation.js';
import { countVoxels, type VoxColor, type VoxModel, type VoxPlacement, type VoxScene } from './scene.js';

const Y_UP = [1, 0, 0, 0, 0, 1, 0, -1, 0];

/** A model's voxel v fills the cell `matrix * v + first`. */
interface Pose {
  readonly voxels: Uint8Array;
  readonly matrix: readonly number[];
  readonly first: Vec3;
}

function poseOf({ size, voxels }: VoxModel, { rotation, position }: VoxPlacement): Pose {
  const matrix = multiplyRotations(Y_UP, rotation);
  // The pivot is a corner between cells, so it is their centres that turn about it.
  const centre = rotate(
    matrix,
    perAxis((axis) => 0.5 - (size[axis] >> 1)),
  );
  const shift = rotate(Y_UP, position);
  return { voxels, matrix, first: perAxis((axis) => Math.floor(centre[axis] + shift[axis])) };
}

/** The least and greatest coordinates of a model's voxels, if it has any. Colour 0 is no voxel. */
function cornersOf({ voxels }: VoxModel): Vec3[] {
  const low: [number, number, number] = [255, 255, 255];
  const high: [number, number, number] = [-1, -1, -1];
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at + 3] === 0) continue;
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], voxels[at + axis]);
      high[axis] = Math.max(high[axis], voxels[at + axis]);
    }
  }
  return high[0] < 0 ? [] : [low, high];
}

/** The least box around the voxels that show, in cells with Y up. It is empty if none do. */
export function extentOfScene({ models, placements }: VoxScene): Extent {
  const corners = models.map(cornersOf);
  let extent: Extent | undefined;
  for (const placement of placements.filter(({ hidden }) => !hidden)) {
    const { matrix, first } = poseOf(models[placement.model], placement);
    for (const corner of corners[placement.model]) {
      const turned = rotate(matrix, corner);
      extent = {
        min: perAxis((axis) => Math.min(extent?.min[axis] ?? Infinity, first[axis] + turned[axis])),
        max: perAxis((axis) => Math.max(extent?.max[axis] ?? -Infinity, first[axis] + turned[axis] + 1)),
      };
    }
  }
  return extent ?? { min: [0, 0, 0], max: [0, 0, 0] };
}

/** Named by its look, so that files share a block where they share a colour, and saved edits keep their meaning. */
function blockOf(entry: VoxColor): BlockType {
  const color = entry.color.toLowerCase();
  const keys = (['metallic', 'roughness', 'opacity', 'glow'] as const).filter((key) => entry[key] !== undefined);
  return { ...entry, color, name: [color, ...keys.map((key) => `${key} ${entry[key]}`)].join(' ') };
}

/** The block types that the poses use, in the palette's order, and the code of each colour among them. */
function listBlocks(poses: readonly Pose[], palette: readonly VoxColor[]): { blocks: BlockType[]; codes: Uint8Array } {
  const codes = new Uint8Array(256);
  for (const voxels of new Set(poses.map((pose) => pose.voxels)))
    for (let at = 3; at < voxels.length; at += 4) codes[voxels[at]] = 1;
  codes[0] = 0;
  const blocks: BlockType[] = [];
  for (const [index, entry] of palette.entries()) {
    if (!codes[index + 1]) continue;
    const block = blockOf(entry);
    codes[index + 1] = blocks.findIndex(({ name }) => name === block.name) + 1 || blocks.push(block);
  }
  return { blocks, codes };
}

/**
 * What shows of a scene, as the least box of blocks that holds it, with Y up. Each colour in use is a block type.
 *
 * @example
 * const house = voxToBlocks(readVox(bytes).scene);
 * const blocks = new BlockWorld({ stamps: [{ volume: house, at: [40, -12] }] });
 */
export function voxToBlocks(scene: VoxScene): BlockVolume {
  checkScene(scene);
  const { models, placements, palette } = scene;
  const shown = placements.filter(({ hidden }) => !hidden);
  const advice = 'Hide or remove some of its objects, or move them closer together.';
  const placed = countVoxels(shown.map(({ model }) => models[model]));
  checkLimit('samples', placed, 'voxels in this scene, counting each use of a model,', advice);
  const { min, max } = extentOfScene(scene);
  const size = perAxis((axis) => max[axis] - min[axis]);
  checkLimit('samples', size[0] * size[1] * size[2], `cells (${size.join(' by ')}) around this scene`, advice);

  const poses = shown.map((placement) => poseOf(models[placement.model], placement));
  const { blocks, codes } = listBlocks(poses, palette);
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const indexOf = (x: number, y: number, z: number): number => x + size[0] * (y + size[1] * z);
  for (const { voxels, matrix, first } of poses) {
    const start = indexOf(first[0] - min[0], first[1] - min[1], first[2] - min[2]);
    const [alongX, alongY, alongZ] = perAxis((axis) => indexOf(matrix[axis], matrix[3 + axis], matrix[6 + axis]));
    for (let at = 0; at < voxels.length; at += 4) {
      const code = codes[voxels[at + 3]];
      if (code) cells[start + alongX * voxels[at] + alongY * voxels[at + 1] + alongZ * voxels[at + 2]] = code;
    }
  }
  return { origin: min, size, cells, blocks };
}
