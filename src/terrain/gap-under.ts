// How far a flat outline stands above the ground. The gap is linear on each triangle, so it is greatest at a corner of
// the outline, where one of its edges crosses a triangle's edge, or at a sample inside it.

import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { HeightBlocks } from './height-blocks.js';

/** The height at x, z of a flat convex outline (x, y, z per corner), or undefined outside it. */
function planeHeightInside(outline: Float64Array, x: number, z: number): number | undefined {
  const px = x - outline[0];
  const pz = z - outline[2];
  for (let corner = 3; corner + 3 < outline.length; corner += 3) {
    const ax = outline[corner] - outline[0];
    const az = outline[corner + 2] - outline[2];
    const bx = outline[corner + 3] - outline[0];
    const bz = outline[corner + 5] - outline[2];
    const area = ax * bz - az * bx;
    const a = (px * bz - pz * bx) / area;
    const b = (ax * pz - az * px) / area;
    if (a >= 0 && b >= 0 && a + b <= 1) {
      return outline[1] + a * (outline[corner + 1] - outline[1]) + b * (outline[corner + 4] - outline[1]);
    }
  }
  return undefined;
}

/** The height at u, v, in cells from the first of some samples. The last row and column only close the cells before. */
function heightIn(heights: Float64Array, columns: number, u: number, v: number): number {
  const column = u | 0;
  const row = v | 0;
  const at = row * columns + column;
  const alongX = u - column;
  const alongZ = v - row;
  const east = heights[at + 1];
  const south = heights[at + columns];
  if (alongX + alongZ <= 1) return heights[at] + (east - heights[at]) * alongX + (south - heights[at]) * alongZ;
  const far = heights[at + columns + 1];
  return far - (far - south) * (1 - alongX) - (far - east) * (1 - alongZ);
}

/** Keeps rounding from carrying a place on an edge past the samples that were read. */
const MARGIN = 1e-3;

export function gapUnder(outline: Float64Array, cellSize: Vec2, blocks: HeightBlocks): number {
  const stepX = cellSize[0];
  const stepZ = cellSize[1];
  let minX = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxZ = -Infinity;
  for (let at = 0; at < outline.length; at += 3) {
    if (outline[at] < minX) minX = outline[at];
    if (outline[at] > maxX) maxX = outline[at];
    if (outline[at + 2] < minZ) minZ = outline[at + 2];
    if (outline[at + 2] > maxZ) maxZ = outline[at + 2];
  }
  if (!(minX <= maxX && minZ <= maxZ)) return -Infinity;

  // Read the samples around it once, and work in cells from the first of them.
  const startX = Math.floor(minX / stepX - MARGIN);
  const startZ = Math.floor(minZ / stepZ - MARGIN);
  const columns = Math.floor(maxX / stepX + MARGIN) - startX + 2;
  const rows = Math.floor(maxZ / stepZ + MARGIN) - startZ + 2;
  checkLimit('samples', columns * rows, 'ground samples under one thing', 'Make it smaller, or raise cellSize.');
  const heights = blocks.borrow(startX, startZ, columns, rows);

  let gap = -Infinity;
  for (let to = 0, from = outline.length - 3; to < outline.length; from = to, to += 3) {
    const u = outline[from] / stepX - startX;
    const v = outline[from + 2] / stepZ - startZ;
    const y = outline[from + 1];
    const du = outline[to] / stepX - startX - u;
    const dv = outline[to + 2] / stepZ - startZ - v;
    const dy = outline[to + 1] - y;
    const atCorner = y - heightIn(heights, columns, u, v);
    if (atCorner > gap) gap = atCorner;
    // Triangles' edges lie where u, v or u + v is whole.
    for (let family = 0; family < 3; family++) {
      const start = family === 0 ? u : family === 1 ? v : u + v;
      const change = family === 0 ? du : family === 1 ? dv : du + dv;
      const last = (change > 0 ? start + change : start) | 0;
      for (let line = ((change > 0 ? start : start + change) | 0) + 1; line <= last; line++) {
        const t = (line - start) / change;
        const atCrease = y + dy * t - heightIn(heights, columns, u + du * t, v + dv * t);
        if (atCrease > gap) gap = atCrease;
      }
    }
  }
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1; column < columns - 1; column++) {
      const above = planeHeightInside(outline, (startX + column) * stepX, (startZ + row) * stepZ);
      if (above !== undefined) gap = Math.max(gap, above - heights[row * columns + column]);
    }
  }
  return gap;
}
