// What a worker does with a seed: all that a command would, but for the writing.

import { dirname, join } from 'node:path';
import { judgeWorld, passes } from '../check/verdict.js';
import { paramValues } from '../graph/declarations.js';
import type { WorldDocument } from '../graph/define-world.js';
import { errorFrom } from '../graph/source.js';
import type { Seed } from '../math/hash.js';
import type { Box } from '../values/box.js';
import { joinBytes } from '../values/bytes.js';
import { distinctProblems, isBadInput, type Problem, problemOf, WorldloomError } from '../values/problem.js';
import { type BuildOptions, buildWorld } from '../world/build.js';
import { type ReadFile, readFile } from '../world/file-access.js';
import { Generation } from '../world/generation.js';
import type { DecodedFiles } from '../world/load-files.js';
import { type LoadOptions, loadWorld } from '../world/load-world.js';
import type { World } from '../world/world.js';
import { digestOf, sha256 } from './digests.js';
import { fileOfSeed } from './outputs.js';
import { emptyResult, type SeedOutcome, type SeedResult } from './seed-result.js';

/** All but the seed that decides a result. Plain data. */
export interface BatchJob {
  source: string | WorldDocument;
  load: LoadOptions;
  part: { window?: Box; tileSize?: number };
  output?: string;
  build: BuildOptions;
  check: boolean;
  maxFaults?: number;
  strict: boolean;
  /** On a queue's worker, all that may be read, in place of the disk. */
  files?: readonly GivenFile[];
}

/** What came of reading a file on another machine. */
export interface GivenFile {
  location: string;
  bytes?: Uint8Array;
  problem?: Problem;
}

export interface SeedOrder {
  seed: Seed;
  /** As the option of `buildWorld`. */
  paths?: ReadonlyMap<string, string>;
}

/** If these too fail to load in the same words, the seed is not the cause. */
export const OTHER_SEEDS = [
  'another',
  'yet another',
  'a third',
  'a fourth',
  'a fifth',
  'a sixth',
  'a seventh',
  'an eighth',
];
/** Errors of a build that come from asking a world for what it cannot be. */
const ON_EVERY_SEED = ['USAGE', 'WRONG_INPUT'];

async function contentOf({ bytes, problem }: GivenFile): Promise<Uint8Array> {
  if (problem) throw errorFrom(problem);
  return bytes as Uint8Array;
}

export class SeedRunner {
  private readonly bytes = new Map<string, Promise<Uint8Array>>();
  /** Of all that this worker has read, which covers all that any of its seeds has used. */
  private readonly hashes = new Map<string, string | undefined>();
  private readonly decoded: DecodedFiles = new Map();
  private lacksFiles = false;

  constructor(private readonly job: BatchJob) {}

  private readonly read: ReadFile = async (file) => {
    const given = this.job.files?.find(({ location }) => location === file);
    if (this.job.files && !given) {
      this.lacksFiles = true;
      throw new WorldloomError('FILE_NOT_FOUND', `${file} was not sent to this worker.`);
    }
    if (!this.bytes.has(file)) {
      this.hashes.set(file, undefined);
      const reading = (given ? contentOf(given) : readFile(file)).then((bytes) => {
        this.hashes.set(file, sha256([bytes]));
        return bytes;
      });
      this.bytes.set(file, reading);
    }
    return this.bytes.get(file) as Promise<Uint8Array>;
  };

  private async load(seed: Seed): Promise<World> {
    const { source, load, part } = this.job;
    const world = await loadWorld(source, { ...load, seed, readFile: this.read, decoded: this.decoded });
    // It refuses a window or a tile size that this world cannot have.
    return new Generation(world, part).world;
  }

  private async failsOnOtherSeeds({ message }: Problem): Promise<boolean> {
    for (const seed of OTHER_SEEDS) {
      const error = await this.load(seed).then(() => undefined, problemOf);
      if (error?.message !== message) return false;
    }
    return true;
  }

  private async make(
    world: World,
    { paths }: SeedOrder,
    result: SeedResult,
    lap: (name: string) => void,
  ): Promise<Uint8Array[]> {
    const { part, output, build, check, maxFaults, strict } = this.job;
    if (world.params.length > 0) result.params = paramValues(world.params);
    const file = output && fileOfSeed(output, result.seed);
    const built = file ? await buildWorld(world, { ...part, ...build, file, paths }) : undefined;
    if (built) lap('generateMs');
    const { warnings, counts, bounds, verdict } = await judgeWorld(world, { ...part, check, maxFaults });
    lap('checkMs');
    Object.assign(result, verdict, {
      ok: passes(verdict),
      warnings: distinctProblems([...(built?.warnings ?? []), ...warnings]),
      counts: built?.counts ?? counts,
      bounds: built?.bounds ?? bounds,
      ...(built?.heightmap && { heightmap: built.heightmap }),
      ...(built?.vox && { vox: built.vox }),
    });
    if (strict && (result.warnings.length > 0 || !result.ok))
      throw new WorldloomError('STRICT', '--strict is set and this seed is not clean, so nothing was written for it.');
    if (!file || !built) return [];
    const further = built.files ?? [];
    result.output = digestOf(file, built.chunks);
    if (further.length > 0)
      result.files = further.map(({ name, chunks }) => digestOf(join(dirname(file), name), chunks));
    return [built, ...further].map(({ chunks }) => joinBytes(chunks));
  }

  /** It never rejects: an error is part of the result. */
  async run(order: SeedOrder): Promise<SeedOutcome> {
    const { seed } = order;
    const result = emptyResult(seed);
    const outcome: SeedOutcome = { result, contents: [] };
    const started = performance.now();
    let last = started;
    const lap = (name: string): void => {
      result.timings[name] = Math.round(performance.now() - last);
      last = performance.now();
    };
    let world: World | undefined;
    try {
      world = await this.load(seed);
      lap('loadMs');
      // A world may load without a file, but not as it would with it.
      if (!this.lacksFiles) outcome.contents = await this.make(world, order, result, lap);
    } catch (thrown) {
      const error = problemOf(thrown);
      Object.assign(result, { ok: false, errors: [error] });
      outcome.fatal = world
        ? ON_EVERY_SEED.includes(error.code)
        : isBadInput(error.code) && (await this.failsOnOtherSeeds(error));
    }
    result.inputs = [...this.hashes.keys()].sort().map((file) => ({ file, sha256: this.hashes.get(file) }));
    result.timings.totalMs = Math.round(performance.now() - started);
    if (!this.lacksFiles) return outcome;
    this.lacksFiles = false;
    this.decoded.clear();
    const error = { code: 'QUEUE_FAILED', message: 'The worker lacked a file that this seed reads.' };
    return { result: emptyResult(seed, [error]), contents: [], lacksFiles: true };
  }
}
