import type { Changes } from '../../erosion/relief.js';
import type { Dependence } from '../../graph/define-node.js';
import { interpolateRaster } from '../../terrain/interpolate-raster.js';
import type { Samples } from '../../values/samples.js';

export type Channel = 'change' | 'sediment' | 'catchment';

/** What erosion did, anywhere in a bounded or an endless world. */
export interface Eroded {
  sample(channel: Channel, samples: Samples): Float64Array;
  baseLevel(): number;
  /** What decides it inside a box. */
  readonly dependence: Dependence;
}

export function sampleChanges(
  changes: Pick<Changes, 'lattice' | Channel>,
  channel: Channel,
  samples: Samples,
): Float64Array {
  const { x, z } = changes.lattice;
  return interpolateRaster({ width: x.count, height: z.count, values: changes[channel] }, samples, {
    origin: [0, 0],
    anchor: [-x.start, -z.start],
    spacing: [x.step, z.step],
  });
}
