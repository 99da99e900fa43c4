import { Worker } from 'bullmq';
import { workersOf } from '../batch/options.js';
import { createRegistry, importPlugins } from '../nodes/registry.js';
import { checkKeys } from '../values/check-keys.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { checkOption } from '../world/check-options.js';
import { pluginUrl } from '../world/load-world.js';
import type { QueueOptions } from './build-queue.js';
import { differenceOf, editionOf, queueOf } from './edition.js';
import { JobDesk } from './job-desk.js';
import { attend, leave, type Member, newMember, renewQueue } from './members.js';
import { type Order, PREFIX } from './protocol.js';
import { repeat } from './repeat.js';
import { Server } from './server.js';

/** Options of `serveQueue`. */
export interface ServeQueueOptions extends QueueOptions {
  /** How many jobs to run at once. Default: one for each core, as far as memory allows. */
  workers?: number | 'auto';
  /** Seconds that it may be silent before its jobs go to other workers. Default 10. */
  lease?: number;
  /** Stops it. Jobs that are under way go back to the queue at once. */
  signal?: AbortSignal;
}

const [LEAST_LEASE, LONGEST_LEASE] = [1, 3600];
const LONGEST_BEAT_MS = 2000;
/** BullMQ's words for a job that is no longer this worker's. */
const LAPSED = /could not renew lock|Missing (key|lock) for job|Lock mismatch/;
const LOST_HOLD = 'Lost hold of a job, which goes to another worker. If that happens often, raise --lease.';

/** Says once of each build whether it is served. */
function greeter(self: Member, tell: (message: string) => void): (members: Member[]) => void {
  let known = new Set<string>();
  return (members) => {
    const builds = members.filter(({ role }) => role === 'build');
    for (const { id, name, queue, edition } of builds) {
      if (known.has(id)) continue;
      if (queue === self.queue) tell(`Serving the build on ${name}.`);
      else tell(`Refusing the build on ${name}, which ${differenceOf(edition, self.edition)}.`);
    }
    known = new Set(builds.map(({ id }) => id));
  };
}

/**
 * Runs the jobs of builds that have the same code and plugins, until the signal aborts. It reads none of their files.
 * It fails if the server cannot be reached at the start, and outlasts any later outage. For Node only.
 *
 * @example
 * const { jobs } = await serveQueue('redis://queue.example:6379', { workers: 8, signal });
 */
export async function serveQueue(url: string | URL, options: ServeQueueOptions = {}): Promise<{ jobs: number }> {
  checkKeys(options, 'password plugins onNotice workers lease signal');
  const { lease = 10, signal, onNotice: tell = (): void => {} } = options;
  const valid = typeof lease === 'number' && lease >= LEAST_LEASE && lease <= LONGEST_LEASE;
  checkOption('lease', lease, valid, `from ${LEAST_LEASE} to ${LONGEST_LEASE} seconds`);
  const leaseMs = Math.round(1000 * lease);
  const beatMs = Math.min(Math.round(leaseMs / 4), LONGEST_BEAT_MS);
  const plugins = (options.plugins ?? []).map(pluginUrl);
  createRegistry(await importPlugins(plugins));
  const self = newMember('worker', editionOf(plugins), workersOf(options.workers));
  const server = await Server.open(url, options.password);
  const { redis } = server;

  const outdated = new AbortController();
  // Threads load their code as they need it, so after an update they would run what the queue's name does not say.
  const desk = new JobDesk(server, self, plugins, () => queueOf(editionOf(plugins)) === self.queue || outdated.abort());
  const greet = greeter(self, tell);
  const beat = async (): Promise<void> => {
    const { builds } = desk;
    const members = await attend(redis, self, leaseMs);
    for (const build of builds) if (!members.some(({ id }) => id === build)) desk.dismiss(build);
    greet(members);
  };
  const worker = new Worker<Order>(self.queue, (job) => desk.take(job), {
    connection: redis,
    prefix: PREFIX,
    autorun: false,
    concurrency: self.threads,
    lockDuration: leaseMs,
    // Each check for stalled jobs bars those of all other workers for this long, whatever their leases.
    stalledInterval: beatMs,
    // The desk counts stalls itself, to tell the build.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: 1000,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  let last = '';
  const complain = (thrown: unknown): void => {
    const message = LAPSED.test(messageOf(thrown)) ? LOST_HOLD : server.error('has a fault', thrown).message;
    if (message !== last && redis.status === 'ready') tell(message);
    last = message;
  };
  worker.on('error', complain).on('stalled', () => tell('Taking back a job from a worker that fell silent.'));

  const stopped = AbortSignal.any([outdated.signal, ...(signal ? [signal] : [])]);
  stopped.addEventListener('abort', () => void desk.close());
  try {
    await Promise.all([worker.waitUntilReady(), attend(redis, self, leaseMs)]);
    tell(`Serving ${server.name} on ${self.threads} thread${self.threads === 1 ? '' : 's'}.`);
    server.watch(tell);
    worker.run().catch(complain);
    await repeat(() => beat().catch(complain), beatMs, stopped);
  } catch (thrown) {
    throw server.error('cannot be used', thrown);
  } finally {
    const closing = worker.close(redis.status !== 'ready');
    await desk.close();
    await server.close(async () => {
      await leave(redis, self);
      await closing;
      await renewQueue(redis, self.queue);
    });
  }
  if (!outdated.signal.aborted) return { jobs: desk.done };
  const message = 'Worldloom or a plugin has changed on disk since this worker started. Start it again.';
  throw new WorldloomError('QUEUE_FAILED', message);
}
