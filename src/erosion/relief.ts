import type { Lattice } from '../values/samples.js';

/** Gives the heights before erosion on any lattice, in a new array. */
export type HeightSource = (lattice: Lattice) => Float64Array;

/** Ground while it is being eroded. Rows run along x. */
export interface Relief {
  readonly lattice: Lattice;
  readonly heights: Float64Array;
  /** Metres of loose ground on top. */
  readonly sediment: Float32Array;
  /** The usual slope of the ground nearby before erosion, as rise over run. */
  readonly steepness: Float32Array;
}

/** What erosion did on a lattice. Plain data. */
export interface Changes {
  readonly lattice: Lattice;
  /** Metres to add to the heights. */
  readonly change: Float32Array;
  readonly sediment: Float32Array;
  readonly steepness: Float32Array;
  /** Square metres that drain through each sample. */
  readonly catchment: Float32Array;
}

/** The value if it is above zero, and else zero, with no branch to mispredict. */
export function positive(value: number): number {
  return 0.5 * (value + Math.abs(value));
}

/** The share of its height above the base level that land always keeps, so that a shore stays where it was. */
const KEPT_ABOVE_BASE = 0.02;
/** Nor may land gain more than this many times that height, which would leave a step at the shore. */
const GAIN_ABOVE_BASE = 1;

/** An eroded height, held to what the base level allows. */
export function keepShore(before: number, after: number, baseLevel: number): number {
  if (baseLevel === -Infinity) return after;
  const above = before - baseLevel;
  if (above <= 0) return before;
  return Math.min(Math.max(after, baseLevel + KEPT_ABOVE_BASE * above), before + GAIN_ABOVE_BASE * above);
}

/** Half of the old surface's detail is gone where this many cells' depth has been cut or laid. */
const DETAIL_DEPTH = 0.05;

/** The share of the bumps smaller than a cell that are worn away or buried. */
export function detailLost(change: number, sediment: number, cell: number): number {
  const depth = Math.abs(change) + sediment;
  return depth / (depth + DETAIL_DEPTH * cell);
}

/** Moves each value towards the mean of the eight around it by a share from 0 to 1. The edges stay. */
export function relax(
  values: Float64Array | Float32Array,
  { x, z }: Lattice,
  shares: Float32Array,
  scratch: Float64Array,
): void {
  const columns = x.count | 0;
  scratch.set(values);
  for (let row = 1; row < z.count - 1; row++) {
    for (let at = row * columns + 1; at < (row + 1) * columns - 1; at++) {
      const own = scratch[at];
      const up = at - columns;
      const down = at + columns;
      const straight = scratch[at - 1] + scratch[at + 1] + (scratch[up] + scratch[down]) - 4 * own;
      const diagonal = scratch[up - 1] + scratch[up + 1] + (scratch[down - 1] + scratch[down + 1]) - 4 * own;
      // These weights treat every direction alike.
      values[at] = own + shares[at] * (0.2 * straight + 0.05 * diagonal);
    }
  }
}

/** The root mean square of the slopes to the four neighbours, which is not zero on a crest. */
export function measureSlopes(heights: Float64Array, { x, z }: Lattice, slopes: Float32Array): void {
  const columns = x.count | 0;
  const [perX, perZ] = [1 / x.step, 1 / z.step];
  for (let row = 0, at = 0; row < z.count; row++) {
    const up = row > 0 ? -columns : columns;
    const down = row + 1 < z.count ? columns : -columns;
    for (let k = 0; k < columns; k++, at++) {
      const west = (heights[k > 0 ? at - 1 : at + 1] - heights[at]) * perX;
      const east = (heights[k + 1 < columns ? at + 1 : at - 1] - heights[at]) * perX;
      const north = (heights[at + up] - heights[at]) * perZ;
      const south = (heights[at + down] - heights[at]) * perZ;
      slopes[at] = Math.sqrt((west * west + east * east + north * north + south * south) / 2);
    }
  }
}
