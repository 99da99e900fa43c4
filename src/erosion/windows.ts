// Erosion without edges. Each stage runs in fixed overlapping windows, whose changes blend with weights that sum to
// one. The next stage starts from that blend, so its windows agree on where the valleys are, and carry them on.

import { smoothstep } from '../math/scalar.js';
import { type Axis, countSamples, type Lattice } from '../values/samples.js';
import { finish } from '../values/steps.js';
import { coarserLattice } from './refine.js';
import type { Changes, HeightSource } from './relief.js';
import type { Stage } from './schedule.js';
import { runStage } from './stage.js';

/** In cells: between the middles of two windows; across their blend; and at a window's rim, which is thrown away. */
const STRIDE = 80;
const BLEND = 16;
const RIM = 12;
/** From a window's middle to the first sample of no weight. */
const HALF = (STRIDE + BLEND) / 2;
/** The coarser samples that interpolation reads around a lattice. */
const APRON = 1;
const CHANNELS = ['change', 'sediment', 'steepness', 'catchment'] as const;

/** One window of one stage. Its middle is sample `STRIDE` times its column and row. */
export interface Window {
  readonly stage: number;
  readonly lattice: Lattice;
}

function weightAt(offset: number): number {
  return 1 - smoothstep(HALF - BLEND, HALF, Math.abs(offset));
}

/** The axes of the windows that have some weight on an axis. */
function windowAxes({ start, count, step }: Axis): Axis[] {
  const axes: Axis[] = [];
  for (let index = Math.floor((start - HALF) / STRIDE) + 1; index * STRIDE - HALF < start + count - 1; index++)
    axes.push({ start: index * STRIDE - HALF - RIM, count: 2 * (HALF + RIM) + 1, step });
  return axes;
}

/** The windows that make up a lattice of a stage, row by row. */
export function windowsOf(stage: number, { x, z }: Lattice): Window[] {
  const columns = windowAxes(x);
  return windowAxes(z).flatMap((row) => columns.map((column) => ({ stage, lattice: { x: column, z: row } })));
}

/** The windows of the stage before that a window starts from. */
export function windowsBefore({ stage, lattice }: Window): Window[] {
  return stage > 0 ? windowsOf(stage - 1, coarserLattice(lattice, APRON)) : [];
}

/** How many metres beyond a window's edge the heights that decide it lie. */
export function reachOfWindow(stages: readonly Stage[], stage: number): number {
  return stages
    .slice(0, stage)
    .reduce((sum, { cellSize }) => sum + (2 * HALF + RIM + APRON + 1) * Math.max(...cellSize), 0);
}

/** The same for a sample of the last stage. */
export function reachOfSample(stages: readonly Stage[]): number {
  return reachOfWindow(stages, stages.length);
}

/** The changes of a stage on any lattice of its cells. `erode` gives a window's own, as `erodeWindow` does. */
export function blendWindows(stage: number, lattice: Lattice, erode: (window: Window) => Changes): Changes {
  const { x, z } = lattice;
  const [change, sediment, steepness, catchment] = CHANNELS.map(() => new Float32Array(countSamples(lattice)));
  const blend = { lattice, change, sediment, steepness, catchment };
  for (const window of windowsOf(stage, lattice)) {
    const own = erode(window);
    const { x: ownX, z: ownZ } = window.lattice;
    const [middleX, middleZ] = [ownX.start + HALF + RIM, ownZ.start + HALF + RIM];
    const left = Math.max(x.start, middleX - HALF + 1);
    const length = Math.min(x.start + x.count, middleX + HALF) - left;
    const weights = Float64Array.from({ length }, (_, k) => weightAt(left + k - middleX));
    for (let row = Math.max(z.start, middleZ - HALF + 1); row < Math.min(z.start + z.count, middleZ + HALF); row++) {
      const weight = weightAt(row - middleZ);
      const from = ((row - ownZ.start) * ownX.count + (left - ownX.start)) | 0;
      const to = ((row - z.start) * x.count + (left - x.start)) | 0;
      for (const name of CHANNELS) {
        const [sums, values] = [blend[name], own[name]];
        for (let k = 0; k < length; k++) sums[to + k] += weight * weights[k] * values[from + k];
      }
    }
  }
  return blend;
}

/** Erodes one window. `erode` gives the windows of the stage before. */
export function erodeWindow(
  { stage, lattice }: Window,
  stages: readonly Stage[],
  source: HeightSource,
  erode: (window: Window) => Changes,
): Changes {
  const coarse = stage > 0 ? blendWindows(stage - 1, coarserLattice(lattice, APRON), erode) : undefined;
  return finish(runStage(stages[stage], { lattice, source, coarse, open: true }));
}
