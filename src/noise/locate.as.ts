// From metres to cells of an octave's grid. All of it is f64, so that f32 only ever holds a fraction of one cell.
import { CELL_U, CELL_V, CELL_W, REST_U, REST_V, REST_W, X, Y, Z } from './buffers.as';

/** 1.5 * 2^52. Adding it rounds to a whole number, which lands in the low bits: the cell, modulo 2^32. */
const ROUNDER: f64 = 6755399441055744;

/** @inline */
function split(low: v128, high: v128, at: usize, cells: usize, rests: usize): void {
  const rounder = f64x2.splat(ROUNDER);
  const lowCells = f64x2.add(low, rounder);
  const highCells = f64x2.add(high, rounder);
  const lowRests = f32x4.demote_f64x2_zero(f64x2.sub(low, f64x2.sub(lowCells, rounder)));
  const highRests = f32x4.demote_f64x2_zero(f64x2.sub(high, f64x2.sub(highCells, rounder)));
  v128.store(cells + at, i32x4.shuffle(lowCells, highCells, 0, 2, 4, 6));
  v128.store(rests + at, i32x4.shuffle(lowRests, highRests, 0, 1, 4, 5));
}

/** @inline */
function project(at: usize, perX: v128, perY: v128, perZ: v128, shift: v128, solid: bool): v128 {
  let across = f64x2.add(f64x2.mul(v128.load(at, Z), perZ), shift);
  if (solid) across = f64x2.add(f64x2.mul(v128.load(at, Y), perY), across);
  return f64x2.add(f64x2.mul(v128.load(at, X), perX), across);
}

/** @inline */
function locateAxis(end: usize, row: usize, solid: bool, cells: usize, rests: usize): void {
  const perX = v128.load64_splat(row, 0);
  const perY = v128.load64_splat(row, 8);
  const perZ = v128.load64_splat(row, 16);
  const shift = v128.load64_splat(row, 24);
  for (let at: usize = 0; at < end; at += 16) {
    const low = project(2 * at, perX, perY, perZ, shift, solid);
    const high = project(2 * at + 16, perX, perY, perZ, shift, solid);
    split(low, high, at, cells, rests);
  }
}

export function locate2(end: usize, octave: usize): void {
  locateAxis(end, octave, false, CELL_U, REST_U);
  locateAxis(end, octave + 32, false, CELL_V, REST_V);
}

export function locate3(end: usize, octave: usize): void {
  locateAxis(end, octave, true, CELL_U, REST_U);
  locateAxis(end, octave + 32, true, CELL_V, REST_V);
  locateAxis(end, octave + 64, true, CELL_W, REST_W);
}
