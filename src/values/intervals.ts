// Interval arithmetic on fields, by which a volume knows that a part of it is all air or all solid without sampling it.

import type { Vec2 } from './box.js';
import type { Field } from './field.js';
import type { Extent } from './mesh.js';
import type { Lattice } from './samples.js';

export type Interval = NonNullable<Field['interval']>;

export const ANY_VALUE: Vec2 = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
/** Rounding can take a result a little past those at the ends of its inputs. */
const SLACK = 1e-12;

export function intervalOf(field: Pick<Field, 'interval'>, region: Extent, lattice?: Lattice): Vec2 {
  return field.interval?.(region, lattice) ?? ANY_VALUE;
}

/** The values of a function that only rises or only falls in each argument while the others are held. */
export function spanOf(
  combine: (a: number, b: number, c: number) => number,
  first: Vec2,
  second: Vec2 = [0, 0],
  third: Vec2 = [0, 0],
): Vec2 {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let corner = 0; corner < 8; corner++) {
    const value = combine(first[corner & 1], second[(corner >> 1) & 1], third[corner >> 2]);
    if (Number.isNaN(value)) return ANY_VALUE;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low * (1 - Math.sign(low) * SLACK), high * (1 + Math.sign(high) * SLACK)];
}
