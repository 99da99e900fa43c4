// From corners to the vertex buffers that renderers and manifold take.

import type { Vec3 } from '../values/box.js';
import { mix } from '../values/vectors.js';
import { type Body, boundsOf, longestSide, pickCorners, type Shell, sameCorners } from './body.js';

export interface SplitVertices {
  /** For each corner, its vertex in the buffer. */
  readonly vertices: Uint32Array;
  /** For each vertex in the buffer, the first corner that uses it. */
  readonly firsts: readonly number[];
}

/** Corners share a vertex only where they agree in every channel. */
export function splitVertices(body: Body): SplitVertices {
  const channels = Object.values(body.channels);
  const firsts: number[] = [];
  // The copies of each vertex, as a linked list.
  const latest = new Int32Array(body.positions.length / 3).fill(-1);
  const earlier: number[] = [];
  const vertices = body.indices.map((vertex, corner) => {
    for (let copy = latest[vertex]; copy >= 0; copy = earlier[copy])
      if (sameCorners(channels, firsts[copy], corner)) return copy;
    earlier.push(latest[vertex]);
    latest[vertex] = firsts.push(corner) - 1;
    return latest[vertex];
  });
  return { vertices, firsts };
}

/** The body with its triangles in order of material, and the run of corners of each material that is used. */
export function sortByMaterial(body: Body): { body: Body; runs: { start: number; count: number; material: number }[] } {
  const lists = body.materials.map((): number[] => []);
  for (const [triangle, material] of body.faces.entries())
    lists[material].push(3 * triangle, 3 * triangle + 1, 3 * triangle + 2);
  let start = 0;
  const runs = lists.flatMap(({ length: count }, material) => {
    start += count;
    return count > 0 ? [{ start: start - count, count, material }] : [];
  });
  return { body: runs.length > 1 ? pickCorners(body, lists.flat()) : body, runs };
}

/** What to subtract from positions so that f32 holds them well: zero, unless they lie far off for their size. */
export function localOrigin(shell: Shell): Vec3 {
  const bounds = boundsOf(shell);
  const near = 4 * Math.max(longestSide(bounds), 1);
  const [x, y, z] = mix(bounds.min, bounds.max, 0.5).map((value) => (Math.abs(value) > near ? Math.round(value) : 0));
  return [x, y, z];
}
