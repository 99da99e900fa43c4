// The process in which readers meet their input. It reports each case as it ends, so its death names the culprit.

import { createHash } from 'node:crypto';
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { cpuSeconds } from './cpu-seconds.mjs';
import { watchArrays } from './watch-arrays.mjs';

const [, , readersUrl] = process.argv;
const arrays = watchArrays();
const readers = await import(readersUrl);

/** The CPU seconds and the resident bytes at which the present case is stopped, and the most bytes seen during it. */
const watch = new Float64Array(new SharedArrayBuffer(24)).fill(Infinity, 0, 2);
new Worker(new URL('watchdog.mjs', import.meta.url), { workerData: watch }).unref();

function digestOf(result) {
  const hash = createHash('sha1');
  const text = JSON.stringify(result, function (key, value) {
    if (ArrayBuffer.isView(this[key])) return void hash.update(this[key]);
    return value instanceof Map ? [...value] : value;
  });
  return hash.update(text ?? '').digest('hex');
}

const framesOf = (error) =>
  String(error?.stack ?? error)
    .split('\n')
    .slice(0, 5)
    .join('\n')
    .slice(0, 900);

/** The evaluator gives whatever a node throws the code GENERATION_FAILED, so that code may hide a crash. */
function outcomeOfError(error) {
  let root = error;
  while (root?.name === 'WorldloomError' && root.cause !== undefined) root = root.cause;
  const isCrash = root?.name !== 'WorldloomError' && (root === error || error.code === 'GENERATION_FAILED');
  if (isCrash) return { end: root?.name === 'AssertionError' ? 'unsound' : 'crash', message: framesOf(root) };
  return { end: 'refused', code: error.code, message: error.message };
}

const used = new Set();

async function attempt({ reader, input }) {
  const { read, use } = readers[reader];
  try {
    const result = await read(input);
    const digest = digestOf(result);
    const outcome = { end: 'read', digest, warnings: result?.warnings?.length ?? 0 };
    if (!use || used.has(digest)) return outcome;
    used.add(digest);
    return await use(input, result).then(
      () => outcome,
      (error) => ({ ...outcome, ...outcomeOfError(error) }),
    );
  } catch (error) {
    return outcomeOfError(error);
  }
}

async function measure(each, most) {
  const [started, resident] = [cpuSeconds(), process.memoryUsage.rss()];
  arrays.start(most.bytes);
  watch.set([started + most.seconds, resident + most.bytes, resident]);
  const outcome = await attempt(each);
  const grown = Math.max(watch[2], process.memoryUsage.rss()) - resident;
  watch.fill(Infinity, 0, 2);
  const cost = { seconds: cpuSeconds() - started, bytes: Math.max(arrays.largest, grown) };
  if (cost.bytes <= most.bytes) return { ...outcome, ...cost };
  return { end: 'memory', message: `It took ${cost.bytes} bytes. ${arrays.culprit ?? ''}`, ...cost };
}

process.on('message', async ({ cases, most }) => {
  // With nothing to keep it alive, a promise that is never settled ends the process.
  process.channel.unref();
  for (const each of cases) writeSync(3, `${JSON.stringify(await measure(each, most))}\n`);
  process.channel.ref();
});
