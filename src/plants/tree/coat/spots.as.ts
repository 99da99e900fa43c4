// Places on a clump, and which of them its neighbours hide.
import { CHANCE, CLEARANCE, CLUMP, type Clump, clump, crown, OUT_X, OUT_Y, OUT_Z, X, Y, Z } from './buffers.as';
import { add, both, div, mul, squared, sub } from './pairs.as';

/** Of 137.5 degrees. */
const GOLDEN_COS: f64 = -0.737277336810124;
const GOLDEN_SIN: f64 = 0.6755902076156602;
/** Nearer than this to a neighbour's centre, in its radii, a leaf would be hidden. */
const HIDDEN: f64 = 0.9;

let lastCos: f64 = 1;
let lastSin: f64 = 0;

// As in src/math/hash.ts.
/** @inline */
function scramble(word: u32): u32 {
  let hash = (word ^ (word >> 16)) * 0x7feb352d;
  hash = (hash ^ (hash >> 15)) * 0x846ca68b;
  return hash ^ (hash >> 16);
}

/** Turns by the golden angle from place to place, on from the last batch unless `first` is 0. */
export function windSpiral(end: usize, first: i32, seed: i32): void {
  let cos = first === 0 ? 1 : lastCos;
  let sin = first === 0 ? 0 : lastSin;
  for (let at: usize = 0, place = first; at < end; at += 8, place++) {
    store<f64>(at, cos, OUT_X);
    store<f64>(at, sin, OUT_Z);
    store<u32>(at, scramble(seed + place), CHANCE);
    const turned = cos * GOLDEN_COS - sin * GOLDEN_SIN;
    sin = sin * GOLDEN_COS + cos * GOLDEN_SIN;
    cos = turned;
  }
  lastCos = cos;
  lastSin = sin;
}

// The two spots' words of chance, in the low lanes.
/** @inline */
export function chancesAt(at: usize): v128 {
  const rows = v128.load(at, CHANCE);
  return v128.shuffle<i32>(rows, rows, 0, 2, 0, 2);
}

/** @inline */
export function lowByte(chances: v128): v128 {
  return f64x2.convert_low_i32x4_s(v128.and(chances, i32x4.splat(255)));
}

/** Spreads the spiral's `tries` places from the top of the clump to its bottom, between two depths in radii. */
export function placeSpots(end: usize, first: i32, tries: i32, inner: f64, outer: f64): void {
  let odd = f64x2(2 * <f64>first + 1, 2 * <f64>first + 3);
  let at: usize = 0;
  do {
    const up = sub(both(1), div(odd, both(tries)));
    const level = f64x2.sqrt(sub(both(1), mul(up, up)));
    const share = add(both(inner), div(mul(both(outer - inner), lowByte(chancesAt(at))), both(255)));
    const depth = mul(both(clump().radius), share);
    const outX = mul(v128.load(at, OUT_X), level);
    const outZ = mul(v128.load(at, OUT_Z), level);
    const flatness = v128.bitselect(both(0.8), both(1), f64x2.lt(up, both(0)));
    v128.store(at, outX, OUT_X);
    v128.store(at, up, OUT_Y);
    v128.store(at, outZ, OUT_Z);
    v128.store(at, add(both(clump().x), mul(outX, depth)), X);
    v128.store(at, add(both(clump().y), mul(mul(mul(up, depth), both(crown().squash)), flatness)), Y);
    v128.store(at, add(both(clump().z), mul(outZ, depth)), Z);
    odd = add(odd, both(4));
    at += 16;
  } while (at < end);
}

/** Every spot is tried against every neighbour: that costs less than guessing wrongly when to stop. */
export function measureClearance(end: usize): void {
  const tall = both(1 / crown().squash);
  for (let at: usize = 0; at < end; at += 16) v128.store(at, both(4), CLEARANCE);
  for (let neighbour = 0; neighbour < <i32>clump().neighbours; neighbour++) {
    const row = CLUMP + offsetof<Clump>() + 32 * neighbour;
    const x = v128.load64_splat(row);
    const y = v128.load64_splat(row, 8);
    const z = v128.load64_splat(row, 16);
    const scale = v128.load64_splat(row, 24);
    let at: usize = 0;
    do {
      const apart = squared(sub(v128.load(at, X), x), mul(sub(v128.load(at, Y), y), tall), sub(v128.load(at, Z), z));
      v128.store(at, f64x2.pmin(v128.load(at, CLEARANCE), mul(apart, scale)), CLEARANCE);
      at += 16;
    } while (at < end);
  }
}

/** @inline */
function copy(column: usize, from: usize, to: usize): void {
  store<u64>(column + to, load<u64>(column + from));
}

/** Moves to the front the spots that are above ground and not hidden. Returns how many there are. */
export function keepOpen(end: usize): i32 {
  let kept: usize = 0;
  for (let at: usize = 0; at < end; at += 8) {
    const isOpen = <usize>(load<f64>(at, CLEARANCE) >= HIDDEN * HIDDEN) & <usize>(load<f64>(at, Y) >= 0);
    // It is copied either way, and counted only if it is open: that needs no branch.
    copy(X, at, kept);
    copy(Y, at, kept);
    copy(Z, at, kept);
    copy(OUT_X, at, kept);
    copy(OUT_Y, at, kept);
    copy(OUT_Z, at, kept);
    copy(CLEARANCE, at, kept);
    copy(CHANCE, at, kept);
    kept += 8 * isOpen;
  }
  return <i32>(kept >> 3);
}
