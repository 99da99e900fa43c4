import { hashInteger } from '../math/hash.js';
import { type Lattice, rangeOf } from '../values/samples.js';
import { randomValues, refine } from './refine.js';
import { type Changes, type HeightSource, keepShore, measureSlopes, positive, type Relief, relax } from './relief.js';
import type { Stage } from './schedule.js';
import { slump } from './slump.js';
import { startStage } from './start-stage.js';
import { Streams } from './streams.js';

const SLUMPS_PER_PASS = 3;
/** After the passes, slumping goes on until no slope is this many times the talus, or for this many steps. */
const SETTLED = 1.04;
const MOST_SLUMPS = 24;
/** Samples times steps. On a large lattice, the coarser stages have done most of it. */
const SLUMP_BUDGET = 8_000_000;
/** Bumps, as a share of a cell's usual rise, that gather the water of an even slope into gullies. */
const ROUGHNESS = 0.06;
/** Floors begin below this many times the usual slope, and sediment this many cells deep makes half a floor. */
const FLOOR_SLOPE = 1;
const LOOSE_DEPTH = 0.02;

export interface StageInput {
  lattice: Lattice;
  source: HeightSource;
  /** The result of the stage before, on a lattice that covers this one. */
  coarse?: Changes;
  /** Whether the land goes on beyond the edges, so that the coarser stage's streams flow in over them. */
  open?: boolean;
}

function roughen(relief: Relief, stage: Stage, floors: Float32Array): void {
  const { lattice, heights, steepness } = relief;
  const bumps = randomValues(lattice, hashInteger(stage.hash, 0));
  const size = ROUGHNESS * Math.min(...stage.cellSize) * Math.min(stage.strength, 1);
  measureFloors(relief, stage.cell, floors);
  for (let at = 0; at < heights.length; at++) heights[at] += size * bumps[at] * steepness[at] * (1 - floors[at]);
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

/** How much of a floor each sample is, from 0 to 1: under sediment, or far gentler than the ground once was. */
function measureFloors({ lattice, heights, sediment, steepness }: Relief, cell: number, floors: Float32Array): void {
  const cover = LOOSE_DEPTH * cell;
  measureSlopes(heights, lattice, floors);
  for (let at = 0; at < floors.length; at++) {
    const gentle = positive(1 - floors[at] / (FLOOR_SLOPE * steepness[at] + 1e-9));
    floors[at] = 1 - ((1 - gentle) * cover) / (sediment[at] + cover);
  }
}

/** Evens out floors, over which a stream wanders in time. */
function creep(relief: Relief, stage: Stage, shares: Float32Array, scratch: Float64Array): void {
  const effort = Math.min(stage.strength, 1);
  const bare = stage.creep / stage.passes;
  measureFloors(relief, stage.cell, shares);
  for (let at = 0; at < shares.length; at++) shares[at] = effort * (bare + stage.levelling * shares[at]);
  relax(relief.heights, relief.lattice, shares, scratch);
}

function settleCliffs(relief: Relief, { talus }: Stage, slopes: Float32Array, scratch: Float64Array): void {
  const most = Math.min(MOST_SLUMPS, SLUMP_BUDGET / slopes.length);
  for (let step = 0; step + SLUMPS_PER_PASS <= most; step += SLUMPS_PER_PASS) {
    measureSlopes(relief.heights, relief.lattice, slopes);
    if (rangeOf(slopes)[1] <= SETTLED * talus) return;
    slopes.fill(talus);
    for (let more = 0; more < SLUMPS_PER_PASS; more++) slump(relief, slopes, scratch);
  }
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
  const [shares, scratch] = [new Float32Array(heights.length), new Float64Array(heights.length)];
  roughen(relief, stage, shares);
  holdShore(relief, before, stage);

  const streams = new Streams(relief, stage, rainOn(input));
  const limits = slopeLimits(relief, stage);
  for (let pass = 0; pass < stage.passes; pass++) {
    streams.route();
    streams.drainHollows(scratch);
    streams.incise();
    streams.deposit(scratch);
    for (let step = 0; step < SLUMPS_PER_PASS; step++) slump(relief, limits, scratch);
    creep(relief, stage, shares, scratch);
    holdShore(relief, before, stage);
    yield;
  }
  settleCliffs(relief, stage, shares, scratch);
  holdShore(relief, before, stage);
  if (stage.last) {
    // Slumps dam gullies here and there.
    streams.route();
    streams.drainHollows(scratch);
    holdShore(relief, before, stage);
  }
  for (let at = 0; at < heights.length; at++) shares[at] = heights[at] - before[at];
  return { lattice, change: shares, sediment, steepness, catchment: streams.catchment };
}
