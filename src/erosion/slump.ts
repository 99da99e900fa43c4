// Thermal erosion, after Musgrave, Kolb and Mace (1989).

import type { Relief } from './relief.js';

/** The share of a pair's excess that moves in one step. Four neighbours pull at once, so more would overshoot. */
const RATE = 0.24;

/** The share of a slope that is past its limit. Judging the whole slope, not its part along an axis, avoids facets. */
function excess(along: number, across: number, limit: number): number {
  const squared = along * along + across * across;
  return squared > limit * limit ? 1 - limit / Math.sqrt(squared) : 0;
}

/**
 * One step in which ground steeper than its limit (rise over run) slides to its lower neighbours. What one sample loses
 * another gains. Returns the most that a height changed.
 */
export function slump({ lattice, heights, sediment }: Relief, limits: Float32Array, moved: Float64Array): number {
  const { x, z } = lattice;
  const columns = x.count;
  const [perX, perZ] = [1 / x.step, 1 / z.step];
  const shortest = Math.min(x.step, z.step);
  const [rateX, rateZ] = [perX, perZ].map((per) => RATE * shortest * shortest * per * per);
  moved.fill(0);
  for (let row = 0, at = 0; row < z.count; row++) {
    const north = row > 0 ? -columns : 0;
    const south = row + 1 < z.count ? columns : 0;
    for (let k = 0; k < columns; k++, at++) {
      // A missing neighbour is the sample itself, to which nothing slides.
      const west = k > 0 ? -1 : 0;
      const east = k + 1 < columns ? 1 : 0;
      const toEast = heights[at] - heights[at + east];
      const toSouth = heights[at] - heights[at + south];
      const corner = heights[at + east + south];
      const acrossEast = heights[at + north] - heights[at + south] + (heights[at + east + north] - corner);
      const acrossSouth = heights[at + west] - heights[at + east] + (heights[at + south + west] - corner);
      const limitEast = 0.5 * (limits[at] + limits[at + east]);
      const limitSouth = 0.5 * (limits[at] + limits[at + south]);
      const eastward = rateX * toEast * excess(toEast * perX, 0.25 * acrossEast * perZ, limitEast);
      const southward = rateZ * toSouth * excess(toSouth * perZ, 0.25 * acrossSouth * perX, limitSouth);
      moved[at] -= eastward + southward;
      moved[at + east] += eastward;
      moved[at + south] += southward;
    }
  }
  let most = 0;
  for (let at = 0; at < heights.length; at++) {
    heights[at] += moved[at];
    sediment[at] = Math.max(sediment[at] + moved[at], 0);
    most = Math.max(most, Math.abs(moved[at]));
  }
  return most;
}
