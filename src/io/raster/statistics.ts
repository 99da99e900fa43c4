import type { Raster } from '../../values/raster.js';
import type { SampleArray } from './stored-image.js';

/** Tools mark voids with the largest floats, often rounded differently in the header and the data. */
const BEYOND_ANY_HEIGHT = 1e30;

/** False for NaN too. */
export function isHeight(value: number): boolean {
  return Math.abs(value) < BEYOND_ANY_HEIGHT;
}

/** Leaves out, and counts, the values that equal `nodata` or are no height. */
export function statisticsOf(
  values: SampleArray,
  nodata = Number.NaN,
): Pick<Raster, 'min' | 'max' | 'mean' | 'nodataCells'> {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let sum = 0;
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value === nodata || !isHeight(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
    count++;
  }
  return { min, max, mean: sum / count, nodataCells: values.length - count };
}

/** The mean difference between values that lie `step` apart in the array, from some 50,000 pairs. */
export function roughnessOf(values: SampleArray, step: number, nodata = Number.NaN): number {
  // An odd stride does not settle on a few columns of an image whose width is a power of two.
  const stride = Math.floor(values.length / 50_000) | 1;
  let sum = 0;
  let count = 0;
  for (let index = step; index < values.length; index += stride) {
    const difference = Math.abs(values[index] - values[index - step]);
    if (values[index] === nodata || values[index - step] === nodata || !isHeight(difference)) continue;
    sum += difference;
    count++;
  }
  return count === 0 ? 0 : sum / count;
}
