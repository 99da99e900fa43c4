import { hypot } from '../math/scalar.js';
import type { Positions } from '../values/samples.js';

/** Metres from the first station to each, in the ground plane. */
export function distancesAlong({ x, z }: Positions): Float64Array {
  const along = new Float64Array(x.length);
  for (let at = 1; at < x.length; at++) along[at] = along[at - 1] + hypot(x[at] - x[at - 1], z[at] - z[at - 1]);
  return along;
}
