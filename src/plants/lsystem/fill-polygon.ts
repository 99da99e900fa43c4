import type { Vec3 } from '../../values/box.js';
import { between, cross, dot, lengthOf, move, unit } from '../../values/vectors.js';

/** Twice the area of an outline, as a vector out of the side from which it runs anticlockwise. */
export function areaVector(corners: readonly Vec3[]): Vec3 {
  let sum: Vec3 = [0, 0, 0];
  for (let at = 2; at < corners.length; at++) {
    sum = move(sum, cross(between(corners[0], corners[at - 1]), between(corners[0], corners[at])));
  }
  return sum;
}

/**
 * Triangles, as indices of corners, for an outline that may be concave or bent. It clips the ear with the shortest
 * cut first, so that a curved blade is bridged from edge to edge and keeps its curve.
 */
export function fillPolygon(corners: readonly Vec3[]): number[] {
  const area = areaVector(corners);
  if (lengthOf(area) === 0) return [];
  const normal = unit(area);
  const across = unit(cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const [x, y] = [across, cross(normal, across)].map((axis) =>
    Float64Array.from(corners, (corner) => dot(corner, axis)),
  );
  const count = corners.length;
  const next = corners.map((_, at) => (at + 1) % count);
  const previous = corners.map((_, at) => (at + count - 1) % count);
  const side = (a: number, b: number, c: number): number =>
    (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  const straight = (1e-7 * lengthOf(area)) / count;

  /** The length of the cut that clips a corner; Infinity if it is no ear. */
  const cutAt = (b: number): number => {
    const [a, c] = [previous[b], next[b]];
    if (side(a, b, c) <= straight) return Infinity;
    for (let other = next[c]; other !== a; other = next[other]) {
      if (side(c, a, other) >= -straight && side(a, b, other) > straight && side(b, c, other) > straight)
        return Infinity;
    }
    return lengthOf(between(corners[a], corners[c]));
  };

  const cuts = corners.map((_, at) => cutAt(at));
  const triangles: number[] = [];
  for (let left = count, start = 0; left > 2; left--) {
    // An outline that crosses itself may have no ear. Any corner will do then.
    let ear = start;
    for (let at = next[start]; at !== start; at = next[at]) if (cuts[at] < cuts[ear]) ear = at;
    const [a, c] = [previous[ear], next[ear]];
    if (Math.abs(side(a, ear, c)) > straight) triangles.push(a, ear, c);
    next[a] = c;
    previous[c] = a;
    start = a;
    if (left > 3) for (const at of [a, c]) cuts[at] = cutAt(at);
  }
  return triangles;
}
