// Convex outlines, seen from above.

import { lerp } from '../math/scalar.js';
import { convexHull } from '../mesh/convex-hull.js';
import { sideOf } from '../mesh/cut-polygon.js';
import { type Ring, sidesOf } from '../mesh/rings.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { distance } from '../values/flat.js';

/** Convex, with some area, and in the order that `convexHull` gives. */
export type Outline = readonly Vec2[];

/** A height at each x and z. */
export type Plane = (x: number, z: number) => number;

/** Half the width that a point or a line is given. */
const HAIR = 0.001;

export function squareAround(x: number, z: number, half: number): Outline {
  return [
    [x - half, z - half],
    [x + half, z - half],
    [x + half, z + half],
    [x - half, z + half],
  ];
}

export function outlineAround(points: readonly Vec2[]): Outline {
  const hull = convexHull(points);
  return hull.length > 2 ? hull : convexHull(hull.flatMap(([x, z]) => squareAround(x, z, HAIR)));
}

export function covers(outline: Outline, x: number, z: number, margin = 0): boolean {
  return outline.every((from, at) => {
    const to = outline[(at + 1) % outline.length];
    return sideOf(from, to, x, z) >= -margin * distance(from, to);
  });
}

export function planeThrough(origin: Vec3, normal: Vec3): Plane {
  return (x, z) => origin[1] - (normal[0] * (x - origin[0]) + normal[2] * (z - origin[2])) / normal[1];
}

function leastPush(outline: Outline, other: Outline): number {
  let least = Infinity;
  for (let at = 0; at < outline.length && least > 0; at++) {
    const [from, to] = [outline[at], outline[(at + 1) % outline.length]];
    let deepest = -Infinity;
    for (const corner of other) deepest = Math.max(deepest, sideOf(from, to, corner[0], corner[1]));
    const length = distance(from, to);
    if (length > 0) least = Math.min(least, deepest / length);
  }
  return least;
}

/** The least distance by which one outline must move to clear the other; zero or less if it is clear. */
export function overlapOf(a: Outline, b: Outline): number {
  return Math.min(leastPush(a, b), leastPush(b, a));
}

/** Places at most `step` apart from one place up to, but without, another. */
export function placesBetween(from: Vec2, to: Vec2, step: number): Vec2[] {
  const count = Math.ceil(distance(from, to) / step);
  return Array.from({ length: count }, (_, at) => [lerp(from[0], to[0], at / count), lerp(from[1], to[1], at / count)]);
}

/** An area within rings, which may be concave and have holes, as trapezoids. */
export function trapezoidsOf(rings: readonly Ring[]): Outline[] {
  const sides = rings.flatMap(sidesOf);
  const levels = [...new Set(rings.flat().map(([, z]) => z))].sort((a, b) => a - b);
  const xAt = ([from, to]: [Vec2, Vec2], z: number): number => lerp(from[0], to[0], (z - from[1]) / (to[1] - from[1]));
  return levels.slice(1).flatMap((south, at) => {
    const north = levels[at];
    if (south - north < HAIR) return [];
    const middle = (north + south) / 2;
    const crossing = sides.filter(([from, to]) => from[1] > middle !== to[1] > middle);
    const ends = crossing
      .sort((a, b) => xAt(a, middle) - xAt(b, middle))
      .map((side) => [north, south].map((z): Vec2 => [xAt(side, z), z]));
    return ends.flatMap((west, index) => (index % 2 === 0 ? [outlineAround([...west, ...ends[index + 1]])] : []));
  });
}
