import { totalmem } from 'node:os';
import { checkMaxFaults } from '../check/check-world.js';
import type { WorldDocument } from '../graph/define-world.js';
import type { Seed } from '../math/hash.js';
import { createRegistry } from '../nodes/registry.js';
import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { VERSION } from '../values/version.js';
import { countCores } from '../workers/platform.js';
import { MAX_WORKERS } from '../workers/pool.js';
import { type BuildOptions, checkBuildOptions } from '../world/build.js';
import { checkOption } from '../world/check-options.js';
import { toLocation } from '../world/file-access.js';
import { formatOfFile } from '../world/formats.js';
import type { GenerateOptions } from '../world/generation.js';
import { LOAD_OPTIONS, type LoadOptions } from '../world/load-world.js';
import { pluginDigests, sha256 } from './digests.js';
import type { SeedQueue, SeedResult } from './seed-result.js';
import type { BatchJob } from './seed-runner.js';

/** Options of `runBatch`. */
export interface BatchOptions {
  /** A list, or text such as `-4..8,20,meadow`. */
  seeds: string | Iterable<Seed>;
  /** A path that holds `{seed}`. Its extension picks the format. Without it, seeds are only checked. */
  output?: string;
  /** A .jsonl file with a line for each seed, by which a later run resumes. Default: one beside the output, if any. */
  report?: string;
  /** Looks for faults, as `checkWorld` does. Default: only if there is no output. Requirements are always judged. */
  check?: boolean;
  /** The most faults of each code to list for a seed. Default 100. */
  maxFaults?: number;
  /** A warning fails a seed too, and a seed that fails gets no file. */
  strict?: boolean;
  /** For `loadWorld`. They cross to other threads, so custom nodes come as `plugins`. */
  load?: Omit<LoadOptions, 'seed' | 'nodes' | 'cache' | 'readFile'>;
  /** For `buildWorld`. */
  build?: Omit<BuildOptions, keyof GenerateOptions | 'format' | 'file'>;
  window?: Box;
  tileSize?: number;
  /** How many seeds are made at once. Default: one for each core, as far as memory allows. Or a queue. */
  workers?: number | 'auto' | SeedQueue;
  /** Stops the batch, which can be resumed. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
  /** Called for each seed in order, once its files are written. `done` counts it. */
  onSeed?: (result: SeedResult, progress: { done: number; total: number }) => void | Promise<void>;
}

const BYTES_PER_WORKER = 1e9;

export function isQueue(workers: BatchOptions['workers']): workers is SeedQueue {
  return 'seedMaker' in Object(workers);
}

export function workersOf(workers: number | 'auto' = 'auto'): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (workers === 'auto') return Math.max(Math.min(countCores(), Math.floor(memory / BYTES_PER_WORKER)), 1);
  const valid = Number.isInteger(workers) && workers >= 0 && workers <= MAX_WORKERS;
  checkOption('workers', workers, valid, `a whole number from 1 to ${MAX_WORKERS}`);
  return Math.max(workers, 1);
}

function refuseAny(group: string, options: object, names: string, advice: string): void {
  const found = names.split(' ').find((name) => (options as Record<string, unknown>)[name] !== undefined);
  if (found) throw new WorldloomError('USAGE', `A batch takes no ${group}.${found}. ${advice}`);
}

/** A URL cannot cross to another thread. */
function withoutUrls(value: unknown): unknown {
  return value instanceof URL ? toLocation(value) : Array.isArray(value) ? value.map(withoutUrls) : value;
}

export function jobOf(source: string | URL | WorldDocument, options: BatchOptions): BatchJob {
  checkKeys(options, 'seeds output report check maxFaults strict load build window tileSize workers signal onSeed');
  const { output, check = output === undefined, maxFaults, strict = false, load = {}, window, tileSize } = options;
  checkKeys(load, LOAD_OPTIONS);
  refuseAny('load', load, 'seed nodes cache readFile', 'Workers load each seed, with custom nodes from load.plugins.');
  refuseAny('build', options.build ?? {}, 'format name window tileSize workers signal onProgress', 'It has its own.');
  const build = { ...options.build, format: output === undefined ? undefined : formatOfFile(output) };
  checkBuildOptions(build);
  if (maxFaults !== undefined) checkMaxFaults(maxFaults);
  return {
    source: typeof source === 'string' || source instanceof URL ? toLocation(source) : source,
    load: Object.fromEntries(Object.entries(load).map(([name, value]) => [name, withoutUrls(value)])),
    part: { window, tileSize },
    output,
    build,
    check,
    maxFaults,
    strict,
  };
}

/** It changes with any flag, with the code of a plugin, and with a release or a revision of any node. */
export function settingsOf(job: BatchJob): string {
  const revisions = [...createRegistry().values()].map(({ type, revision }) => [type, revision]);
  const plugins = pluginDigests(job.load.plugins).map((digest) => digest.sha256);
  return sha256([JSON.stringify([VERSION, revisions, plugins, job])]);
}
