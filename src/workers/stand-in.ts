// The farthest level of a model. Collapsing edges leaves a crown of many clumps as a few shards, so the model is first
// wrapped in one skin, and that is simplified.

import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { MaterialGroup, Mesh, MeshAttribute } from '../values/mesh.js';

type Simplifier = typeof MeshoptSimplifier;

const VOXELS = 24;
/** Over what share of the model's size its colours and normals are averaged. */
const BLUR = 0.05;
/** The share of its size that counts as its foot. */
const FOOT = 0.02;
const THIRDS = [
  [1, 0],
  [-0.5, -0.866],
  [-0.5, 0.866],
];

/** The indices that lie in the model's foot. */
export function lowOf(positions: Float32Array, indices: Uint32Array, size: number): Uint32Array {
  return indices.filter((vertex) => positions[3 * vertex + 1] <= FOOT * size);
}

/** Three vertices round the foot of the triangles, anticlockwise from above; none if they do not reach the ground. */
export function footOf(positions: Float32Array, indices: Uint32Array, size: number): number[] {
  const low = lowOf(positions, indices, size);
  if (low.length === 0) return [];
  return THIRDS.map(([x, z]) => {
    const along = (vertex: number): number => positions[3 * vertex] * x + positions[3 * vertex + 2] * z;
    return low.reduce((best, vertex) => (along(vertex) > along(best) ? vertex : best));
  });
}

/** A new vertex, and the vertices of the model that it takes its look from. */
interface Corner {
  readonly position: ArrayLike<number>;
  readonly sources: Uint32Array;
}

function blend(mesh: Mesh, { size, values }: MeshAttribute, { position, sources }: Corner, blur: number): number[] {
  const sums = new Array<number>(size).fill(0);
  const normals = mesh.attributes.NORMAL?.values;
  let total = 0;
  for (const vertex of sources) {
    const x = mesh.positions[3 * vertex] - position[0];
    const y = mesh.positions[3 * vertex + 1] - position[1];
    const z = mesh.positions[3 * vertex + 2] - position[2];
    const spread = x * x + y * y + z * z + blur * blur;
    // Undersides count for little: from afar they are seldom seen.
    const weight = (1.1 + (normals?.[3 * vertex + 1] ?? 0)) / (spread * spread * spread);
    for (let part = 0; part < size; part++) sums[part] += weight * values[size * vertex + part];
    total += weight;
  }
  return sums.map((sum) => sum / total);
}

function unit([x, y, z]: number[]): number[] {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 1e-3 ? [x / length, y / length, z / length] : [0, 1, 0];
}

/** Adds the skin of one group's triangles to `corners`, and returns its indices. */
function wrap(
  simplifier: Simplifier,
  mesh: Mesh,
  own: Uint32Array,
  triangles: number,
  size: number,
  corners: Corner[],
): number[] {
  const skin = simplifier.remesh(own, mesh.positions, 3, VOXELS, ['Solve']);
  if (skin.length === 0) return [];
  const welded = simplifier.generatePositionRemap(skin, 3);
  const [count] = simplifier.simplifyWithUpdate(welded, skin, 3, new Float32Array(0), 0, [], null, 3 * triangles, 1, [
    'Sparse',
  ]);
  const kept = [...new Set(welded.subarray(0, count))];
  const first = corners.length;
  const sources = Uint32Array.from(new Set(own));
  for (const vertex of kept) corners.push({ position: skin.subarray(3 * vertex, 3 * vertex + 3), sources });
  const indices = Array.from(welded.subarray(0, count), (vertex) => first + kept.indexOf(vertex));

  // A trunk is too thin to survive, and without one a tree would hover.
  const foot = footOf(mesh.positions, own, size);
  const lowest = kept.reduce((low, vertex) => Math.min(low, skin[3 * vertex + 1]), size);
  if (foot.length === 0 || lowest <= FOOT * size) return indices;
  const tip = corners.length + foot.length;
  for (const vertex of foot)
    corners.push({ position: mesh.positions.subarray(3 * vertex, 3 * vertex + 3), sources: Uint32Array.of(vertex) });
  const top = sources.reduce((high, vertex) => Math.max(high, mesh.positions[3 * vertex + 1]), 0);
  corners.push({ position: [0, (lowest + top) / 2, 0], sources: Uint32Array.from(foot) });
  return [...indices, tip - 3, tip - 2, tip, tip - 2, tip - 1, tip, tip - 1, tip - 3, tip];
}

/** An untextured mesh as a blob of about `triangles` triangles for each of its groups. */
export function standIn(simplifier: Simplifier, mesh: Mesh, triangles: number, size: number): Mesh {
  const corners: Corner[] = [];
  const indices: number[] = [];
  const groups = mesh.groups.map(({ start, count }): MaterialGroup => {
    const own = Uint32Array.from(mesh.indices.subarray(start, start + count));
    const added = count > 0 ? wrap(simplifier, mesh, own, triangles, size, corners) : [];
    return { start: indices.push(...added) - added.length, count: added.length };
  });
  const attributes = Object.entries(mesh.attributes).map(([name, attribute]) => {
    const blends = corners.map((corner) => blend(mesh, attribute, corner, BLUR * size));
    const Values = attribute.values.constructor as Float32ArrayConstructor;
    return [name, { ...attribute, values: Values.from((name === 'NORMAL' ? blends.map(unit) : blends).flat()) }];
  });
  return {
    origin: mesh.origin,
    positions: Float32Array.from(corners.flatMap(({ position }) => Array.from(position))),
    indices: Uint32Array.from(indices),
    attributes: Object.fromEntries(attributes),
    groups,
  };
}
