import { checkRange } from '../mesh/check-options.js';
import { between, lengthOf, vectorAt } from '../values/vectors.js';
import { type Body, boundsOf, longestSide, nextCorner, pickCorners, previousCorner, squaredDistance } from './body.js';
import { linkedVertices, twinsOf } from './topology.js';

/** As a share of a solid's size. */
const FEW_F32_STEPS = 5e-7;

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

/** Moves each vertex onto the one kept for it, and drops the triangles that this leaves with two corners. */
function merged(body: Body, kept: Uint32Array): Body {
  const indices = body.indices.map((vertex) => kept[vertex]);
  const corners: number[] = [];
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = vectorAt(indices, corner / 3);
    if (a !== b && b !== c && c !== a) corners.push(corner, corner + 1, corner + 2);
  }
  return pickCorners({ ...body, indices }, corners);
}

/** Merges vertices within `distance` of each other. */
export function weldBody(body: Body, distance: number): Body {
  checkRange('tolerance', distance, 0, 1e6);
  return merged(body, nearestKept(body.positions, distance));
}

/**
 * Shrinks to a point each edge too short for f32 to tell its ends apart. Booleans leave such edges where two edges
 * cross exactly, and a program that joins a file's vertices by position would take them for faults.
 */
export function withoutSpecks(body: Body): Body {
  const shortest = FEW_F32_STEPS * longestSide(boundsOf(body));
  const kept = linkedVertices(body, (from, to) => squaredDistance(body.positions, from, to) < shortest * shortest);
  if (kept.every((root, vertex) => root === vertex)) return body;
  const fewer = merged(body, kept);
  // A speck of a triangle's width can leave two faces back to back, which enclose nothing.
  const twins = twinsOf(fewer);
  const tipOf = (edge: number): number => fewer.indices[previousCorner(edge)];
  const isFin = (corner: number): boolean =>
    [corner, nextCorner(corner), previousCorner(corner)].some(
      (edge) => twins[edge] >= 0 && tipOf(edge) === tipOf(twins[edge]),
    );
  return pickCorners(
    fewer,
    fewer.indices.map((_, corner) => corner).filter((corner) => !isFin(corner)),
  );
}
