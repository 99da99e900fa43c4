import type { OnceRecord } from '../graph/once.js';
import { errorFrom } from '../graph/source.js';
import type { Asset } from '../values/asset.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { Executor, type PooledWorld } from './executor.js';
import { cancelled, type JobInput, type JobName, type JobOptions, type JobResult } from './jobs.js';
import { describeWorld, givesAssets, type Reply, type Request, unpackAssets, type WithAssets } from './messages.js';
import { countCores, startThread, type Thread } from './platform.js';
import type { RegionResults } from './shared-regions.js';
import { addWork, type MeasuredWork } from './work-meter.js';

/** Options of `WorkerPool`. */
export interface WorkerPoolOptions {
  /** The most workers to start; they start as they are needed. Default: one per core. */
  size?: number;
  /** In a browser, makes a worker whose script calls `serveWorker`. Default: the package's own. */
  spawn?: () => Worker;
  /**
   * For an editor. All workers start at once and tell one another whatever they compute, so that no edit repeats work
   * that any of them has done, and `world.workIn(pool)` says what each node has cost. Default false.
   */
  interactive?: boolean;
}

interface Task extends JobOptions {
  world: PooledWorld;
  name: JobName;
  input: unknown;
  regions: RegionResults;
  resolve(result: never): void;
  reject(error: WorldloomError): void;
}

interface Member {
  thread: Thread<Request, Reply>;
  task?: Task;
  world?: PooledWorld;
  /** How many of its world's once-only results it has. They are settled in order. */
  onceKnown: number;
  /** The keys of the regions that it has been given lately. */
  regionsKnown: Set<string>;
}

export const MAX_WORKERS = 256;
/** After this many, a worker's cache may have dropped the first, so they are sent again. */
const REGIONS_KNOWN = 256;

/**
 * Worker threads, in Node or a browser, that any number of builds and worlds can share. Each keeps its cache from one
 * world to the next. Idle workers do not keep a Node process running.
 *
 * @example
 * const pool = new WorkerPool({ size: 4 });
 * const { chunks } = await buildWorld(world, { format: 'glb', workers: pool, signal, onProgress });
 * await pool.close();
 */
export class WorkerPool extends Executor {
  readonly size: number;
  private readonly spawn?: () => Worker;
  private readonly interactive: boolean;
  /** By the options of a load, which all of its evaluations share. */
  private readonly work = new WeakMap<object, Map<string, MeasuredWork>>();
  private readonly members = new Set<Member>();
  private readonly queue = new Set<Task>();
  /** By plan, which edited versions of a world share. */
  private readonly assets = new WeakMap<object, Map<string, Asset>>();
  private readonly channel = `worldloom ${crypto.getRandomValues(new Uint32Array(4))}`;

  constructor(options: WorkerPoolOptions = {}) {
    super();
    checkKeys(options, 'size spawn interactive');
    this.size = options.size ?? Math.min(countCores(), MAX_WORKERS);
    this.spawn = options.spawn;
    this.interactive = options.interactive ?? false;
    if (!Number.isInteger(this.size) || this.size < 1 || this.size > MAX_WORKERS) {
      throw new WorldloomError('INVALID_VALUE', `A pool has from 1 to ${MAX_WORKERS} workers; found ${options.size}.`);
    }
  }

  /** @internal */
  workOn(world: PooledWorld): ReadonlyMap<string, Readonly<MeasuredWork>> {
    return new Map(this.work.get(world.evaluation.options));
  }

  /** @internal */
  enqueue<Name extends JobName>(
    world: PooledWorld,
    name: Name,
    input: JobInput<Name>,
    regions: RegionResults | Promise<RegionResults>,
    options: JobOptions,
  ): Promise<JobResult<Name>> {
    const { signal } = options;
    if (this.closed) return Promise.reject(new WorldloomError('USAGE', 'This pool has been closed.'));
    if (signal?.aborted) return Promise.reject(cancelled(signal));
    let abort = (): void => {};
    const result = new Promise<JobResult<Name>>((resolve, reject) => {
      const task: Task = { ...options, world, name, input, regions: [], resolve, reject };
      abort = () => {
        this.queue.delete(task);
        for (const member of this.members) if (member.task === task) member.thread.post({ type: 'cancel' });
        reject(cancelled(signal));
      };
      signal?.addEventListener('abort', abort);
      const submit = (ready: RegionResults): void => {
        task.regions = ready;
        if (this.closed) reject(cancelled());
        else if (!signal?.aborted) this.queue.add(task);
        this.dispatch();
      };
      if (Array.isArray(regions)) submit(regions);
      else regions.then(submit, reject);
    });
    return result.finally(() => signal?.removeEventListener('abort', abort));
  }

  /** One like its own, which the caller must stop. @internal */
  startThread(): Thread<Request, Reply> {
    return startThread(this.spawn);
  }

  /** Stops the workers. Work that is under way is cancelled. */
  async close(): Promise<void> {
    this.closed = true;
    const members = [...this.members];
    for (const task of [...this.queue, ...members.map((member) => member.task)]) task?.reject(cancelled());
    // A late reply would mark its thread idle, and Node would then exit without waiting for it to stop.
    for (const member of members) member.task = undefined;
    this.queue.clear();
    this.members.clear();
    await Promise.all(members.map((member) => member.thread.stop()));
  }

  private dispatch(): void {
    // One that started later would not have heard what the others had found.
    while (this.interactive && this.queue.size > 0 && this.members.size < this.size) this.hire().thread.setBusy(false);
    for (const task of this.queue) {
      const member =
        [...this.members].find((each) => !each.task) ?? (this.members.size < this.size ? this.hire() : undefined);
      if (!member) return;
      this.queue.delete(task);
      const { evaluation } = task.world;
      const kept = evaluation.editsSharedWith(member.world?.evaluation);
      const world = kept === undefined ? describeWorld(task.world, member.world) : undefined;
      const same = evaluation === member.world?.evaluation;
      const edits = same ? undefined : { kept: kept ?? 0, more: evaluation.edits.slice(kept) };
      if (world) member.onceKnown = 0;
      const once: [number, OnceRecord][] = [];
      const tasks = evaluation.onceTasks;
      for (let record = tasks[member.onceKnown]?.record; record; record = tasks[member.onceKnown]?.record)
        once.push([member.onceKnown++, record]);
      if (member.regionsKnown.size > REGIONS_KNOWN) member.regionsKnown.clear();
      const regions = task.regions.filter(([key]) => !member.regionsKnown.has(key));
      for (const [key] of regions) member.regionsKnown.add(key);
      member.world = task.world;
      member.task = task;
      member.thread.setBusy(true);
      member.thread.post({ type: 'job', name: task.name, input: task.input, world, edits, once, regions });
    }
  }

  private hire(): Member {
    const member: Member = { thread: this.startThread(), onceKnown: 0, regionsKnown: new Set() };
    this.members.add(member);
    const { size, channel, interactive } = this;
    if (size > 1 || interactive)
      member.thread.post({ type: 'join', channel: size > 1 ? channel : undefined, interactive });
    member.thread.listen((reply) => this.receive(member, reply));
    member.thread.onCrash((reason) => {
      if (!this.members.delete(member)) return;
      member.task?.reject(new WorldloomError('GENERATION_FAILED', `A worker stopped: ${reason}.`));
      void member.thread.stop();
      this.dispatch();
    });
    return member;
  }

  private receive(member: Member, reply: Reply): void {
    const { task } = member;
    if (!task) return;
    if (reply.type === 'progress') {
      if (!task.signal?.aborted) task.onProgress?.(reply.fraction);
      return;
    }
    if (reply.work) {
      const { options } = task.world.evaluation;
      const sums = this.work.get(options) ?? new Map<string, MeasuredWork>();
      this.work.set(options, sums);
      addWork(sums, reply.work);
    }
    member.task = undefined;
    member.thread.setBusy(false);
    this.dispatch();
    if (reply.type === 'failed') {
      task.reject(errorFrom(reply.problem, reply.stack));
    } else if (givesAssets(task.name)) {
      // Also for a cancelled task: the worker will not send these assets again.
      const { plan } = task.world.evaluation;
      const assets = this.assets.get(plan) ?? new Map<string, Asset>();
      this.assets.set(plan, assets);
      task.resolve(unpackAssets(reply.result as WithAssets, assets) as never);
    } else {
      task.resolve(reply.result as never);
    }
  }
}
