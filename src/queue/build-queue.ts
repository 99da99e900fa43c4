import type { SeedMaker, SeedQueue } from '../batch/seed-result.js';
import type { BatchJob } from '../batch/seed-runner.js';
import type { Asset } from '../values/asset.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { Executor, type PooledWorld } from '../workers/executor.js';
import type { JobInput, JobName, JobOptions, JobResult } from '../workers/jobs.js';
import type { RegionResults } from '../workers/shared-regions.js';
import { checkOption } from '../world/check-options.js';
import { Dispatcher } from './dispatcher.js';
import { differenceOf, type Edition, editionOf, pluginsOf, queueOf } from './edition.js';
import { newMember } from './members.js';
import { QueuedSeeds } from './queued-seeds.js';
import { Roster } from './roster.js';
import { Server } from './server.js';
import { packJob, unpackResult } from './world-jobs.js';

/** What both ends of a queue take. */
export interface QueueOptions {
  /** For an address that has none. */
  password?: string;
  /** Paths or URLs of modules that export custom node types. A build and its workers must have the same. */
  plugins?: readonly (string | URL)[];
  /** Told, in a sentence, of what a person would want to know: waiting, refusals and lost connections. */
  onNotice?: (message: string) => void;
}

/** Options of `connectQueue`. */
export interface BuildQueueOptions extends QueueOptions {
  /** Seconds that jobs wait while there is no worker, or the server does not answer, before they fail. Default 60. */
  wait?: number;
}

/** Past this many, more jobs in hand keep no more workers busy. */
const MOST_SPARE_JOBS = 256;

/** Workers on any number of machines. Give it as `workers` to a build, a check or a batch. See `connectQueue`. */
export class BuildQueue extends Executor implements SeedQueue {
  /** By plan, which edited versions of a world share. */
  private readonly assets = new WeakMap<object, Map<string, Asset>>();
  private readonly checked = new WeakSet<object>();

  /** @internal */
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly roster: Roster,
    private readonly edition: Edition,
  ) {
    super();
  }

  /** The threads of the workers that serve it now, or 1 while there are none. */
  get size(): number {
    return Math.max(this.roster.threads, 1);
  }

  /** @internal */
  override get ahead(): number {
    return Math.min(super.ahead, this.size + MOST_SPARE_JOBS);
  }

  /** @internal */
  async enqueue<Name extends JobName>(
    world: PooledWorld,
    name: Name,
    input: JobInput<Name>,
    regions: RegionResults | Promise<RegionResults>,
    options: JobOptions,
  ): Promise<JobResult<Name>> {
    const given = await regions;
    this.admit(world.plugins);
    const product = await this.dispatcher.run(packJob(world, name, input, given), options);
    const { plan } = world.evaluation;
    const assets = this.assets.get(plan) ?? new Map<string, Asset>();
    this.assets.set(plan, assets);
    return unpackResult(name, product, assets) as JobResult<Name>;
  }

  /** @internal */
  seedMaker(job: BatchJob): SeedMaker {
    this.admit(job.load.plugins ?? []);
    return new QueuedSeeds(this.dispatcher, job);
  }

  /** Cancels the work that is under way, and takes its data out of the server. Until then, Node keeps running. */
  close(): Promise<void> {
    this.closed = true;
    return this.dispatcher.close();
  }

  private admit(plugins: readonly (string | URL)[]): void {
    if (this.closed) throw new WorldloomError('USAGE', 'This queue has been closed.');
    if (this.checked.has(plugins)) return;
    const wanted = { ...this.edition, plugins: pluginsOf(plugins) };
    if (queueOf(wanted) !== queueOf(this.edition)) {
      const message = `The world ${differenceOf(wanted, this.edition)}. Give connectQueue the plugins of the world.`;
      throw new WorldloomError('USAGE', message);
    }
    this.checked.add(plugins);
  }
}

/**
 * Connects to a Valkey or Redis server that `worldloom worker` or `serveQueue` serves. The bytes are those of a local
 * build. For Node only.
 *
 * @example
 * const queue = await connectQueue('redis://queue.example:6379');
 * await buildTileset(world, diskFolder('tiles'), { workers: queue }).finally(() => queue.close());
 */
export async function connectQueue(url: string | URL, options: BuildQueueOptions = {}): Promise<BuildQueue> {
  checkKeys(options, 'password plugins onNotice wait');
  const { password, plugins = [], wait = 60, onNotice: tell = (): void => {} } = options;
  checkOption('wait', wait, typeof wait === 'number' && wait >= 1, 'a number of seconds from 1');
  const self = newMember('build', editionOf(plugins));
  const server = await Server.open(url, password);
  try {
    const roster = new Roster(server, self, { wait, tell });
    const [inbox] = await Promise.all([server.another(), roster.call()]);
    return new BuildQueue(new Dispatcher(server, inbox, self, roster), roster, self.edition);
  } catch (thrown) {
    await server.close();
    throw server.error('cannot be used', thrown);
  }
}
