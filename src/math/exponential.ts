// Portable exp, log and pow: the same bits in every engine, unlike Math's.

import { factorial, polynomial, series } from './series.js';

// ln 2 in two parts; the first multiplies exactly by any exponent.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const TWO_TO_THE_54 = 18014398509481984;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

const EXPONENTIAL = /* @__PURE__ */ series(14, (k) => 1 / factorial(k + 1));
const ARTANH = /* @__PURE__ */ series(11, (k) => 1 / (2 * k + 3));
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Two to a whole power from -1022 to 1023, exactly. */
export function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** The floor of the base-two logarithm of a positive normal number, exactly. */
export function binaryExponent(x: number): number {
  bits.setFloat64(0, x);
  return ((bits.getUint32(0) >>> 20) & 0x7ff) - 1023;
}

/** As `Math.exp`, with the same bits in every engine. */
export function exp(x: number): number {
  if (x > 710) return Number.POSITIVE_INFINITY;
  if (x < -746) return 0;
  const twos = Math.round(x * Math.LOG2E);
  const rest = x - twos * LN2_HIGH - twos * LN2_LOW;
  // Two factors, because one would overflow at either end of the range.
  const half = twos >> 1;
  return (1 + rest * polynomial(EXPONENTIAL, rest)) * powerOfTwo(half) * powerOfTwo((twos | 0) - half);
}

/** The natural logarithm, with the same bits in every engine. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? Number.NEGATIVE_INFINITY : Number.NaN;
  if (x === Number.POSITIVE_INFINITY) return x;
  const subnormal = x < SMALLEST_NORMAL;
  const normal = subnormal ? x * TWO_TO_THE_54 : x;
  let twos = binaryExponent(normal);
  let mantissa = normal / powerOfTwo(twos);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    twos++;
  }
  if (subnormal) twos -= 54;
  // log m = 2 artanh((m - 1) / (m + 1))
  const ratio = (mantissa - 1) / (mantissa + 1);
  const square = ratio * ratio;
  return twos * LN2_HIGH + (2 * (ratio + ratio * square * polynomial(ARTANH, square)) + twos * LN2_LOW);
}

/** `base` to the power `exponent`. Whole exponents multiply, so small powers of whole numbers are exact. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exponent === 0.5 ? Math.sqrt(base) : exp(exponent * log(base));
  let result = 1;
  let factor = base;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= factor;
    factor *= factor;
  }
  return exponent < 0 ? 1 / result : result;
}
