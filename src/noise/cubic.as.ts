// Perlin and value noise, which both blend the corners of a square or cubic cell.
import { CELL_U, CELL_V, CELL_W, REST_U, REST_V, REST_W, VALUES } from './buffers.as';
import {
  draw,
  FIRST,
  hash2,
  hash3,
  nextWord,
  PER_DRAW,
  STEP_U,
  STEP_V,
  STEP_W,
  slope2,
  slope3,
  wordOf,
} from './hash.as';
import { widen } from './shape.as';
import { add, lerp, mul, splat, sub } from './vector.as';

// The quintic from 0 at -0.5 to 1 at 0.5, with no slope or curvature at either end.
/** @inline */
function fade(rest: v128): v128 {
  const squared = mul(rest, rest);
  const odd = add(mul(sub(mul(squared, splat(6)), splat(5)), squared), splat(1.875));
  return add(mul(odd, rest), splat(0.5));
}

/** @inline */
function corner2(hash: v128, u: v128, v: v128, gradients: bool): v128 {
  return gradients ? slope2(hash, u, v) : draw(hash, FIRST);
}

/** @inline */
function corner3(hash: v128, u: v128, v: v128, w: v128, gradients: bool): v128 {
  return gradients ? slope3(hash, u, v, w) : draw(hash, FIRST);
}

/** @inline */
function edge2(wordU: v128, wordV: v128, restU: v128, v: v128, gradients: bool): v128 {
  const low = corner2(hash2(wordU, wordV), add(restU, splat(0.5)), v, gradients);
  const high = corner2(hash2(nextWord(wordU, STEP_U), wordV), sub(restU, splat(0.5)), v, gradients);
  return lerp(low, high, fade(restU));
}

/** @inline */
function edge3(wordU: v128, wordV: v128, wordW: v128, restU: v128, v: v128, w: v128, gradients: bool): v128 {
  const low = corner3(hash3(wordU, wordV, wordW), add(restU, splat(0.5)), v, w, gradients);
  const high = corner3(hash3(nextWord(wordU, STEP_U), wordV, wordW), sub(restU, splat(0.5)), v, w, gradients);
  return lerp(low, high, fade(restU));
}

/** @inline */
function face3(wordU: v128, wordV: v128, wordW: v128, restU: v128, restV: v128, w: v128, gradients: bool): v128 {
  const low = edge3(wordU, wordV, wordW, restU, add(restV, splat(0.5)), w, gradients);
  const high = edge3(wordU, nextWord(wordV, STEP_V), wordW, restU, sub(restV, splat(0.5)), w, gradients);
  return lerp(low, high, fade(restV));
}

/** @inline */
function square(at: usize, seeds: v128, gradients: bool): v128 {
  const restU = v128.load(at, REST_U);
  const restV = v128.load(at, REST_V);
  const wordU = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), seeds);
  const wordV = wordOf(v128.load(at, CELL_V), STEP_V);
  const low = edge2(wordU, wordV, restU, add(restV, splat(0.5)), gradients);
  const high = edge2(wordU, nextWord(wordV, STEP_V), restU, sub(restV, splat(0.5)), gradients);
  return lerp(low, high, fade(restV));
}

/** @inline */
function cube(at: usize, seeds: v128, gradients: bool): v128 {
  const restU = v128.load(at, REST_U);
  const restV = v128.load(at, REST_V);
  const restW = v128.load(at, REST_W);
  const wordU = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), seeds);
  const wordV = wordOf(v128.load(at, CELL_V), STEP_V);
  const wordW = wordOf(v128.load(at, CELL_W), STEP_W);
  const low = face3(wordU, wordV, wordW, restU, restV, add(restW, splat(0.5)), gradients);
  const high = face3(wordU, wordV, nextWord(wordW, STEP_W), restU, restV, sub(restW, splat(0.5)), gradients);
  return lerp(low, high, fade(restW));
}

// Perlin noise is greatest at a cell's centre, where each axis can add 0.5.

export function perlin2(end: usize, seed: i32): void {
  let at: usize = 0;
  do {
    v128.store(at, square(at, i32x4.splat(seed), true), VALUES);
    at += 16;
  } while (at < end);
  widen(end, PER_DRAW, 2);
}

export function perlin3(end: usize, seed: i32): void {
  let at: usize = 0;
  do {
    v128.store(at, cube(at, i32x4.splat(seed), true), VALUES);
    at += 16;
  } while (at < end);
  widen(end, PER_DRAW / 1.5, 3);
}

export function value2(end: usize, seed: i32): void {
  let at: usize = 0;
  do {
    v128.store(at, mul(square(at, i32x4.splat(seed), false), splat(PER_DRAW)), VALUES);
    at += 16;
  } while (at < end);
}

export function value3(end: usize, seed: i32): void {
  let at: usize = 0;
  do {
    v128.store(at, mul(cube(at, i32x4.splat(seed), false), splat(PER_DRAW)), VALUES);
    at += 16;
  } while (at < end);
}
