// Where a box cuts a brick. It knows nothing of what the box is for.

import * as layout from './layout.js';

// V8 folds a module's own constants into its code, but not imported ones.
const { CLEARANCE, CUTTER } = layout;

/** A brick in its chunk's frame, laid out as a cutter is. */
export type BrickBox = Float64Array;

/** An axis at less than this cosine to a brick's length counts as square to it. */
export const SQUARE = 1e-5;

/**
 * Writes the stretch of a brick's length, measured from its centre, over which its cross-section meets the box that
 * starts at word `box`, and says whether there is one. It tries the axes of both for one that parts them, which is
 * exact when they share an axis, and otherwise cuts a little more.
 */
export function findCut(brick: BrickBox, floats: Float32Array, box: number, stretch: Float64Array): boolean {
  let low = -1e9;
  let high = 1e9;
  for (let turn = 0; turn < 6; turn++) {
    const from = turn < 3 ? box + CUTTER.axes + 3 * turn : CUTTER.axes + 3 * (turn - 3);
    const x = turn < 3 ? floats[from] : brick[from];
    const y = turn < 3 ? floats[from + 1] : brick[from + 1];
    const z = turn < 3 ? floats[from + 2] : brick[from + 2];
    let reach = CLEARANCE;
    for (let axis = 0; axis < 3; axis++) {
      const own = CUTTER.axes + 3 * axis;
      const other = box + own;
      reach +=
        floats[box + CUTTER.half + axis] * Math.abs(x * floats[other] + y * floats[other + 1] + z * floats[other + 2]);
      if (axis > 0)
        reach += brick[CUTTER.half + axis] * Math.abs(x * brick[own] + y * brick[own + 1] + z * brick[own + 2]);
    }
    const apart = x * (floats[box] - brick[0]) + y * (floats[box + 1] - brick[1]) + z * (floats[box + 2] - brick[2]);
    const rate = x * brick[CUTTER.axes] + y * brick[CUTTER.axes + 1] + z * brick[CUTTER.axes + 2];
    if (Math.abs(rate) < SQUARE) {
      if (Math.abs(apart) >= reach) return false;
      continue;
    }
    const spread = reach / Math.abs(rate);
    low = Math.max(low, apart / rate - spread);
    high = Math.min(high, apart / rate + spread);
    if (low >= high) return false;
  }
  stretch[0] = low;
  stretch[1] = high;
  return true;
}
