// From quads to triangles: a mesh for each role, with a group for each material.

import type { Vec3 } from '../../values/box.js';
import type { MaterialGroup, Mesh } from '../../values/mesh.js';
import { mapAxes } from '../cells.js';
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
  readonly colors: Uint16Array;
  readonly uvs: Float32Array | undefined;
  readonly indices: Uint16Array | Uint32Array;
}

const STRIDE = QUAD_STRIDE;
const FULL = 65535;
/** The light that reaches a corner, by how many blocks stand round it. */
const LIGHT = [FULL, 0.72 * FULL, 0.54 * FULL, 0.4 * FULL];
/** By face: whether its width turns clockwise into its height, seen from in front, and so runs to the left. */
const CLOCKWISE = [true, false, true, false, false, true];

function createTarget(quads: number, textured: boolean): Target {
  return {
    positions: new Float32Array(12 * quads),
    normals: new Float32Array(12 * quads),
    colors: new Uint16Array(16 * quads).fill(FULL),
    uvs: textured ? new Float32Array(8 * quads) : undefined,
    indices: 4 * quads < FULL ? new Uint16Array(6 * quads) : new Uint32Array(6 * quads),
  };
}

function writeIndices(indices: Target['indices'], slot: number, face: number, shade: number): void {
  const first = 4 * slot;
  const second = first + (CLOCKWISE[face] ? 2 : 1);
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
  for (let corner = 0, to = 12 * slot; corner < 4; corner++, to += 3) {
    positions[to + out] = plane;
    positions[to + along] = marks[along][quads[at + along] + (corner & 1) * quads[at + 4]];
    positions[to + across] = marks[across][quads[at + across] + (corner >> 1) * quads[at + 5]];
    normals[to + out] = 1 - 2 * (face & 1);
  }
}

function writeColors(colors: Uint16Array, slot: number, tints: Float32Array, tint: number, shade: number): void {
  for (let corner = 0, to = 16 * slot; corner < 4; corner++, to += 4) {
    const light = LIGHT[(shade >> (2 * corner)) & 3];
    colors[to] = tints[tint] * light + 0.5;
    colors[to + 1] = tints[tint + 1] * light + 0.5;
    colors[to + 2] = tints[tint + 2] * light + 0.5;
  }
}

/** Counted in the world's cells, less whole repeats, so that a texture runs on across quads and chunks. */
function writeUvs(uvs: Float32Array, slot: number, quads: Uint16Array, at: number, phase: Vec3, span: number): void {
  const face = quads[at + 3];
  const level = face >> 1 === 1;
  const along = face < 2 ? 2 : 0;
  const across = level ? 2 : 1;
  const u = phase[along] + quads[at + along];
  const v = phase[across] + quads[at + across];
  // An image is upright on the sides, has north at its top on the top, and is nowhere mirrored.
  const stepU = (CLOCKWISE[face] === level ? 1 : -1) / span;
  const stepV = (level ? 1 : -1) / span;
  for (let corner = 0, to = 8 * slot; corner < 4; corner++, to += 2) {
    uvs[to] = (u + (corner & 1) * quads[at + 4]) * stepU;
    uvs[to + 1] = (v + (corner >> 1) * quads[at + 5]) * stepV;
  }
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
  const { finishes, finishOf, colors } = palette;
  const phases = finishes.map(({ span }) => mapAxes((axis) => (span > 0 ? (batch.origin[axis] % span) | 0 : 0)));
  for (const quads of batch.pieces) {
    for (let at = 0; at < quads.length; at += STRIDE) {
      const side = 6 * quads[at + 6] + quads[at + 3];
      const finish = finishOf[side];
      const target = targets[finish];
      const slot = slots[finish]++;
      const span = finishes[finish].span;
      writeVertices(target, slot, quads, at, marks);
      writeColors(target.colors, slot, colors, 3 * side, quads[at + 7]);
      writeIndices(target.indices, slot, quads[at + 3], quads[at + 7]);
      if (target.uvs && span > 0) writeUvs(target.uvs, slot, quads, at, phases[finish], span);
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
  const origin = mapAxes((axis) => ruler(axis, batches[0].origin[axis]));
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
      COLOR_0: { size: 4, values: target.colors },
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
