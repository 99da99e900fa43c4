import { log } from '../math/exponential.js';
import { hypot, smoothstep } from '../math/scalar.js';
import type { Relief } from './relief.js';

/** The topographic wetness index (Beven and Kirkby 1979) of a dry ridge and of a marsh. */
const DRY = 3.5;
const SODDEN = 10;
const LEAST_SLOPE = 0.01;

/** Averages each value with the two that lie `stride` before and after it. */
function blur(values: Float32Array, stride: number): Float32Array {
  const blurred = values.slice();
  for (let at = stride; at < values.length - stride; at++)
    blurred[at] = (values[at - stride] + values[at] + values[at + stride]) / 3;
  return blurred;
}

/** How much water gathers in the soil at each node, from 0 to 255: most where much drains to gentle ground. */
export function dampOf({ lattice, heights, step }: Relief, areas: Float64Array): Uint8Array {
  const [columns, rows] = [lattice.x.count, lattice.z.count];
  let index: Float32Array = new Float32Array(heights.length);
  for (let row = 0, node = 0; row < rows; row++) {
    const [north, south] = [row > 0 ? columns : 0, row < rows - 1 ? columns : 0];
    for (let column = 0; column < columns; column++, node++) {
      const riseX = heights[column < columns - 1 ? node + 1 : node] - heights[column > 0 ? node - 1 : node];
      const riseZ = heights[node + south] - heights[node - north];
      const slope = hypot(riseX / lattice.x.step, riseZ / lattice.z.step) / 2;
      index[node] = log(areas[node] / step / (slope + LEAST_SLOPE));
    }
  }
  for (const stride of [1, columns, 1, columns]) index = blur(index, stride);
  const damp = new Uint8Array(index.length);
  for (let node = 0; node < damp.length; node++) damp[node] = 255 * smoothstep(DRY, SODDEN, index[node]);
  return damp;
}
