// Loaded with --import into a process under measurement: at exit it writes its peak resident bytes to descriptor 3.

import { existsSync, readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const STATUS = '/proc/self/status';

function peakKibibytes(): number {
  // On Linux maxRSS starts at the size of the parent, which has run other jobs. VmHWM starts afresh.
  const peak = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8')) : null;
  return peak ? Number(peak[1]) : process.resourceUsage().maxRSS;
}

// Worker threads load this too, and their memory is part of the same process.
if (isMainThread) process.on('exit', () => writeSync(3, String(1024 * peakKibibytes())));
