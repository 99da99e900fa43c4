import type { WorldDocument } from '../graph/define-world.js';
import { errorFrom } from '../graph/source.js';
import type { Seed } from '../math/hash.js';
import { LIMITS } from '../values/limits.js';
import { cancelled } from '../workers/jobs.js';
import { breather } from '../workers/platform.js';
import { type BatchOptions, isQueue, jobOf, settingsOf, workersOf } from './options.js';
import { checkPattern, clearFolders, usualReport, writeOutputs } from './outputs.js';
import { Report } from './report.js';
import { SeedPool } from './seed-pool.js';
import type { SeedResult } from './seed-result.js';
import { listSeeds } from './seeds.js';

/** How a whole batch went. `onSeed` and the report have each seed's own result. */
export interface BatchResult {
  total: number;
  /** How many of them an earlier run had made. */
  kept: number;
  /** The seeds that are not `ok`, kept or not. */
  failed: Seed[];
  workers: number;
  /** The .jsonl file, if there is one. */
  report?: string;
}

/** Seeds for each worker that may be under way or waiting for a slow one before them. */
const AHEAD = 16;

/**
 * Builds or checks a world on many seeds, each on a worker thread. The bytes are those of `buildWorld`. A seed that
 * fails does not stop the rest, and a second run makes only what is missing, stale or damaged. For Node only.
 *
 * @example
 * const { failed } = await runBatch('village.yaml', { seeds: '1..100', output: 'level-{seed}.glb', check: true });
 */
export async function runBatch(source: string | URL | WorldDocument, options: BatchOptions): Promise<BatchResult> {
  const job = jobOf(source, options);
  const { output, signal, onSeed } = options;
  const seeds = listSeeds(options.seeds, LIMITS.seeds);
  const crew = isQueue(options.workers) ? options.workers : { size: workersOf(options.workers) };
  const countWorkers = (): number => Math.min(crew.size, seeds.length);
  const pool = isQueue(options.workers) ? options.workers.seedMaker(job) : new SeedPool(job, countWorkers());
  if (output !== undefined) checkPattern(output, seeds);
  const file = options.report ?? (output && usualReport(output));
  const report = file === undefined ? undefined : new Report(file, settingsOf(job));
  if (output !== undefined) clearFolders(output, seeds);

  const settle = async (seed: Seed): Promise<SeedResult> => {
    const earlier = report?.find(seed);
    if (earlier) return { ...earlier, kept: true };
    const outcome = await pool.run(seed);
    if (outcome.fatal) throw errorFrom(outcome.result.errors[0]);
    // Written here and not in the workers, where a signal could end the process in the middle of a file.
    const result = writeOutputs(outcome);
    report?.add(result);
    return result;
  };

  const summary: BatchResult = { total: seeds.length, kept: 0, failed: [], workers: countWorkers(), report: file };
  const running: Promise<SeedResult>[] = [];
  const breathe = breather();
  const stop = (): void => void pool.close(signal);
  signal?.addEventListener('abort', stop);
  try {
    for (let done = 0, next = 0; done < seeds.length; ) {
      if (signal?.aborted) throw cancelled(signal);
      for (; next < seeds.length && next < done + AHEAD * countWorkers(); next++) {
        running.push(settle(seeds[next]));
        // Only the first failure in order is thrown; this keeps later ones from counting as unhandled.
        running[running.length - 1].catch(() => {});
      }
      const result = await (running.shift() as Promise<SeedResult>);
      if (result.kept) summary.kept++;
      if (!result.ok) summary.failed.push(result.seed);
      summary.workers = Math.max(summary.workers, countWorkers());
      done++;
      await onSeed?.(result, { done, total: seeds.length });
      await breathe();
    }
    return summary;
  } finally {
    signal?.removeEventListener('abort', stop);
    await pool.close();
    report?.close();
  }
}
