import type { Vec2 } from '../values/box.js';

/** What is cut: how to find a corner's x and z, and how to make a corner between two. */
export interface CornerKind<Corner> {
  placeOf(corner: Corner): Vec2;
  blend(from: Corner, to: Corner, t: number): Corner;
}

/** In cells: a corner that is nearer than this to a crease lies on it. */
const TOLERANCE = 1e-6;

/** The strips of a convex polygon between the lines on which a measure is whole. */
function slice<Corner>(
  polygon: readonly Corner[],
  measure: (corner: Corner) => number,
  blend: CornerKind<Corner>['blend'],
): (readonly Corner[])[] {
  const strips: (readonly Corner[])[] = [];
  const all = polygon.map(measure);
  const highest = Math.max(...all) - TOLERANCE;
  let rest = polygon;
  for (let line = Math.floor(Math.min(...all) + TOLERANCE) + 1; line < highest; line++) {
    const sides = rest.map((corner) => measure(corner) - line).map((side) => (Math.abs(side) < TOLERANCE ? 0 : side));
    const [below, above]: Corner[][] = [[], []];
    for (let at = 0; at < rest.length; at++) {
      const next = (at + 1) % rest.length;
      if (sides[at] <= 0) below.push(rest[at]);
      if (sides[at] >= 0) above.push(rest[at]);
      if (sides[at] * sides[next] >= 0) continue;
      const cut = blend(rest[at], rest[next], sides[at] / (sides[at] - sides[next]));
      below.push(cut);
      above.push(cut);
    }
    strips.push(below);
    rest = above;
  }
  return [...strips, rest];
}

/** A convex polygon as convex parts, each of which lies over one triangle of the ground. */
export function cutAlongCreases<Corner>(
  polygon: readonly Corner[],
  [cellX, cellZ]: Vec2,
  { placeOf, blend }: CornerKind<Corner>,
): (readonly Corner[])[] {
  const u = (corner: Corner): number => placeOf(corner)[0] / cellX;
  const v = (corner: Corner): number => placeOf(corner)[1] / cellZ;
  return slice(polygon, u, blend)
    .flatMap((part) => slice(part, v, blend))
    .flatMap((part) => slice(part, (corner) => u(corner) + v(corner), blend));
}
