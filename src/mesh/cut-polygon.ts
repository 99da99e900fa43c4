import type { Vec2, Vec3 } from '../values/box.js';
import { mix } from '../values/vectors.js';

/** Twice the area of a triangle seen from above; positive in the order of an outline. */
export function sideOf(from: Vec2, to: Vec2, x: number, z: number): number {
  return (to[0] - from[0]) * (z - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

/** The part of a flat convex polygon where `depth`, which must be linear, is not negative. */
export function cut(polygon: readonly Vec3[], depth: (point: Vec3) => number): Vec3[] {
  const kept: Vec3[] = [];
  let from = polygon[polygon.length - 1];
  let before = from && depth(from);
  for (const to of polygon) {
    const after = depth(to);
    if (before < 0 !== after < 0) kept.push(mix(from, to, before / (before - after)));
    if (after >= 0) kept.push(to);
    from = to;
    before = after;
  }
  return kept;
}

/** The part of a flat convex polygon that lies over or under a convex outline, in the order that `convexHull` gives. */
export function clipTo(outline: readonly Vec2[], polygon: readonly Vec3[]): readonly Vec3[] {
  let kept = polygon;
  for (let at = 0; at < outline.length && kept.length > 0; at++) {
    const to = outline[(at + 1) % outline.length];
    kept = cut(kept, (point) => sideOf(outline[at], to, point[0], point[2]));
  }
  return kept;
}
