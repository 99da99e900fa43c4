// The ground that a stage starts from: the coarser stage's result, with the detail that it was too coarse to hold.

import { hashInteger } from '../math/hash.js';
import { clamp } from '../math/scalar.js';
import type { Lattice } from '../values/samples.js';
import { coarserLattice, randomValues, refine } from './refine.js';
import { type Changes, detailLost, type HeightSource, measureSlopes, type Relief, relax } from './relief.js';
import type { Stage } from './schedule.js';

/** The share of the usual slope that each finer stage measures for itself. */
const OWN_STEEPNESS = 0.1;
const STEEPNESS_BLURS = 3;
/** The size of the short bends beside the long ones. */
const KINKS = 0.35;

function bilinear(values: Float32Array | Float64Array, at: number, columns: number, u: number, v: number): number {
  const upper = values[at] + u * (values[at + 1] - values[at]);
  const lower = values[at + columns] + u * (values[at + columns + 1] - values[at + columns]);
  return upper + v * (lower - upper);
}

/** Smooth random values, mostly from -1 to 1, that turn over two to four cells. */
function bendsOn(lattice: Lattice, hash: number): Float32Array {
  const middle = coarserLattice(lattice, 1);
  const wide = coarserLattice(middle, 1);
  const bends = refine(randomValues(wide, hash), wide, middle);
  const kinks = randomValues(middle, hashInteger(hash, 0));
  for (let at = 0; at < bends.length; at++) bends[at] += KINKS * kinks[at];
  return refine(bends, middle, lattice);
}

function inherit(relief: Relief, stage: Stage, coarse: Changes, source: HeightSource): void {
  const { lattice, heights, sediment, steepness } = relief;
  const finer = (values: Float32Array): Float32Array => refine(values, coarse.lattice, lattice);
  const usual = finer(coarse.steepness);
  for (let at = 0; at < usual.length; at++)
    steepness[at] = OWN_STEEPNESS * steepness[at] + (1 - OWN_STEEPNESS) * Math.max(usual[at], 0);

  const smooth = refine(source(coarse.lattice), coarse.lattice, lattice);
  const [change, loose] = [coarse.change, coarse.sediment].map(finer);
  const [bendX, bendZ] = [1, 2].map((axis) => bendsOn(lattice, hashInteger(stage.hash, axis)));
  const [columns, rows] = [lattice.x.count, lattice.z.count];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let k = 0; k < columns; k++, at++) {
      const u = clamp(k + stage.bend * bendX[at], 0, columns - 1);
      const v = clamp(row + stage.bend * bendZ[at], 0, rows - 1);
      const left = Math.min(u | 0, columns - 2);
      const top = Math.min(v | 0, rows - 2);
      const from = top * columns + left;
      sediment[at] = Math.max(bilinear(loose, from, columns, u - left, v - top), 0);
      const detail = heights[at] - bilinear(smooth, from, columns, u - left, v - top);
      const lost = detailLost(change[at], sediment[at], stage.cell);
      heights[at] += bilinear(change, from, columns, u - left, v - top) - lost * detail;
    }
  }
}

/** `before` holds the uneroded heights of the lattice, which has at least two samples each way. */
export function startStage(
  stage: Stage,
  lattice: Lattice,
  before: Float64Array,
  source: HeightSource,
  coarse: Changes | undefined,
): Relief {
  const count = before.length;
  const steepness = new Float32Array(count);
  measureSlopes(before, lattice, steepness);
  const relief = { lattice, heights: before.slice(), sediment: new Float32Array(count), steepness };
  if (coarse) inherit(relief, stage, coarse, source);
  else {
    const [shares, scratch] = [new Float32Array(count).fill(0.8), new Float64Array(count)];
    for (let blur = 0; blur < STEEPNESS_BLURS; blur++) relax(steepness, lattice, shares, scratch);
  }
  return relief;
}
