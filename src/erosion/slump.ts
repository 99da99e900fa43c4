// Thermal erosion, after Musgrave, Kolb and Mace (1989).

import { positive, type Relief } from './relief.js';

/** The share of a pair's excess that moves in one step. Four neighbours pull at once, so more would overshoot. */
const RATE = 0.24;

type Span = readonly [from: number, to: number, along: number, before: number, after: number];

interface Direction {
  /** One over the metres between samples. */
  perAlong: number;
  perAcross: number;
  rate: number;
}

/**
 * Slides ground between each sample from `from` up to `to` and the one `along` further on. `before` and `after` lead to
 * the pairs on either side, which give the slope across: judging the whole slope, not its part on an axis, avoids facets.
 */
function slide(
  heights: Float64Array,
  limits: Float32Array,
  moved: Float64Array,
  span: Span,
  { perAlong, perAcross, rate }: Direction,
): void {
  // As 32-bit integers, or the loop would index with floats.
  const to = span[1] | 0;
  const along = span[2] | 0;
  const before = span[3] | 0;
  const after = span[4] | 0;
  for (let at = span[0] | 0; at < to; at++) {
    const other = at + along;
    const drop = heights[at] - heights[other];
    const slope = drop * perAlong;
    const sideways = heights[at + before] - heights[at + after] + (heights[other + before] - heights[other + after]);
    const across = 0.25 * sideways * perAcross;
    const limit = 0.5 * (limits[at] + limits[other]);
    const squared = slope * slope + across * across;
    if (squared <= limit * limit) continue;
    const amount = rate * drop * (1 - limit / Math.sqrt(squared));
    moved[at] -= amount;
    moved[other] += amount;
  }
}

function settle(heights: Float64Array, sediment: Float32Array, moved: Float64Array): void {
  for (let at = 0; at < heights.length; at++) {
    heights[at] += moved[at];
    sediment[at] = positive(sediment[at] + moved[at]);
  }
}

/** One step in which ground steeper than its limit (rise over run) slides downhill. What one sample loses another gains. */
export function slump({ lattice, heights, sediment }: Relief, limits: Float32Array, moved: Float64Array): void {
  const { x, z } = lattice;
  const columns = x.count;
  const shortest = Math.min(x.step, z.step);
  const [eastward, southward] = [
    [x.step, z.step],
    [z.step, x.step],
  ].map(([run, width]) => ({
    perAlong: 1 / run,
    perAcross: 1 / width,
    rate: (RATE * shortest * shortest) / (run * run),
  }));
  moved.fill(0);
  for (let row = 0; row < z.count; row++) {
    const first = row * columns;
    const last = first + columns - 1;
    const south = row + 1 < z.count ? columns : 0;
    slide(heights, limits, moved, [first, last, 1, row > 0 ? -columns : 0, south], eastward);
    slide(heights, limits, moved, [first, first + 1, south, 0, 1], southward);
    slide(heights, limits, moved, [first + 1, last, south, -1, 1], southward);
    slide(heights, limits, moved, [last, last + 1, south, -1, 0], southward);
  }
  settle(heights, sediment, moved);
}
