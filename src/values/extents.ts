// Boxes in three axes.

import type { Box, Vec3 } from './box.js';
import type { Extent } from './mesh.js';

/** What an extent covers, seen from above. */
export function boxOfExtent({ min, max }: Extent): Box {
  return [min[0], min[2], max[0], max[2]];
}

/** Whether two extents overlap or touch. */
export function extentsTouch(a: Extent, b: Extent): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] > b.max[axis] || b.min[axis] > a.max[axis]) return false;
  return true;
}

/** Undefined if none of them holds anything. */
export function uniteExtents(extents: readonly (Extent | undefined)[]): Extent | undefined {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const extent of extents) {
    for (let axis = 0; extent && axis < 3; axis++) {
      min[axis] = Math.min(min[axis], extent.min[axis]);
      max[axis] = Math.max(max[axis], extent.max[axis]);
    }
  }
  return min[0] <= max[0] ? { min, max } : undefined;
}

export function sidesOf({ min, max }: Extent): Vec3 {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}
