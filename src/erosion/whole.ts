import { clamp } from '../math/scalar.js';
import { WorldloomError } from '../values/problem.js';
import { countSamples, type Lattice, rangeOf } from '../values/samples.js';
import { coarserLattice } from './refine.js';
import type { Changes, HeightSource } from './relief.js';
import { type ErosionSettings, planStages } from './schedule.js';
import { runStage } from './stage.js';

/** Metres. Heights beyond this are a mistake, and would overflow the sums of the flow. */
const MAX_HEIGHT = 1e8;
/** Samples times passes in one stage. Fewer passes cut as deep, in longer steps. */
const PASS_BUDGET = 4_000_000;
/** A level is a sea if this share of the samples have it. */
const SEA_SHARE = 0.01;

/** Refuses heights that cannot be eroded. */
export function checkHeights(heights: Float64Array, { x, z }: Lattice): Float64Array {
  for (let at = 0; at < heights.length; at++) {
    if (Math.abs(heights[at]) <= MAX_HEIGHT) continue;
    const place = [(x.start + (at % x.count)) * x.step, (z.start + Math.floor(at / x.count)) * z.step];
    const message = `The height to erode at [${place.join(', ')}] is ${heights[at]}, but heights must be numbers within ${MAX_HEIGHT} m of zero.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  return heights;
}

/** The level of a survey's flat sea, or -Infinity: zero, with a little noise below it, or else the lowest height. */
export function flatSeaLevel(heights: Float64Array): number {
  const isSea = (level: number): boolean => {
    let [on, under] = [0, 0];
    for (let at = 0; at < heights.length; at++) {
      if (heights[at] === level) on++;
      else if (heights[at] < level) under++;
    }
    return on > Math.max(SEA_SHARE * heights.length, under, 8);
  };
  return [0, rangeOf(heights)[0]].find(isSea) ?? -Infinity;
}

/** Every so many samples of the heights. Beyond their edges the edge heights continue. */
function subsample(heights: Float64Array, full: Lattice): HeightSource {
  return ({ x, z }) => {
    const stride = Math.round(x.step / full.x.step);
    const result = new Float64Array(x.count * z.count);
    for (let row = 0, at = 0; row < z.count; row++) {
      const from = clamp((z.start + row) * stride - full.z.start, 0, full.z.count - 1) * full.x.count;
      for (let k = 0; k < x.count; k++)
        result[at++] = heights[from + clamp((x.start + k) * stride - full.x.start, 0, full.x.count - 1)];
    }
    return result;
  };
}

/** Erodes a whole lattice, whose water leaves over its edges. It yields how far it is, from 0 to 1. */
export function* erodeWhole(
  heights: Float64Array,
  lattice: Lattice,
  settings: ErosionSettings,
): Generator<number, Changes, void> {
  const { x, z } = lattice;
  // A stage whose cells are wider than the land would only tilt it.
  const planned = planStages([x.step, z.step], settings).filter(
    ({ cellSize, last }) => last || (2 * cellSize[0] < x.count * x.step && 2 * cellSize[1] < z.count * z.step),
  );
  const lattices = [lattice];
  while (lattices.length < planned.length) lattices.unshift(coarserLattice(lattices[0], 0));
  const stages = planned.map((stage, index) => ({
    ...stage,
    passes: clamp(Math.floor(PASS_BUDGET / countSamples(lattices[index])), 1, stage.passes),
  }));
  const total = stages.reduce((sum, stage, index) => sum + stage.passes * countSamples(lattices[index]), 0);
  const source = subsample(heights, lattice);
  let coarse: Changes | undefined;
  let done = 0;
  for (const [index, stage] of stages.entries()) {
    const passes = runStage(stage, { lattice: lattices[index], source, coarse });
    let pass = passes.next();
    for (; !pass.done; pass = passes.next()) {
      done += countSamples(lattices[index]);
      yield done / total;
    }
    coarse = pass.value;
  }
  return coarse as Changes;
}
