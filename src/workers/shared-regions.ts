// Regions are computed by one worker each, kept in the calling thread's cache, and handed to the jobs that need them.
// This only saves time: a worker computes for itself whatever it was not given.

import type { Evaluation } from '../graph/evaluate.js';
import { BLOCK_CELLS } from '../terrain/height-blocks.js';
import { type Box, padBox } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { boxOfSamples } from '../values/samples.js';
import { type JobInput, type JobName, outputOfWorld } from './jobs.js';

/** Results by their names in the cache. */
export type RegionResults = [key: string, result: unknown][];

/** A job with more samples than this shares little with its neighbours, and would fill a worker's cache. */
const MOST_SAMPLES = 1_000_000;

/** Where a job reads the world, if it is about one place. */
export function boxOfJob(name: JobName, input: unknown): Box | undefined {
  if (name === 'heights' || name === 'cover') return boxOfSamples(input as JobInput<'heights'>);
  if (name === 'volumeTile') return boxOfExtent((input as JobInput<typeof name>).tile.extent);
  if (name === 'tilesetTile') {
    const { tile, children } = input as JobInput<typeof name>;
    return children && !tile.extent ? undefined : tile.bounds;
  }
  return name === 'tile' || name === 'ground' ? (input as JobInput<typeof name>).tile.bounds : undefined;
}

export class SharedRegions {
  private readonly running = new Map<string, Promise<unknown>>();

  /** `compute` runs a region's job on some worker, with the results that it needs. */
  constructor(
    private readonly evaluation: Evaluation,
    private readonly compute: (input: JobInput<'region'>, given: RegionResults) => Promise<unknown>,
  ) {}

  /** What a job about the box needs. */
  async within(box: Box, forView: boolean): Promise<RegionResults> {
    const stage = outputOfWorld(this.evaluation);
    // The ground is sampled in whole blocks, and a tile reads into those around it.
    const padded = padBox(box, stage.kind === 'land' ? BLOCK_CELLS * Math.max(...stage.surface.cellSize) : 0);
    const results: RegionResults = [];
    for (const [index, task] of this.evaluation.regionTasks.entries()) {
      if ((forView && task.buildsOnly) || task.samples(padded) > MOST_SAMPLES) continue;
      results.push(...(await this.gather(index, task.within(padded))));
    }
    return results;
  }

  private gather(task: number, places: readonly unknown[]): Promise<RegionResults> {
    const { regionTasks, options } = this.evaluation;
    return Promise.all(
      places.map(async (place) => {
        const key = regionTasks[task].key(place);
        const result = options.cache.has(key) ? undefined : await this.start(task, place, key);
        return [key, options.cache.remember(key, () => result)];
      }),
    );
  }

  private start(task: number, place: unknown, key: string): Promise<unknown> {
    const { regionTasks, options } = this.evaluation;
    const running =
      this.running.get(key) ??
      this.gather(task, regionTasks[task].needs(place))
        .then((given) => this.compute([task, place], given))
        .then((result) => options.cache.remember(key, () => result))
        .finally(() => this.running.delete(key));
    this.running.set(key, running);
    return running;
  }
}
