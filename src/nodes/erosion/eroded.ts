import type { Changes } from '../../erosion/relief.js';
import type { Dependence } from '../../graph/define-node.js';
import { interpolateRaster } from '../../terrain/interpolate-raster.js';
import type { Samples } from '../../values/samples.js';

export type Channel = 'heights' | 'change' | 'sediment' | 'catchment';

/** Eroded ground on a lattice. Plain data. */
export type Result = Omit<Changes, 'steepness'> & { readonly heights: Float64Array };

/** Takes over `heights`, which are those before erosion. */
export function resultOf(heights: Float64Array, { lattice, change, sediment, catchment }: Changes): Result {
  for (let at = 0; at < heights.length; at++) heights[at] += change[at];
  return { lattice, heights, change, sediment, catchment };
}

/** What erosion did, anywhere in a bounded or an endless world. */
export interface Eroded {
  sample(channels: readonly Channel[], samples: Samples): Float64Array[];
  baseLevel(): number;
  /** What decides it inside a box. */
  readonly dependence: Dependence;
}

export function sampleResult(result: Result, channel: Channel, samples: Samples): Float64Array {
  const { x, z } = result.lattice;
  return interpolateRaster({ width: x.count, height: z.count, values: result[channel] }, samples, {
    origin: [0, 0],
    anchor: [-x.start, -z.start],
    spacing: [x.step, z.step],
  });
}
