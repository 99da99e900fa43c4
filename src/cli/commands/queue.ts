// `worker`, and `--queue` on other commands. BullMQ and its client are loaded only when one of them is used.

import type { QueueOptions } from '../../queue/index.js';
import { WorldloomError } from '../../values/problem.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { counted } from '../words.js';
import type { SourceFlags } from '../world-flags.js';

interface QueueFlags extends SourceFlags {
  queue?: string;
  wait?: string;
}

interface WorkerFlags extends Pick<SourceFlags, 'workers' | 'plugin'> {
  queue: string;
  lease?: string;
}

function queueOptions(flags: Pick<SourceFlags, 'plugin'>, reporter: Reporter): QueueOptions {
  // Other users of a machine can read a command's arguments, but not its environment.
  const password = process.env.WORLDLOOM_QUEUE_PASSWORD;
  return { password, plugins: flags.plugin, onNotice: (message) => reporter.note(message) };
}

/** Runs a command, with the workers of the queue that its flags name, if they name one. */
export async function onQueue<Flags extends QueueFlags>(
  command: (path: string, flags: Flags, reporter: Reporter) => Promise<Outcome>,
  path: string,
  flags: Flags,
  reporter: Reporter,
): Promise<Outcome> {
  if (flags.queue === undefined) {
    if (flags.wait !== undefined) throw new WorldloomError('USAGE', '--wait goes with --queue.');
    return command(path, flags, reporter);
  }
  const wait = parseNumber('--wait', flags.wait, 'a number of seconds');
  const { connectQueue } = await import('../../queue/build-queue.js');
  const executor = await connectQueue(flags.queue, { ...queueOptions(flags, reporter), wait });
  return command(path, { ...flags, executor }, reporter).finally(() => executor.close());
}

export async function worker(flags: WorkerFlags, reporter: Reporter): Promise<Outcome> {
  const workers = flags.workers === 'auto' ? 'auto' : parseNumber('--workers', flags.workers, 'a whole number');
  const lease = parseNumber('--lease', flags.lease, 'a number of seconds');
  const { serveQueue } = await import('../../queue/serve-queue.js');
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => stop.abort());
  const options = { ...queueOptions(flags, reporter), workers, lease, signal: stop.signal } as const;
  const { jobs } = await serveQueue(flags.queue, options);
  return { text: `Stopped after ${counted(jobs, 'job')}.`, data: { jobs } };
}
