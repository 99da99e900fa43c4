// Cutting a mesh by parallel planes, with both sides kept and still joined.

import { lerp } from '../math/scalar.js';
import { columnLike } from '../values/columns.js';
import type { Mesh } from '../values/mesh.js';
import { stretchAt } from './cubic.js';
import { SLIVER } from './rail.js';

type Column = Float64Array | Float32Array | Uint16Array | Uint8Array;

/** A share of the way along an edge of the mesh, or one of its own vertices if both ends are that. */
export interface SlicedVertex {
  from: number;
  to: number;
  share: number;
  /** The plane that it lies on, or else the last before it, and how far it is toward the next. */
  cut: number;
  beyond: number;
}

export interface Sliced {
  vertices: SlicedVertex[];
  /** The corners of each material group's triangles. */
  groups: Uint32Array[];
}

/**
 * Cuts at rising `cuts`, given each vertex's share of the way from the first to the last. Where two cuts are equal,
 * each side gets vertices of its own.
 */
export function sliceMesh({ indices, groups }: Mesh, shares: Float64Array, cuts: readonly number[]): Sliced {
  const depths = shares.map((share) => {
    const depth = lerp(cuts[0], cuts[cuts.length - 1], share);
    const slab = stretchAt(cuts, depth);
    if (depth - cuts[slab] < SLIVER) return cuts[slab];
    return cuts[slab + 1] - depth < SLIVER ? cuts[slab + 1] : depth;
  });

  const vertices: SlicedVertex[] = [];
  const onCuts = cuts.map(() => new Map<number, number>());
  const onCut = (a: number, b: number, cut: number): number => {
    const from = depths[a] < depths[b] ? a : b;
    const to = a + b - from;
    let vertex = onCuts[cut].get(from * depths.length + to);
    if (vertex !== undefined) return vertex;
    const share = from === to ? 0 : (cuts[cut] - depths[from]) / (depths[to] - depths[from]);
    vertex = vertices.push({ from, to, share, cut, beyond: 0 }) - 1;
    onCuts[cut].set(from * depths.length + to, vertex);
    return vertex;
  };
  const kept = new Int32Array(depths.length).fill(-1);
  const inSlab = (vertex: number, cut: number): number => {
    const beyond = (depths[vertex] - cuts[cut]) / (cuts[cut + 1] - cuts[cut]);
    if (beyond === 0 || beyond === 1) return onCut(vertex, vertex, cut + beyond);
    if (kept[vertex] < 0) kept[vertex] = vertices.push({ from: vertex, to: vertex, share: 0, cut, beyond }) - 1;
    return kept[vertex];
  };

  // Walking a triangle's edges meets the corners of its part in a slab in order: five at most.
  const polygon = new Uint32Array(5);
  const clip = (first: number, slab: number): number => {
    let count = 0;
    for (let side = 0; side < 3; side++) {
      const a = indices[first + side];
      const b = indices[first + ((side + 1) % 3)];
      if (depths[a] >= cuts[slab] && depths[a] <= cuts[slab + 1]) polygon[count++] = inSlab(a, slab);
      for (let turn = 0; turn < 2; turn++) {
        const cut = slab + (depths[a] < depths[b] ? turn : 1 - turn);
        if ((depths[a] - cuts[cut]) * (depths[b] - cuts[cut]) < 0) polygon[count++] = onCut(a, b, cut);
      }
    }
    return count;
  };
  const sliced = groups.map(({ start, count }) => {
    const corners: number[] = [];
    for (let first = start; first < start + count; first += 3) {
      const a = depths[indices[first]];
      const b = depths[indices[first + 1]];
      const c = depths[indices[first + 2]];
      let slab = stretchAt(cuts, Math.min(a, b, c));
      do {
        const sides = cuts[slab + 1] > cuts[slab] ? clip(first, slab) : 0;
        for (let at = 2; at < sides; at++) corners.push(polygon[0], polygon[at - 1], polygon[at]);
      } while (cuts[++slab] < Math.max(a, b, c));
    }
    return new Uint32Array(corners);
  });
  return { vertices, groups: sliced };
}

/** The sliced vertices' values, from those of the mesh. */
export function blend<Values extends Column>(values: Values, size: number, { vertices }: Sliced): Values {
  const blended = columnLike(values, size * vertices.length);
  const rounding = values.BYTES_PER_ELEMENT < 4 ? 0.5 : 0;
  for (let row = 0; row < vertices.length; row++) {
    const { from, to, share } = vertices[row];
    for (let part = 0; part < size; part++)
      blended[row * size + part] = lerp(values[from * size + part], values[to * size + part], share) + rounding;
  }
  return blended;
}

/** About how many triangles one plane cuts, given each vertex's share of the way across all the planes. */
export function trianglesPerCut({ indices }: Mesh, shares: Float64Array): number {
  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [0, 1, 2].map((side) => shares[indices[first + side]]);
    sum += Math.max(...corners) - Math.min(...corners);
  }
  return sum;
}
