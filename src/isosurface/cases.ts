// The triangles of a cube for each of the 256 ways in which its corners can be solid. Corner x + 2y + 4z is at (x, y, z).

import type { Vec3 } from '../values/box.js';
import { between, cross, lengthOf } from '../values/vectors.js';
import { type Edge, fillLoop, loopsOf } from './loops.js';

const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];
/** The number of indices, then up to five triangles. */
const CASE_BYTES = 16;

function middleOf([a, b]: Edge): Vec3 {
  const along = (axis: number): number => (((a >> axis) & 1) + ((b >> axis) & 1)) / 2;
  return [along(0), along(1), along(2)];
}

/** The least surface, with no chord that lies in a face: the next cube might draw the same, and four triangles meet. */
function fill(loop: readonly Edge[]): Edge[] {
  const points = loop.map(middleOf);
  const liesInFace = (from: number, to: number): boolean =>
    to - from > 1 && FACES.some((face) => [...loop[from], ...loop[to]].every((corner) => face.includes(corner)));
  const cost = (a: number, b: number, c: number): number =>
    liesInFace(a, b) || liesInFace(b, c)
      ? Number.POSITIVE_INFINITY
      : lengthOf(cross(between(points[a], points[b]), between(points[a], points[c])));
  return fillLoop(loop.length, cost).map((place) => loop[place]);
}

/** The kernel's table. An edge is four times its lower corner, plus its axis. */
export function caseTable(): Uint8Array {
  const table = new Uint8Array(256 * CASE_BYTES);
  for (let solid = 0; solid < 256; solid++) {
    const edges = loopsOf(FACES, solid).flatMap(fill);
    table.set([edges.length, ...edges.map(([a, b]) => 4 * a + ((b - a) >> 1))], solid * CASE_BYTES);
  }
  return table;
}
