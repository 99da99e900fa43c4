import { hypot } from '../math/scalar.js';
import type { Vec3 } from './box.js';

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

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function scaled(vector: Vec3, factor: number): Vec3 {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

/** The vector that leads from one position to another. */
export function between(from: Vec3, to: Vec3): Vec3 {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

export function lengthOf(vector: Vec3): number {
  return hypot(vector[0], vector[1], vector[2]);
}

export function perAxis(value: (axis: number) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

export function vectorAt(values: ArrayLike<number>, index: number): Vec3 {
  return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

/** Packed x, y, z triples as vectors. */
export function vectorsIn(values: ArrayLike<number>): Vec3[] {
  return Array.from({ length: values.length / 3 }, (_, index) => vectorAt(values, index));
}
