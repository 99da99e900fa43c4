// A batch's side of the queue. Workers are sent the files that a seed reads, and cannot ask for any other.

import { basename, dirname, join } from 'node:path';
import { fileOfSeed } from '../batch/outputs.js';
import { emptyResult, type SeedMaker, type SeedOutcome } from '../batch/seed-result.js';
import { type BatchJob, type GivenFile, OTHER_SEEDS } from '../batch/seed-runner.js';
import type { Seed } from '../math/hash.js';
import { problemOf, WorldloomError } from '../values/problem.js';
import { cancelled } from '../workers/jobs.js';
import { type ReadFile, readFile } from '../world/file-access.js';
import type { DecodedFiles } from '../world/load-files.js';
import { loadWorld } from '../world/load-world.js';
import { pathFrom } from '../world/path-from.js';
import { DeadlyJob, type Dispatcher } from './dispatcher.js';

export class QueuedSeeds implements SeedMaker {
  /** Each is read once, so that all seeds see the same. */
  private readonly reads = new Map<string, Promise<Uint8Array>>();
  private readonly files: GivenFile[] = [];
  private readonly decoded: DecodedFiles = new Map();
  private readonly stop = new AbortController();
  private readonly remote: BatchJob;
  private first?: Promise<unknown>;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly job: BatchJob,
  ) {
    this.remote = { ...job, load: { ...job.load, plugins: [] } };
  }

  /** Most documents read the same files on every seed, so only the first is loaded here, and any that reads more. */
  async run(seed: Seed): Promise<SeedOutcome> {
    this.first ??= this.findFiles(seed);
    await this.first;
    let outcome = await this.send(seed);
    if (outcome.lacksFiles) {
      const loads = await this.findFiles(seed);
      // A worker tries these to see whether the fault is the seed's.
      for (const other of loads ? [] : OTHER_SEEDS) await this.findFiles(other);
      outcome = await this.send(seed);
    }
    return this.withOwnPaths(seed, outcome);
  }

  async close(signal?: AbortSignal): Promise<void> {
    this.stop.abort(signal?.reason);
  }

  private readonly read: ReadFile = (location) => {
    const reading = this.reads.get(location) ?? readFile(location);
    if (!this.reads.has(location))
      reading.then(
        (bytes) => this.files.push({ location, bytes }),
        (thrown: unknown) => this.files.push({ location, problem: problemOf(thrown) }),
      );
    this.reads.set(location, reading);
    return reading;
  };

  /** Gives whether the seed loads. If it does not, a worker meets the same error and reports it. */
  private async findFiles(seed: Seed): Promise<boolean> {
    if (this.stop.signal.aborted) throw cancelled(this.stop.signal);
    const { source, load } = this.job;
    const loading = loadWorld(source, { ...load, seed, readFile: this.read, decoded: this.decoded });
    const loads = await loading.then(Boolean, () => false);
    await Promise.allSettled(this.reads.values());
    return loads;
  }

  private async send(seed: Seed): Promise<SeedOutcome> {
    const { output, build } = this.job;
    const files = [...this.files];
    // A Tiled map names its tilesets by their paths on this machine.
    const paths =
      output && build.format?.startsWith('tm')
        ? new Map(files.map(({ location }) => [location, pathFrom(fileOfSeed(output, seed), location)]))
        : undefined;
    try {
      const { result } = await this.dispatcher.run(
        { kind: 'seed', call: { seed, paths }, inputs: { batch: [this.remote], files } },
        { signal: AbortSignal.any([this.stop.signal]) },
      );
      return result as SeedOutcome;
    } catch (thrown) {
      if (thrown instanceof DeadlyJob) return { result: emptyResult(seed, [thrown.toJSON()]), contents: [] };
      throw thrown;
    }
  }

  /** Where files are written is decided here, whatever a worker says. */
  private withOwnPaths(seed: Seed, outcome: SeedOutcome): SeedOutcome {
    const { result } = outcome;
    if (!result.output && !result.files) return outcome;
    if (!result.output || this.job.output === undefined)
      throw new WorldloomError('QUEUE_FAILED', 'A worker sent files that the batch did not ask for.');
    result.output.file = fileOfSeed(this.job.output, seed);
    for (const further of result.files ?? [])
      further.file = join(dirname(result.output.file), basename(further.file.replaceAll('\\', '/')));
    return outcome;
  }
}
