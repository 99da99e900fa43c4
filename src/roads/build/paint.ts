// The colours of a road's surface.

import type { Color } from '../../math/color.js';
import { hashInteger, unitFloat } from '../../math/hash.js';
import { lerp, smoothstep } from '../../math/scalar.js';
import { scaled } from '../../values/vectors.js';

export const SURFACES = {
  dirt: { color: '#c0a97f', wear: 1 },
  gravel: { color: '#aba595', wear: 0.7 },
  paved: { color: '#8d8a84', wear: 0.3 },
} as const;

export interface Paint {
  readonly color: Color;
  /** How strongly tracks and verges show, from 0 to 1. */
  readonly wear: number;
  readonly hash: number;
}

/** Places across a road, from its left edge to its right, at which it has a vertex. */
export const COLUMNS = [-1, -0.76, -0.42, 0, 0.42, 0.76, 1];
/** For each, how much lighter wheels have worn it; what they miss is darker, and a little green. */
const WORN = [-0.24, -0.04, 0.13, -0.22, 0.13, -0.04, -0.24];

/** Smooth noise from -1 to 1 that changes once per unit of `along`. */
function wander(hash: number, along: number): number {
  const cell = Math.floor(along);
  const at = (index: number): number => 2 * unitFloat(hashInteger(hash, index)) - 1;
  return lerp(at(cell), at(cell + 1), smoothstep(0, 1, along - cell));
}

/** The colour at a column, `along` metres down the road. `marks` fades tracks and mottle, from 1 to 0. */
export function surfaceColor({ color, wear, hash }: Paint, along: number, column: number, marks: number): Color {
  const own = hashInteger(hash, column);
  const worn = marks * wear * WORN[column] * (1 + 0.6 * wander(own, along / 7));
  const mottle = marks * (0.06 * wander(hash, along / 19) + 0.04 * wander(~own, along / 2));
  const [red, green, blue] = scaled(color, 1 + worn + mottle);
  const weeds = Math.max(-worn, 0);
  return [red * (1 - 0.6 * weeds), green, blue * (1 - 0.8 * weeds)];
}
