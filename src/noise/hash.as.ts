// From a grid point to random numbers. Each axis gives a word, its index times an odd constant, so that a neighbour's
// is one addition away. The words meet by exclusive or: their plain sum leaves correlations of 30% at some distances.
import { add, dot3, mul } from './vector.as';

export const STEP_U: i32 = 0x9e3779b1;
export const STEP_V: i32 = 0x85ebca77;
export const STEP_W: i32 = 0xc2b2ae3d;

// Multipliers that draw unrelated numbers from one hash.
export const FIRST: i32 = 0x7feb352d;
export const SECOND: i32 = 0x846ca68b;
export const THIRD: i32 = 0x2c1b3c6d;
export const FOURTH: i32 = 0x297a2d39;

/** 2^-31 takes what `draw` returns to [-1, 1]. Callers fold it into a factor that they apply anyway. */
export const PER_DRAW: f32 = 1.0 / 2147483648.0;

/** @inline */
export function wordOf(cells: v128, step: i32): v128 {
  return i32x4.mul(cells, i32x4.splat(step));
}

/** @inline */
export function nextWord(word: v128, step: i32): v128 {
  return i32x4.add(word, i32x4.splat(step));
}

/** @inline */
export function nextWordIf(word: v128, step: i32, mask: v128): v128 {
  return i32x4.add(word, v128.and(mask, i32x4.splat(step)));
}

/** @inline */
export function previousWordIf(word: v128, step: i32, mask: v128): v128 {
  return i32x4.sub(word, v128.and(mask, i32x4.splat(step)));
}

/** @inline */
function fold(word: v128): v128 {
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

// Uniform within plus or minus 2^31.
/** @inline */
export function draw(hash: v128, multiplier: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.mul(hash, i32x4.splat(multiplier)));
}

// The offset along a gradient drawn from a square or a cube. That has no favourite direction on average, repeats no
// shape, as a short table of gradients does, and is cheaper than either a table or a unit vector.

/** @inline */
export function slope2(hash: v128, u: v128, v: v128): v128 {
  return add(mul(draw(hash, FIRST), u), mul(draw(hash, SECOND), v));
}

/** @inline */
export function slope3(hash: v128, u: v128, v: v128, w: v128): v128 {
  return dot3(draw(hash, FIRST), draw(hash, SECOND), draw(hash, THIRD), u, v, w);
}
