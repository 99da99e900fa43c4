// Thermal erosion, after Musgrave, Kolb and Mace (1989).

import type { Relief } from './relief.js';

/** The share of a pair's excess that moves in one step. Eight neighbours pull at once, so more would overshoot. */
const RATE = 1 / 9;

/** Moves ground between each sample from `from` up to `to` and the one `offset` further on, `run` metres away. */
function slide(
  heights: Float64Array,
  limits: Float32Array,
  moved: Float64Array,
  [from, to]: readonly [number, number],
  offset: number,
  run: number,
): void {
  for (let at = from; at < to; at++) {
    const drop = heights[at] - heights[at + offset];
    const excess = Math.abs(drop) - 0.5 * run * (limits[at] + limits[at + offset]);
    if (excess <= 0) continue;
    const amount = drop > 0 ? RATE * excess : -RATE * excess;
    moved[at] -= amount;
    moved[at + offset] += amount;
  }
}

/**
 * One step in which ground steeper than its limit (rise over run) slides to its lower neighbours. What one sample loses
 * another gains. Returns the most that a height changed.
 */
export function slump({ lattice, heights, sediment }: Relief, limits: Float32Array, moved: Float64Array): number {
  const { x, z } = lattice;
  const diagonal = Math.sqrt(x.step * x.step + z.step * z.step);
  moved.fill(0);
  for (let row = 0; row < z.count; row++) {
    const from = row * x.count;
    const to = from + x.count;
    slide(heights, limits, moved, [from, to - 1], 1, x.step);
    if (row === z.count - 1) break;
    slide(heights, limits, moved, [from, to], x.count, z.step);
    slide(heights, limits, moved, [from, to - 1], x.count + 1, diagonal);
    slide(heights, limits, moved, [from + 1, to], x.count - 1, diagonal);
  }
  let most = 0;
  for (let at = 0; at < heights.length; at++) {
    heights[at] += moved[at];
    sediment[at] = Math.max(sediment[at] + moved[at], 0);
    most = Math.max(most, Math.abs(moved[at]));
  }
  return most;
}
