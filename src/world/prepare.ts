// The generation that loading involves, done by a pool in place of the calling thread.

import type { Evaluation } from '../graph/evaluate.js';
import { type Rank, rankPoints } from '../graph/settle-points.js';
import { cancelled } from '../workers/jobs.js';
import { WorkerPool } from '../workers/pool.js';
import { checkOption } from './check-options.js';
import { doOnceWork } from './once-work.js';

export interface PrepareOptions {
  /** A pool that finds the positions which nodes take from others, and does the work that is done once for a world. */
  workers?: WorkerPool;
  /** Stops the pool's work. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
  /** Which node the pool is working for, and how far that work is from 0 to 1. */
  onProgress?: (progress: { node: string; fraction: number }) => void;
}

export class Preparer {
  constructor(
    private readonly plugins: readonly string[],
    private readonly options: PrepareOptions,
  ) {
    const { workers } = options;
    checkOption('workers', workers, workers === undefined || workers instanceof WorkerPool, 'a WorkerPool');
  }

  readonly rank: Rank = async (evaluation, ranking) => {
    const { workers, signal, onProgress } = this.options;
    await this.prepare(evaluation);
    if (!workers) return rankPoints(evaluation, ranking);
    onProgress?.({ node: ranking.from.node, fraction: 0 });
    return workers.run({ evaluation, plugins: this.plugins }, 'rank', ranking, { signal });
  };

  async prepare(evaluation: Evaluation): Promise<void> {
    const { workers, signal, onProgress } = this.options;
    if (signal?.aborted) throw cancelled(signal);
    if (!workers) return;
    const world = { evaluation, plugins: this.plugins };
    await doOnceWork(evaluation, (task) => {
      const { node } = evaluation.onceTasks[task];
      return workers.run(world, 'once', task, { signal, onProgress: (fraction) => onProgress?.({ node, fraction }) });
    });
  }
}
