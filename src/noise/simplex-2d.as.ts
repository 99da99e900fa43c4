// Simplex noise: round bumps of radius 1, each tilted by a gradient, at the corners of triangles of height 1. A bump
// ends just where its corner stops being among the three summed, so the noise is smooth everywhere.
import {
  CELL_U,
  CELL_V,
  CORNER_ACROSS,
  CORNER_ALONG,
  CORNER_HASHES,
  REST_U,
  REST_V,
  VALUES,
  WORDS,
} from './buffers.as';
import { hash2, nextWord, nextWordIf, PER_DRAW, previousWordIf, STEP_U, STEP_V, slope2, wordOf } from './hash.as';
import { widen } from './shape.as';
import { add, most, mul, signOf, splat, sub } from './vector.as';

const HALF_EDGE: f32 = 0.57735027;
/** Just under one over the greatest sum that any gradients could give, found by searching the cell. */
const SCALE: f32 = 3.197 * PER_DRAW;

/**
 * A cell is two triangles, which share the edge from its low corner (0) to its high one (1). The sample's also has an
 * apex (2). Offsets from the cell's centre are measured `along` and `across` that edge.
 */
function findCorners(end: usize, seed: i32): void {
  const seeds = i32x4.splat(seed);
  let at: usize = 0;
  do {
    const u = v128.load(at, REST_U);
    const v = v128.load(at, REST_V);
    const across = sub(u, v);
    v128.store(at, mul(add(u, v), splat(HALF_EDGE)), CORNER_ALONG);
    v128.store(at, across, CORNER_ACROSS);

    const u0 = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), seeds);
    const v0 = wordOf(v128.load(at, CELL_V), STEP_V);
    const u1 = nextWord(u0, STEP_U);
    const nearerV = i32x4.shr_s(across, 31);
    const apex = hash2(previousWordIf(u1, STEP_U, nearerV), nextWordIf(v0, STEP_V, nearerV));
    v128.store(at, hash2(u0, v0), CORNER_HASHES);
    v128.store(at, hash2(u1, nextWord(v0, STEP_V)), CORNER_HASHES + WORDS);
    v128.store(at, apex, CORNER_HASHES + 2 * WORDS);
    at += 16;
  } while (at < end);
}

/** @inline */
function bump(hash: v128, along: v128, across: v128): v128 {
  const room = most(sub(sub(splat(1), mul(across, across)), mul(along, along)), splat(0));
  const squared = mul(room, room);
  return mul(mul(squared, squared), slope2(hash, along, across));
}

function sumCorners(end: usize): void {
  let at: usize = 0;
  do {
    const along = v128.load(at, CORNER_ALONG);
    const across = v128.load(at, CORNER_ACROSS);
    const low = bump(v128.load(at, CORNER_HASHES), add(along, splat(HALF_EDGE)), across);
    const high = bump(v128.load(at, CORNER_HASHES + WORDS), sub(along, splat(HALF_EDGE)), across);
    const apex = bump(v128.load(at, CORNER_HASHES + 2 * WORDS), along, sub(across, signOf(across)));
    v128.store(at, add(add(low, high), apex), VALUES);
    at += 16;
  } while (at < end);
}

export function simplex2(end: usize, seed: i32): void {
  findCorners(end, seed);
  sumCorners(end);
  widen(end, SCALE, 1);
}
