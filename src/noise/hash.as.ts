// From a grid point to random numbers. Each axis gives a word, its index times an odd constant, so that a neighbour's
// is one addition away. The words meet by exclusive or: their plain sum leaves correlations of 30% at some distances.
import { add, dot3, mul, splat, sub } from './vector.as';

export const STEP_U: i32 = 0x9e3779b1;
export const STEP_V: i32 = 0x85ebca77;
export const STEP_W: i32 = 0xc2b2ae3d;

// Multipliers that draw unrelated numbers from one hash.
export const FIRST: i32 = 0x7feb352d;
export const SECOND: i32 = 0x846ca68b;
export const THIRD: i32 = 0x2c1b3c6d;
export const FOURTH: i32 = 0x297a2d39;

/** The size of what `draw` returns. Callers fold it into a factor that they apply anyway. */
export const DRAW_SIZE: f64 = 2147483648;
/** The greatest length of a gradient of `slope2`. The least is 6% less. */
export const GRADIENT_2_SIZE: f64 = (1.0606602 * DRAW_SIZE * DRAW_SIZE) / 4;

/** @inline */
export function wordOf(cells: v128, step: i32): v128 {
  return i32x4.mul(cells, i32x4.splat(step));
}

/** @inline */
export function nextWord(word: v128, step: i32): v128 {
  return i32x4.add(word, i32x4.splat(step));
}

/** @inline */
export function fold(word: v128): v128 {
  return v128.xor(word, i32x4.shr_u(word, 15));
}

/** @inline */
export function hash2(u: v128, v: v128): v128 {
  return fold(v128.xor(u, v));
}

// The third word is added, or (v, w) and (-v, -w) would often hash alike.
/** @inline */
export function hash3(u: v128, v: v128, w: v128): v128 {
  return fold(i32x4.add(v128.xor(u, v), w));
}

// Uniform within plus or minus DRAW_SIZE.
/** @inline */
export function draw(hash: v128, multiplier: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.mul(hash, i32x4.splat(multiplier)));
}

// Two parabolas in place of a sine.
/** @inline */
function wave(angle: v128): v128 {
  return mul(angle, sub(splat(<f32>DRAW_SIZE), f32x4.abs(angle)));
}

// The offset (u, v) along a gradient that points in any direction at all.
/** @inline */
export function slope2(hash: v128, u: v128, v: v128): v128 {
  const angle = draw(hash, FIRST);
  const complement = sub(splat(<f32>(DRAW_SIZE / 2)), f32x4.abs(angle));
  return add(mul(wave(angle), u), mul(wave(complement), v));
}

// The offset (u, v, w) along a unit gradient. An odd hash cannot draw the zero vector.
/** @inline */
export function slope3(hash: v128, u: v128, v: v128, w: v128): v128 {
  const odd = v128.or(hash, i32x4.splat(1));
  const x = draw(odd, FIRST);
  const y = draw(odd, SECOND);
  const z = draw(odd, THIRD);
  return f32x4.div(dot3(x, y, z, u, v, w), f32x4.sqrt(dot3(x, y, z, x, y, z)));
}
