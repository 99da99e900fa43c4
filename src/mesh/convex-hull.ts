import type { Vec2 } from '../values/box.js';

/** The corners of the least convex polygon around 2D points, in order (Andrew's monotone chain). */
export function convexHull(points: readonly Vec2[]): Vec2[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  if (sorted.length < 2) return sorted;
  const chain = (ordered: readonly Vec2[]): Vec2[] => {
    const corners: Vec2[] = [];
    for (const next of ordered) {
      while (corners.length >= 2) {
        const from = corners[corners.length - 2];
        const via = corners[corners.length - 1];
        if ((via[0] - from[0]) * (next[1] - from[1]) > (via[1] - from[1]) * (next[0] - from[0])) break;
        corners.pop();
      }
      corners.push(next);
    }
    return corners.slice(0, -1);
  };
  return [...chain(sorted), ...chain(sorted.toReversed())];
}

/** Around those of a mesh's vertices whose height passes, seen from above. */
export function hullOfVertices(positions: ArrayLike<number>, passes: (y: number) => boolean): Vec2[] {
  const corners: Vec2[] = [];
  for (let at = 0; at < positions.length; at += 3)
    if (passes(positions[at + 1])) corners.push([positions[at], positions[at + 2]]);
  return convexHull(corners);
}
