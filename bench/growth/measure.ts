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
  /** Of one run, in the best round. */
  ms: number;
  /** The most that the process held, input included, beyond what it held at the start. */
  mb: number;
}

const TIMES = 10;
/** Rounds go on until they have taken this long, or there have been this many. */
const ENOUGH_MS = 3000;
const MOST_ROUNDS = 5;

/** The clock also counts other programs, and the processor the compiler's threads, so the lesser is nearer the truth. */
async function timeOf(run: Run): Promise<{ work: number; ms: number }> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const work = await run();
  const { user, system } = process.cpuUsage(before);
  ok(work > 0, 'It made nothing.');
  return { work, ms: Math.min(performance.now() - start, (user + system) / 1000) };
}

async function meanOf(run: Run, count: number): Promise<number> {
  let sum = 0;
  for (let done = 0; done < count; done++) sum += (await timeOf(run)).ms;
  return sum / count;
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
// A round does as much work at each size. The best of single short runs would slip between slow spells and collections
// of garbage, as no long run can. The first run of the usual size was not yet compiled, and would hide growth.
const [usual, large] = sizes;
usual.ms = Number.POSITIVE_INFINITY;
for (let round = 0, spent = 0; round < MOST_ROUNDS && spent < ENOUGH_MS; round++) {
  large.ms = Math.min(large.ms, await meanOf(runs[1], 1));
  usual.ms = Math.min(usual.ms, await meanOf(runs[0], TIMES));
  spent += large.ms + TIMES * usual.ms;
}
console.log(JSON.stringify(sizes));
