import type { Changes } from '../../erosion/relief.js';
import type { Dependence } from '../../graph/define-node.js';
import { log } from '../../math/exponential.js';
import { interpolateRaster } from '../../terrain/interpolate-raster.js';
import type { Samples } from '../../values/samples.js';

export type Channel = 'heights' | 'change' | 'sediment' | 'flow';

/** Eroded ground on a lattice. Plain data. */
export interface Result extends Pick<Changes, 'lattice' | 'change' | 'sediment'> {
  readonly heights: Float64Array;
  /** The logarithm of the catchment, which interpolates to smoother streams than the catchment does. */
  readonly flow: Float32Array;
}

/** Takes over the changes, and `heights`, which are those before erosion. */
export function resultOf(heights: Float64Array, { lattice, change, sediment, catchment }: Changes): Result {
  for (let at = 0; at < heights.length; at++) {
    heights[at] += change[at];
    catchment[at] = log(catchment[at]);
  }
  return { lattice, heights, change, sediment, flow: catchment };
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
