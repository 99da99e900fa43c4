// From metres to cells of an octave's grid. All of it is f64, so that f32 only ever holds a fraction of one cell.
import { CELL_U, REST_U, RUN_BYTES, RUNS, WORDS, X, Y, Z } from './buffers.as';
import { type Octave, rowOf } from './plan.as';

/** 1.5 * 2^52. Adding it rounds to a whole number, which lands in the low bits: the cell, modulo 2^32. */
const ROUNDER: f64 = 6755399441055744;

// The part of a coordinate that a lattice's row shares. Lists use the same sums in the same order, for the same bits.
/** @inline */
function rowPart(y: v128, z: v128, perY: v128, perZ: v128, shift: v128, solid: bool): v128 {
  const level = f64x2.add(f64x2.mul(z, perZ), shift);
  return solid ? f64x2.add(f64x2.mul(y, perY), level) : level;
}

/** @inline */
function split(at: usize, perX: v128, lowPart: v128, highPart: v128, axis: usize): void {
  const low = f64x2.add(f64x2.mul(v128.load(2 * at, X), perX), lowPart);
  const high = f64x2.add(f64x2.mul(v128.load(2 * at, X + 16), perX), highPart);
  const rounder = f64x2.splat(ROUNDER);
  const lowCells = f64x2.add(low, rounder);
  const highCells = f64x2.add(high, rounder);
  const lowRests = f32x4.demote_f64x2_zero(f64x2.sub(low, f64x2.sub(lowCells, rounder)));
  const highRests = f32x4.demote_f64x2_zero(f64x2.sub(high, f64x2.sub(highCells, rounder)));
  v128.store(axis * WORDS + at, i32x4.shuffle(lowCells, highCells, 0, 2, 4, 6), CELL_U);
  v128.store(axis * WORDS + at, i32x4.shuffle(lowRests, highRests, 0, 1, 4, 5), REST_U);
}

/** @inline */
function locateAxis(end: usize, runs: i32, octave: Octave, axis: usize, solid: bool): void {
  const row = rowOf(octave, axis);
  const perX = f64x2.splat(row.perX);
  const perY = f64x2.splat(row.perY);
  const perZ = f64x2.splat(row.perZ);
  const shift = f64x2.splat(row.shift);
  if (runs === 0) {
    let at: usize = 0;
    do {
      const low = rowPart(v128.load(2 * at, Y), v128.load(2 * at, Z), perY, perZ, shift, solid);
      const high = rowPart(v128.load(2 * at, Y + 16), v128.load(2 * at, Z + 16), perY, perZ, shift, solid);
      split(at, perX, low, high, axis);
      at += 16;
    } while (at < end);
  }
  // A run may write past its end. The next one writes over that.
  for (let run = RUNS; run < RUNS + runs * RUN_BYTES; run += RUN_BYTES) {
    const shared = rowPart(v128.load64_splat(run, 0), v128.load64_splat(run, 8), perY, perZ, shift, solid);
    const runEnd = load<usize>(run, 20);
    let at = load<usize>(run, 16);
    do {
      split(at, perX, shared, shared, axis);
      at += 16;
    } while (at < runEnd);
  }
}

/** Reads y and z from the runs, or from their columns if there are none. */
export function locate2(end: usize, runs: i32, octave: Octave): void {
  for (let axis: usize = 0; axis < 2; axis++) locateAxis(end, runs, octave, axis, false);
}

export function locate3(end: usize, runs: i32, octave: Octave): void {
  for (let axis: usize = 0; axis < 3; axis++) locateAxis(end, runs, octave, axis, true);
}
