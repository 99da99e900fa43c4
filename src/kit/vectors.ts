import { hypot } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';

/** `from` plus `by` times `amount`. */
export function move(from: Vec3, by: Vec3, amount = 1): Vec3 {
  return [from[0] + by[0] * amount, from[1] + by[1] * amount, from[2] + by[2] * amount];
}

export function unit(vector: Vec3): Vec3 {
  return move([0, 0, 0], vector, 1 / hypot(...vector));
}

export function mix(from: Vec3, to: Vec3, amount: number): Vec3 {
  return move(from, move(to, from, -1), amount);
}

/** The level unit vector at an angle in degrees, anticlockwise from +Z seen from above. */
export function heading(degrees: number): Vec3 {
  return [sinDegrees(degrees), 0, cosDegrees(degrees)];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The unit vector at a heading and at `rise` degrees above the level. */
export function pointing(degrees: number, rise: number): Vec3 {
  return move([0, sinDegrees(rise), 0], heading(degrees), cosDegrees(rise));
}
