// Pull-push (Gortler and others, "The Lumigraph", 1996), relaxed at each level so that it nears a stretched membrane.

import { clamp, lerp } from '../../math/scalar.js';

type Floats = Float32Array | Float64Array;

const SWEEPS = 12;

/** Each cell of the result is the mean of the known cells among four, or NaN if there are none. */
function halve(values: Floats, width: number, height: number): Float64Array {
  const coarse = new Float64Array(Math.ceil(width / 2) * Math.ceil(height / 2));
  for (let top = 0, to = 0; top < height; top += 2) {
    for (let left = 0; left < width; left += 2) {
      let sum = 0;
      let count = 0;
      for (let row = top; row < top + 2 && row < height; row++) {
        for (let column = left; column < left + 2 && column < width; column++) {
          const value = values[row * width + column];
          if (Number.isNaN(value)) continue;
          sum += value;
          count++;
        }
      }
      coarse[to++] = sum / count;
    }
  }
  return coarse;
}

function findHoles(values: Floats): Int32Array {
  let count = 0;
  for (let index = 0; index < values.length; index++) if (Number.isNaN(values[index])) count++;
  const holes = new Int32Array(count);
  for (let index = 0, to = 0; to < count; index++) if (Number.isNaN(values[index])) holes[to++] = index;
  return holes;
}

function interpolate(values: Floats, width: number, holes: Int32Array, coarse: Floats): void {
  const coarseWidth = Math.ceil(width / 2);
  const coarseHeight = coarse.length / coarseWidth;
  for (let hole = 0; hole < holes.length; hole++) {
    const column = holes[hole] % width;
    const row = (holes[hole] - column) / width;
    // A cell lies a quarter of the way from its parent's centre to that of the parent's nearest neighbour.
    const nearColumn = column >> 1;
    const farColumn = clamp(nearColumn + (column & 1 ? 1 : -1), 0, coarseWidth - 1);
    const nearRow = (row >> 1) * coarseWidth;
    const farRow = clamp((row >> 1) + (row & 1 ? 1 : -1), 0, coarseHeight - 1) * coarseWidth;
    const near = lerp(coarse[nearRow + nearColumn], coarse[nearRow + farColumn], 0.25);
    const far = lerp(coarse[farRow + nearColumn], coarse[farRow + farColumn], 0.25);
    values[holes[hole]] = lerp(near, far, 0.25);
  }
}

/** Moves each hole to the mean of its neighbours, which closes the step at the rim. */
function relax(values: Floats, width: number, holes: Int32Array, backwards: boolean): void {
  for (let hole = 0; hole < holes.length; hole++) {
    const index = holes[backwards ? holes.length - 1 - hole : hole];
    const column = index % width;
    const west = values[column > 0 ? index - 1 : index];
    const east = values[column < width - 1 ? index + 1 : index];
    const north = values[index >= width ? index - width : index];
    const south = values[index + width < values.length ? index + width : index];
    values[index] = (west + east + (north + south)) / 4;
  }
}

/**
 * Replaces every NaN, in place and in linear time. Known cells stay as they are, and each new value is a weighted mean
 * of them. At least one cell must be known.
 */
export function fillHoles(values: Floats, width: number, height: number): void {
  const holes = findHoles(values);
  if (holes.length === 0) return;
  const coarse = halve(values, width, height);
  fillHoles(coarse, Math.ceil(width / 2), Math.ceil(height / 2));
  interpolate(values, width, holes, coarse);
  for (let sweep = 0; sweep < SWEEPS; sweep++) relax(values, width, holes, sweep % 2 === 1);
}
