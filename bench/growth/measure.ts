// node measure.js NAME: prints, as JSON, what one workload costs at its usual size and at ten times that.
// Each has a process to itself, so that the peak of memory is its own.

import { ok } from 'node:assert/strict';
import { peakBytes } from '../peak-memory.js';
import { BUILDS } from './builds.js';
import { KERNELS } from './kernels.js';
import type { Run } from './workload.js';

/** What a workload cost at one size. */
export interface Size {
  work: number;
  /** Of the best run. */
  ms: number;
  /** The most that the process held, input included, beyond what it held at the start. */
  mb: number;
}

const TIMES = 10;
/** Each size runs until it has taken this long, or this often. */
const ENOUGH_MS = 1000;
const MOST_RUNS = 30;

/** The clock also counts other programs, and the processor the compiler's threads, so the lesser is nearer the truth. */
async function timeOf(run: Run): Promise<{ work: number; ms: number }> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const work = await run();
  const { user, system } = process.cpuUsage(before);
  ok(work > 0, 'It made nothing.');
  return { work, ms: Math.min(performance.now() - start, (user + system) / 1000) };
}

/** The least time of a first run and those that follow. */
async function bestOf(run: Run, firstMs: number, leastRuns: number): Promise<number> {
  let best = firstMs;
  for (let runs = 1, spent = firstMs; runs < leastRuns || (runs < MOST_RUNS && spent < ENOUGH_MS); runs++) {
    const { ms } = await timeOf(run);
    best = Math.min(best, ms);
    spent += ms;
  }
  return best;
}

const workload = { ...KERNELS, ...BUILDS }[process.argv[2]];
const start = process.memoryUsage.rss();
const runs: Run[] = [];
const sizes: Size[] = [];
for (const times of [1, TIMES]) {
  const run = await workload(times);
  runs.push(run);
  sizes.push({ ...(await timeOf(run)), mb: (peakBytes() - start) / 1e6 });
}
// The usual size goes last, when the compiler has least left to do: its warming up would hide growth.
sizes[1].ms = await bestOf(runs[1], sizes[1].ms, sizes[1].ms < 3 * ENOUGH_MS ? 2 : 1);
sizes[0].ms = await bestOf(runs[0], sizes[0].ms, 3);
console.log(JSON.stringify(sizes));
