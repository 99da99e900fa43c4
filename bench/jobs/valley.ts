import { ok } from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { glbCensus } from '../glb-census.js';
import { COMMAND, ROOT, runProcess } from '../process.js';
import type { Figure, SoloJob } from '../solo.js';

const WORLD = join(ROOT, '../shared/worlds/valley.yaml');
/** The document's own seed, and four more: a route's cost varies with the ground. */
const SEEDS = [11, 1, 2, 3, 4];

async function figures(): Promise<Figure[]> {
  ok(existsSync(WORLD), `It needs ${WORLD}; put the shared data folder at ../shared.`);
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-bench-'));
  const file = join(folder, 'valley.glb');
  try {
    const costs = SEEDS.map((seed) => {
      const cost = runProcess(`Seed ${seed}`, [COMMAND, 'build', WORLD, '--seed', `${seed}`, '-o', file]);
      const census = glbCensus(file);
      for (const role of ['ground', 'water', 'road', 'plant'])
        ok(census.get(role)?.things, `Seed ${seed} has no ${role}.`);
      return cost;
    });
    const slowest = Math.max(...costs.map(({ ms }) => ms));
    return [
      { name: 'seconds', label: 'Whole process, on its own seed', unit: 's', value: costs[0].ms / 1000, most: 4 },
      { name: 'slowestSeconds', label: 'Slowest of five seeds', unit: 's', value: slowest / 1000, most: 4 },
      { name: 'megabytes', label: 'Peak memory', unit: 'MB', value: Math.max(...costs.map(({ mb }) => mb)) },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A square kilometre of eroded hills with rivers, a road and a forest, from the start of a process to its GLB. */
export const job: SoloJob = { figures };
