// npm run bench -- [--json] [JOB...]
// Exit status: 0 if every floor is met; 1 if one is missed or a job fails its check; 2 for bad usage.

import { parseArgs } from 'node:util';
import type { Job } from './job.js';
import { formatJson, formatTable, type Result, shortfall } from './report.js';
import { type Figure, figuresAsData, formatFigures, misses, type SoloJob } from './solo.js';

/** To add a job, write a file in jobs/ and name it here. Each loads only when it is run, with only its own peer. */
const JOBS: Record<string, () => Promise<{ job: Job | SoloJob }>> = {
  noise2d: () => import('./jobs/noise-2d.js'),
  noise3d: () => import('./jobs/noise-3d.js'),
  terrainMesh: () => import('./jobs/terrain-mesh.js'),
  poisson: () => import('./jobs/poisson.js'),
  raycast: () => import('./jobs/raycast.js'),
  lsystem: () => import('./jobs/lsystem.js'),
  tree: () => import('./jobs/tree.js'),
  marchingCubes: () => import('./jobs/marching-cubes.js'),
  voxelTerrain: async () => ({ job: (await import('./jobs/voxel-mesh.js')).voxelJob('terrain') }),
  voxelCaves: async () => ({ job: (await import('./jobs/voxel-mesh.js')).voxelJob('caves') }),
  dungeon: () => import('./jobs/dungeon.js'),
  wfcTerrain128: () => import('./jobs/wfc-terrain.js'),
  wfcOverlapping: () => import('./jobs/wfc-overlapping.js'),
  wfcGrowth: () => import('./jobs/wfc-growth.js'),
  kernelGrowth: async () => ({ job: (await import('./jobs/growth.js')).growthJob('kernels') }),
  buildGrowth: async () => ({ job: (await import('./jobs/growth.js')).growthJob('builds') }),
  kuwahara: () => import('./jobs/kuwahara.js'),
  start: () => import('./jobs/start.js'),
  build: () => import('./jobs/build.js'),
  masonryGpu: () => import('./jobs/masonry-gpu.js'),
  stream: () => import('./jobs/stream.js'),
  voxelChunks: () => import('./jobs/voxel-chunks.js'),
  erode: () => import('./jobs/erode.js'),
  bricks: () => import('./jobs/bricks.js'),
  wallDrag: () => import('./jobs/wall-drag.js'),
  wallDragDrawn: () => import('./jobs/wall-drag-drawn.js'),
  village: () => import('./jobs/village.js'),
  batch: async () => ({ job: (await import('./jobs/batch.js')).batchJob() }),
  batchExample: async () => ({ job: (await import('./jobs/batch.js')).batchJob('village.yaml') }),
  valley: () => import('./jobs/valley.js'),
  slider: () => import('./jobs/slider.js'),
  continent: () => import('./jobs/continent.js'),
};

const USAGE = `Usage: npm run bench -- [--json] [JOB...]\nJobs: ${Object.keys(JOBS).join(', ')}. The default is all.`;

function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

function readArguments(): { names: string[]; json?: boolean; help?: boolean } {
  try {
    const options = { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(JOBS, name));
    if (unknown !== undefined) throw new Error(`There is no job named "${unknown}".`);
    return { ...values, names: positionals.length > 0 ? [...new Set(positionals)] : Object.keys(JOBS) };
  } catch (thrown) {
    console.error(`${messageOf(thrown)}\n${USAGE}`);
    process.exit(2);
  }
}

function fail(name: string, reason: string): void {
  console.error(`${name}: ${reason}`);
  process.exitCode = 1;
}

async function runJobs(names: readonly string[], figures: Map<string, Figure[]>): Promise<Result[]> {
  const results: Result[] = [];
  for (const name of names) {
    if (process.stderr.isTTY) console.error(`Measuring ${name}...`);
    try {
      const { job } = await JOBS[name]();
      if ('figures' in job) {
        const measured = await job.figures();
        figures.set(name, measured);
        for (const { label, most, least, unit } of measured.filter(misses))
          fail(name, `${label} is ${most === undefined ? `under ${least}` : `not under ${most}`} ${unit}.`);
        continue;
      }
      const obstacle = job.obstacle?.();
      if (obstacle) {
        console.error(`Skipped ${name}: ${obstacle}.`);
        continue;
      }
      const { peer, floor, aim, noMoreMemory } = job;
      const result = { name, peer, floor, aim, noMoreMemory, ...(await job.measure()) };
      results.push(result);
      const missed = shortfall(result);
      if (missed) fail(name, `${missed}.`);
    } catch (thrown) {
      fail(name, `no time is reported. ${messageOf(thrown)}`);
    }
  }
  return results;
}

const { names, json, help } = readArguments();
const figures = new Map<string, Figure[]>();
const results = help ? [] : await runJobs(names, figures);
const table = results.length > 0 ? [formatTable(results)] : [];
if (help) console.log(USAGE);
else
  console.log(json ? formatJson(results, figuresAsData(figures)) : [...table, ...formatFigures(figures)].join('\n\n'));
