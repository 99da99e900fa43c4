// Ends the runner when a case passes its CPU time or its memory, and says where it was. A busy machine costs no CPU time.

import { writeSync } from 'node:fs';
import { Session } from 'node:inspector';
import { workerData as watch } from 'node:worker_threads';
import { cpuSeconds } from './cpu-seconds.mjs';

const SECONDS_TO_PAUSE = 3;

function stop(end) {
  clearInterval(timer);
  const finish = (message) => {
    writeSync(3, `${JSON.stringify({ end, message, fatal: true })}\n`);
    process.kill(process.pid, 'SIGKILL');
  };
  const session = new Session();
  const files = new Map();
  session.connectToMainThread();
  session.on('Debugger.scriptParsed', ({ params }) => files.set(params.scriptId, params.url));
  session.on('Debugger.paused', ({ params }) => {
    const frameOf = ({ functionName, location }) =>
      `at ${functionName} (${files.get(location.scriptId)}:${location.lineNumber + 1})`;
    finish(params.callFrames.slice(0, 8).map(frameOf).join('\n'));
  });
  session.post('Debugger.enable');
  session.post('Debugger.pause');
  const deadline = cpuSeconds() + SECONDS_TO_PAUSE;
  setInterval(() => cpuSeconds() > deadline && finish('It was in native code or a regular expression.'), 100);
  // A process that has gone idle cannot be paused.
  setTimeout(() => finish('It has ended since.'), 60_000);
}

const timer = setInterval(() => {
  const resident = process.memoryUsage.rss();
  watch[2] = Math.max(watch[2], resident);
  if (cpuSeconds() > watch[0]) stop('hang');
  else if (resident > watch[1]) stop('memory');
}, 40);
