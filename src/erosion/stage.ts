import { hashInteger } from '../math/hash.js';
import type { Lattice } from '../values/samples.js';
import { randomValues, refine } from './refine.js';
import { type Changes, type HeightSource, keepShore, type Relief, relax } from './relief.js';
import type { Stage } from './schedule.js';
import { slump } from './slump.js';
import { startStage } from './start-stage.js';
import { Streams } from './streams.js';

const SLUMPS_PER_PASS = 3;
const FINAL_SLUMPS = 8;
/** Bumps, as a share of a cell's usual rise, that gather the water of an even slope into gullies. */
const ROUGHNESS = 0.06;
/** How quickly deep sediment evens out, and the depth in cells at which it does so half as quickly. */
const LOOSE_CREEP = 0.4;
const LOOSE_DEPTH = 0.02;

export interface StageInput {
  lattice: Lattice;
  source: HeightSource;
  /** The result of the stage before, on a lattice that covers this one. */
  coarse?: Changes;
  /** Whether the land goes on beyond the edges, so that the coarser stage's streams flow in over them. */
  open?: boolean;
}

function roughen({ lattice, heights, sediment, steepness }: Relief, stage: Stage): void {
  const bumps = randomValues(lattice, hashInteger(stage.hash, 0));
  const size = ROUGHNESS * stage.cell * Math.min(stage.strength, 1);
  const cover = LOOSE_DEPTH * stage.cell;
  for (let at = 0; at < heights.length; at++)
    heights[at] += (size * bumps[at] * steepness[at] * cover) / (cover + sediment[at]);
}

/** The slope at which each sample slumps: a multiple of its usual one, easing into the talus angle. */
function slopeLimits({ steepness }: Relief, { talus, steepening, strength }: Stage): Float32Array {
  if (strength === 0) return steepness.map(() => talus);
  const factor = steepening / Math.min(strength, 1);
  return steepness.map(
    (usual) => (talus * factor * usual) / Math.sqrt(talus * talus + factor * factor * usual * usual),
  );
}

function rainOn({ lattice, coarse, open }: StageInput): Float32Array {
  const { x, z } = lattice;
  const rain = new Float32Array(x.count * z.count).fill(x.step * z.step);
  if (!open || !coarse) return rain;
  const inflow = refine(coarse.catchment, coarse.lattice, lattice);
  for (let row = 0; row < z.count; row++) {
    const stride = row === 0 || row === z.count - 1 ? 1 : x.count - 1;
    // Two samples share the water that crossed one coarser sample.
    for (let at = row * x.count; at < (row + 1) * x.count; at += stride) rain[at] += Math.max(inflow[at], 0) / 2;
  }
  return rain;
}

function creep(
  { lattice, heights, sediment }: Relief,
  stage: Stage,
  shares: Float32Array,
  scratch: Float64Array,
): void {
  const effort = Math.min(stage.strength, 1);
  const bare = stage.creep / stage.passes;
  const cover = LOOSE_DEPTH * stage.cell;
  for (let at = 0; at < shares.length; at++)
    shares[at] = effort * (bare + (LOOSE_CREEP * sediment[at]) / (sediment[at] + cover));
  relax(heights, lattice, shares, scratch);
}

function holdShore({ heights, sediment }: Relief, before: Float64Array, { baseLevel }: Stage): void {
  if (baseLevel === -Infinity) return;
  for (let at = 0; at < heights.length; at++) {
    heights[at] = keepShore(before[at], heights[at], baseLevel);
    if (before[at] <= baseLevel) sediment[at] = 0;
  }
}

/** Runs one stage on one lattice. It yields after each pass. */
export function* runStage(stage: Stage, input: StageInput): Generator<void, Changes, void> {
  const { lattice, source, coarse } = input;
  const before = source(lattice);
  const relief = startStage(stage, lattice, before, source, coarse);
  const { heights, sediment, steepness } = relief;
  roughen(relief, stage);
  holdShore(relief, before, stage);

  const streams = new Streams(relief, stage, rainOn(input));
  const limits = slopeLimits(relief, stage);
  const [shares, scratch] = [new Float32Array(heights.length), new Float64Array(heights.length)];
  for (let pass = 0; pass < stage.passes; pass++) {
    streams.route();
    streams.drainHollows(scratch);
    streams.incise();
    streams.deposit();
    const slumps = stage.last && pass === stage.passes - 1 ? FINAL_SLUMPS : SLUMPS_PER_PASS;
    for (let step = 0; step < slumps; step++) if (slump(relief, limits, scratch) === 0) break;
    creep(relief, stage, shares, scratch);
    holdShore(relief, before, stage);
    yield;
  }
  if (stage.last) {
    // Slumps dam gullies here and there.
    streams.route();
    streams.drainHollows(scratch);
    holdShore(relief, before, stage);
  }
  for (let at = 0; at < heights.length; at++) shares[at] = heights[at] - before[at];
  return { lattice, change: shares, sediment, steepness, catchment: streams.catchment };
}

/** Runs work that is done in steps to its end. */
export function finish(steps: Generator<unknown, Changes, void>): Changes {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
