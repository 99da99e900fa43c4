import { ok } from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { BUILDS } from '../growth/builds.js';
import { KERNELS } from '../growth/kernels.js';
import type { Size } from '../growth/measure.js';
import type { Figure, SoloJob } from '../solo.js';

const MEASURE = fileURLToPath(new URL('../growth/measure.js', import.meta.url));
/**
 * How many times as much each unit of work may cost at ten times the size. In proportion is 1. A log factor gives about
 * 1.25, and leaving the cache and a slow spell each as much again; the power 1.5 gives 3.2, and a square 10.
 */
const LIMIT = 2;
/** Less memory than this is lost in the heap's own growth, and counts as this much. */
const LEAST_MB = 8;

/** glibc reuses the pages of arrays under 32 MB, which would spare only the usual size the cost of fresh ones. */
const env = { ...process.env, MALLOC_MMAP_THRESHOLD_: '131072' };

function figuresOf(name: string): Figure[] {
  const run = spawnSync(process.execPath, [MEASURE, name], { encoding: 'utf8', env });
  ok(run.status === 0, `${name} failed: ${run.error?.message ?? run.signal ?? run.stderr}`);
  const [usual, large]: Size[] = JSON.parse(run.stdout);
  const work = large.work / usual.work;
  ok(work > 6 && work < 16, `${name} did ${work.toFixed(1)} times the work, which is not about ten.`);
  const figure = (cost: string, from: number, to: number, unit: string, least = 0): Figure => ({
    name: `${name} ${cost}`,
    label: `${name}: ${cost} for each unit of work (${from.toFixed(0)} to ${to.toFixed(0)} ${unit} for ${work.toFixed(1)} times as much)`,
    unit: 'x',
    value: Math.max(to, least) / Math.max(from, least) / work,
    most: LIMIT,
  });
  return [figure('time', usual.ms, large.ms, 'ms'), figure('memory', usual.mb, large.mb, 'MB', LEAST_MB)];
}

/** Whether time and memory grow no faster than the work, from the usual size to ten times that. */
export function growthJob(of: 'kernels' | 'builds'): SoloJob {
  return { figures: async () => Object.keys(of === 'kernels' ? KERNELS : BUILDS).flatMap(figuresOf) };
}
