import { between, lengthOf } from '../values/vectors.js';
import { type Body, pickCorners, vectorAt } from './body.js';
import { checkRange } from './checks.js';

/** For each vertex, the first one within `distance` of it that was itself kept. */
function nearestKept(positions: Float64Array, distance: number): Uint32Array {
  const cells = new Map<string, number[]>();
  return new Uint32Array(positions.length / 3).map((_, vertex) => {
    const point = vectorAt(positions, vertex);
    // Cells are eight times as wide as the distance, so most vertices have only their own to look in.
    const cellOf = (value: number): number => (distance > 0 ? Math.round(value / (8 * distance)) : value);
    const [xs, ys, zs] = point.map((value) => new Set([cellOf(value - distance), cellOf(value + distance)]));
    for (const x of xs) {
      for (const y of ys) {
        for (const z of zs) {
          const near = cells.get(`${x},${y},${z}`) ?? [];
          const found = near.find((other) => lengthOf(between(point, vectorAt(positions, other))) <= distance);
          if (found !== undefined) return found;
        }
      }
    }
    const cell = point.map(cellOf).join();
    cells.set(cell, [...(cells.get(cell) ?? []), vertex]);
    return vertex;
  });
}

/** Merges vertices within `distance` of each other, and drops the triangles that this leaves with two corners. */
export function weldBody(body: Body, distance: number): Body {
  checkRange('distance', distance, 0, 1e6);
  const kept = nearestKept(body.positions, distance);
  const indices = body.indices.map((vertex) => kept[vertex]);
  const corners: number[] = [];
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = vectorAt(indices, corner / 3);
    if (a !== b && b !== c && c !== a) corners.push(corner, corner + 1, corner + 2);
  }
  return pickCorners({ ...body, indices }, corners);
}
