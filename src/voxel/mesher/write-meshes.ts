// From quads to triangles: a mesh for each role, with a group for each material.

import type { Vec3 } from '../../values/box.js';
import { indexArray, type MaterialGroup, type Mesh } from '../../values/mesh.js';
import { perAxis } from '../../values/vectors.js';
import { refuseCode } from '../check-blocks.js';
import type { Palette } from '../palette.js';
import { QUAD_STRIDE } from './quads.js';

/** Quads whose cells are counted from `origin`, and lie within `size` of it. */
export interface Batch {
  readonly origin: Vec3;
  readonly size: Vec3;
  readonly pieces: readonly Uint16Array[];
}

/** Where the least side of a cell lies along an axis, in metres. */
export type Ruler = (axis: number, cell: number) => number;

/** A mesh while it is written. */
interface Target {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Int32Array;
  readonly uvs: Float32Array | undefined;
  readonly indices: Uint16Array | Uint32Array;
}

const STRIDE = QUAD_STRIDE;
/** A bit for each face: whether its width turns clockwise into its height, seen from in front, and so runs to the left. */
const CLOCKWISE = 0b100101;

function createTarget(quads: number, textured: boolean): Target {
  return {
    positions: new Float32Array(12 * quads),
    normals: new Float32Array(12 * quads),
    colors: new Int32Array(8 * quads),
    uvs: textured ? new Float32Array(8 * quads) : undefined,
    indices: indexArray(4 * quads, 6 * quads),
  };
}

function writeIndices(indices: Target['indices'], slot: number, face: number, shade: number): void {
  const first = 4 * slot;
  const second = first + (((CLOCKWISE >> face) & 1) + 1);
  const third = 2 * first + 3 - second;
  // The cut joins the lighter pair of corners, so that the shade is the same whichever way a quad is turned.
  const turned = (shade & 3) + (shade >> 6) > ((shade >> 2) & 3) + ((shade >> 4) & 3);
  const at = 6 * slot;
  indices[at] = first;
  indices[at + 1] = second;
  indices[at + 2] = turned ? third : first + 3;
  indices[at + 3] = turned ? second : first;
  indices[at + 4] = first + 3;
  indices[at + 5] = third;
}

/** `marks` holds the metres to each plane between cells, along each axis. */
function writeVertices(target: Target, slot: number, quads: Uint16Array, at: number, marks: Float32Array[]): void {
  const { positions, normals } = target;
  const face = quads[at + 3];
  const out = face >> 1;
  const along = out === 0 ? 2 : 0;
  const across = out === 1 ? 2 : 1;
  const plane = marks[out][quads[at + out] + 1 - (face & 1)];
  const left = marks[along][quads[at + along]];
  const right = marks[along][quads[at + along] + quads[at + 4]];
  const near = marks[across][quads[at + across]];
  const far = marks[across][quads[at + across] + quads[at + 5]];
  const sign = 1 - 2 * (face & 1);
  const w = 12 * slot + out;
  const u = 12 * slot + along;
  const v = 12 * slot + across;
  positions[w] = positions[w + 3] = positions[w + 6] = positions[w + 9] = plane;
  normals[w] = normals[w + 3] = normals[w + 6] = normals[w + 9] = sign;
  positions[u] = positions[u + 6] = left;
  positions[u + 3] = positions[u + 9] = right;
  positions[v] = positions[v + 3] = near;
  positions[v + 6] = positions[v + 9] = far;
}

/** A colour goes as two words. `first` is that of the face's unshaded colour in `shades`. */
function writeColors(colors: Int32Array, slot: number, shades: Int32Array, first: number, shade: number): void {
  for (let bits = shade, to = 8 * slot; to < 8 * slot + 8; bits >>= 2, to += 2) {
    colors[to] = shades[first + 2 * (bits & 3)];
    colors[to + 1] = shades[first + 2 * (bits & 3) + 1];
  }
}

/** Counted in the world's cells, less whole repeats, so that a texture runs on across quads and chunks. */
function writeUvs(uvs: Float32Array, slot: number, quads: Uint16Array, at: number, frame: Float64Array): void {
  const face = quads[at + 3];
  const level = face >> 1 === 1;
  const along = face < 2 ? 2 : 0;
  const across = level ? 2 : 1;
  const u = frame[along] + quads[at + along];
  const v = frame[across] + quads[at + across];
  // An image is upright on the sides, has north at its top on the top, and is nowhere mirrored.
  const stepU = (CLOCKWISE >> face) & 1 ? (level ? frame[3] : -frame[3]) : level ? -frame[3] : frame[3];
  const stepV = level ? frame[3] : -frame[3];
  const to = 8 * slot;
  uvs[to] = uvs[to + 4] = u * stepU;
  uvs[to + 2] = uvs[to + 6] = (u + quads[at + 4]) * stepU;
  uvs[to + 1] = uvs[to + 3] = v * stepV;
  uvs[to + 5] = uvs[to + 7] = (v + quads[at + 5]) * stepV;
}

function countByFinish(batches: readonly Batch[], { blocks, finishes, finishOf }: Palette): Int32Array {
  const counts = new Int32Array(finishes.length);
  for (const quads of batches.flatMap(({ pieces }) => pieces)) {
    for (let at = 0; at < quads.length; at += STRIDE) {
      if (quads[at + 6] > blocks.length) refuseCode(quads[at + 6], blocks);
      counts[finishOf[6 * quads[at + 6] + quads[at + 3]]]++;
    }
  }
  return counts;
}

function writeBatch(batch: Batch, marks: Float32Array[], palette: Palette, targets: Target[], slots: Int32Array): void {
  const { finishes, finishOf, shades } = palette;
  // For each texture: where the batch starts in it along each axis, in cells, and how much of it a cell covers.
  const frames = finishes.map(({ span }, finish) =>
    targets[finish] && span > 0 ? Float64Array.of(...batch.origin.map((cell) => cell % span), 1 / span) : undefined,
  );
  for (const quads of batch.pieces) {
    for (let at = 0; at < quads.length; at += STRIDE) {
      const side = 6 * quads[at + 6] + quads[at + 3];
      const finish = finishOf[side];
      const target = targets[finish];
      const slot = slots[finish]++;
      writeVertices(target, slot, quads, at, marks);
      writeColors(target.colors, slot, shades, 8 * side, quads[at + 7]);
      writeIndices(target.indices, slot, quads[at + 3], quads[at + 7]);
      const frame = frames[finish];
      if (target.uvs && frame) writeUvs(target.uvs, slot, quads, at, frame);
    }
  }
}

/** Meshes by role, about the first batch's origin. With `oneRole`, all faces have that role. */
export function writeMeshes(
  batches: readonly Batch[],
  palette: Palette,
  ruler: Ruler,
  oneRole?: string,
): Map<string, Mesh> {
  const counts = countByFinish(batches, palette);
  const used = palette.finishes.flatMap((finish, index) => (counts[index] > 0 ? [{ ...finish, index }] : []));
  // What is seen through is drawn last.
  used.sort((a, b) => Number(a.material.alphaMode === 'BLEND') - Number(b.material.alphaMode === 'BLEND'));
  const meshes = new Map<string, Mesh>();
  if (used.length === 0) return meshes;
  const origin = perAxis((axis) => ruler(axis, batches[0].origin[axis]));
  const targets: Target[] = [];
  const slots = new Int32Array(counts.length);
  for (const role of new Set(used.map((finish) => oneRole ?? finish.role))) {
    const own = used.filter((finish) => (oneRole ?? finish.role) === role);
    const total = own.reduce((sum, { index }) => sum + counts[index], 0);
    const target = createTarget(
      total,
      own.some(({ span }) => span > 0),
    );
    let slot = 0;
    const groups = own.map(({ index, material }): MaterialGroup => {
      targets[index] = target;
      slots[index] = slot;
      slot += counts[index];
      return { start: 6 * slots[index], count: 6 * counts[index], material };
    });
    const attributes: Mesh['attributes'] = {
      NORMAL: { size: 3, values: target.normals },
      COLOR_0: { size: 4, values: new Uint16Array(target.colors.buffer) },
      ...(target.uvs && { TEXCOORD_0: { size: 2, values: target.uvs } }),
    };
    meshes.set(role, { origin, positions: target.positions, indices: target.indices, attributes, groups });
  }
  for (const batch of batches) {
    const marks = batch.size.map((count, axis) =>
      new Float32Array(count + 1).map((_, cell) => ruler(axis, batch.origin[axis] + cell) - origin[axis]),
    );
    writeBatch(batch, marks, palette, targets, slots);
  }
  return meshes;
}
