// Simplex noise on tetrahedra. Bumps have radius 1, the least height of a tetrahedron; the common radius, 10% larger,
// leaves jumps in the noise. Offsets are measured `up` the cell's diagonal, and `along` and `across` it.
import {
  CELL_U,
  CELL_V,
  CELL_W,
  CORNER_ACROSS,
  CORNER_ALONG,
  CORNER_HASHES,
  REST_U,
  REST_V,
  REST_W,
  UP,
  VALUES,
  WORDS,
} from './buffers.as';
import {
  hash3,
  nextWord,
  nextWordIf,
  PER_DRAW,
  previousWordIf,
  STEP_U,
  STEP_V,
  STEP_W,
  slope3,
  wordOf,
} from './hash.as';
import { widen } from './shape.as';
import { add, most, mul, splat, sub } from './vector.as';

const ROOT_THREE: f32 = 1.7320508;
const ROOT_THIRD: f32 = 0.57735027;
const ROOT_SIXTH: f32 = 0.4082483;
/** Just under one over the greatest sum that any gradients could give, found by searching the cell. */
const SCALE: f32 = 2.062 * PER_DRAW;

/**
 * A cell is six tetrahedra around its diagonal. The sample's runs from the low corner (0), one step along the largest
 * coordinate (1), to one step short along the smallest (2), to the high corner (3).
 */
function findCorners(end: usize, seed: i32): void {
  const seeds = i32x4.splat(seed);
  let at: usize = 0;
  do {
    const u = v128.load(at, REST_U);
    const v = v128.load(at, REST_V);
    const w = v128.load(at, REST_W);
    const along = mul(sub(add(u, v), add(w, w)), splat(ROOT_THIRD));
    const across = sub(u, v);
    v128.store(at, along, CORNER_ALONG);
    v128.store(at, across, CORNER_ACROSS);
    v128.store(at, mul(add(add(u, v), w), splat(ROOT_SIXTH)), UP);

    // One strict comparison among the three gives every tie exactly one largest and one smallest.
    const uOverV = f32x4.le(v, u);
    const vOverW = f32x4.le(w, v);
    const wOverU = f32x4.lt(u, w);
    const largestU = v128.andnot(uOverV, wOverU);
    const largestV = v128.andnot(vOverW, uOverV);
    const largestW = v128.andnot(wOverU, vOverW);
    const smallestU = v128.andnot(wOverU, uOverV);
    const smallestV = v128.andnot(uOverV, vOverW);
    const smallestW = v128.andnot(vOverW, wOverU);

    // A true mask is the integer -1.
    const wStep = splat(ROOT_THREE);
    v128.store(at, add(sub(along, splat(ROOT_THIRD)), v128.and(largestW, wStep)), CORNER_ALONG + WORDS);
    v128.store(at, add(across, f32x4.convert_i32x4_s(i32x4.sub(largestU, largestV))), CORNER_ACROSS + WORDS);
    v128.store(at, sub(add(along, splat(ROOT_THIRD)), v128.and(smallestW, wStep)), CORNER_ALONG + 2 * WORDS);
    v128.store(at, sub(across, f32x4.convert_i32x4_s(i32x4.sub(smallestU, smallestV))), CORNER_ACROSS + 2 * WORDS);

    const u0 = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), seeds);
    const v0 = wordOf(v128.load(at, CELL_V), STEP_V);
    const w0 = wordOf(v128.load(at, CELL_W), STEP_W);
    const u1 = nextWord(u0, STEP_U);
    const v1 = nextWord(v0, STEP_V);
    const w1 = nextWord(w0, STEP_W);
    const first = hash3(
      nextWordIf(u0, STEP_U, largestU),
      nextWordIf(v0, STEP_V, largestV),
      nextWordIf(w0, STEP_W, largestW),
    );
    const second = hash3(
      previousWordIf(u1, STEP_U, smallestU),
      previousWordIf(v1, STEP_V, smallestV),
      previousWordIf(w1, STEP_W, smallestW),
    );
    v128.store(at, hash3(u0, v0, w0), CORNER_HASHES);
    v128.store(at, first, CORNER_HASHES + WORDS);
    v128.store(at, second, CORNER_HASHES + 2 * WORDS);
    v128.store(at, hash3(u1, v1, w1), CORNER_HASHES + 3 * WORDS);
    at += 16;
  } while (at < end);
}

// A cube, because in 3D a fourth power leaves flat gaps between the bumps.
/** @inline */
function bump(hash: v128, along: v128, across: v128, up: v128): v128 {
  const room = most(sub(sub(splat(1), add(mul(along, along), mul(across, across))), mul(up, up)), splat(0));
  return mul(mul(mul(room, room), room), slope3(hash, along, across, up));
}

// Corners 0 and 3 both lie on the diagonal, so they share the first of the offset columns.
/** @inline */
function cornerBump(at: usize, corner: i32): v128 {
  const hash = v128.load(at + corner * WORDS, CORNER_HASHES);
  const offsets = at + (corner % 3) * WORDS;
  const up = add(v128.load(at, UP), splat((1.5 - <f32>corner) * ROOT_SIXTH));
  return bump(hash, v128.load(offsets, CORNER_ALONG), v128.load(offsets, CORNER_ACROSS), up);
}

function sumEnds(end: usize): void {
  let at: usize = 0;
  do {
    v128.store(at, add(cornerBump(at, 0), cornerBump(at, 3)), VALUES);
    at += 16;
  } while (at < end);
}

function addCorner(end: usize, corner: i32): void {
  let at: usize = 0;
  do {
    v128.store(at, add(v128.load(at, VALUES), cornerBump(at, corner)), VALUES);
    at += 16;
  } while (at < end);
}

export function simplex3(end: usize, seed: i32): void {
  findCorners(end, seed);
  sumEnds(end);
  addCorner(end, 1);
  addCorner(end, 2);
  widen(end, SCALE, 2);
}
