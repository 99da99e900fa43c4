// Engines round Math.sin and its kin differently. These use only arithmetic and sqrt, which IEEE 754 fixes.

import { factorial, polynomial, series } from './series.js';

/** Radians in one degree. */
export const DEGREE = Math.PI / 180;

const HALF_PI = Math.PI / 2;
// Cody and Waite's reduction: pi/2 in three parts, the first two short enough to multiply exactly.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_MIDDLE = 6.077100506303966e-11;
const HALF_PI_LOW = 2.0222662487959506e-21;
const EXACT_REDUCTION_LIMIT = 1e6;

const SINE = /* @__PURE__ */ series(8, (k) => (k % 2 ? 1 : -1) / factorial(2 * k + 3));
const COSINE = /* @__PURE__ */ series(9, (k) => (k % 2 ? 1 : -1) / factorial(2 * k + 2));
const ARCTANGENT = /* @__PURE__ */ series(12, (k) => (k % 2 ? 1 : -1) / (2 * k + 3));

/** The sine of `rest` plus a whole number of quarter turns, for `rest` within pi/4 of zero. */
function quadrantSine(quarters: number, rest: number): number {
  const square = rest * rest;
  const value =
    quarters & 1 ? 1 + square * polynomial(COSINE, square) : rest + rest * square * polynomial(SINE, square);
  // Subtracting from zero, unlike negating, never gives -0.
  return quarters & 2 ? 0 - value : value;
}

function shiftedSine(radians: number, extraQuarters: number): number {
  const angle = Math.abs(radians) > EXACT_REDUCTION_LIMIT ? radians % (2 * Math.PI) : radians;
  const quarters = Math.round(angle / HALF_PI);
  const rest = angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
  return quadrantSine(quarters + extraQuarters, rest);
}

function shiftedSineOfDegrees(degrees: number, extraQuarters: number): number {
  const angle = degrees % 360;
  const quarters = Math.round(angle / 90);
  return quadrantSine(quarters + extraQuarters, (angle - quarters * 90) * DEGREE);
}

/** Sine, within 1e-15 up to a million radians; beyond that the error grows with the angle. */
export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

/** Cosine, as exact as `sin`. */
export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

/** Tangent, with the same bits in every engine. */
export function tan(radians: number): number {
  return sin(radians) / cos(radians);
}

/** Sine of an angle in degrees, exact at multiples of 90. */
export function sinDegrees(degrees: number): number {
  return shiftedSineOfDegrees(degrees, 0);
}

/** Cosine of an angle in degrees, exact at multiples of 90. */
export function cosDegrees(degrees: number): number {
  return shiftedSineOfDegrees(degrees, 1);
}

/** Arc tangent in radians, with the same bits in every engine. */
export function atan(x: number): number {
  if (x > 1) return HALF_PI - atan(1 / x);
  if (x < -1) return -HALF_PI - atan(1 / x);
  // Halving the angle twice brings it under 0.2, where twelve terms are enough.
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const square = quarter * quarter;
  return 4 * (quarter + quarter * square * polynomial(ARCTANGENT, square));
}

/** The angle of (x, y) in (-pi, pi]; zero at the origin. */
export function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * HALF_PI;
  const angle = atan(y / x);
  if (x > 0) return angle;
  return y < 0 ? angle - Math.PI : angle + Math.PI;
}

/** Arc sine in radians, with the same bits in every engine. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)));
}

/** Arc cosine in radians, with the same bits in every engine. */
export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}
