import type { Random } from '../math/random.js';
import { hypot } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';
import { move, scaled } from '../values/vectors.js';

export const UP: Vec3 = [0, 1, 0];

/** Up, for a vector of no length. */
export function unit(vector: Vec3): Vec3 {
  const length = hypot(vector[0], vector[1], vector[2]);
  return length > 0 ? scaled(vector, 1 / length) : UP;
}

export function distance(from: Vec3, to: Vec3): number {
  return hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
}

/** A level unit vector square to a direction. */
export function across([x, , z]: Vec3): Vec3 {
  const length = hypot(x, z);
  return length > 1e-9 ? [z / length, 0, -x / length] : [1, 0, 0];
}

/** A random vector, each part from -1 to 1. */
export function astray(random: Random): Vec3 {
  return [random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)];
}

/** The level unit vector at an angle in degrees, anticlockwise from +Z seen from above. */
export function heading(degrees: number): Vec3 {
  return [sinDegrees(degrees), 0, cosDegrees(degrees)];
}

/** The unit vector at a heading and at `rise` degrees above the level. */
export function pointing(degrees: number, rise: number): Vec3 {
  return move([0, sinDegrees(rise), 0], heading(degrees), cosDegrees(rise));
}
