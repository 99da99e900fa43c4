// Loaded with --import into a process under measurement: at exit it writes what it has used to descriptor 3.

import { existsSync, readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const STATUS = '/proc/self/status';

function peakKibibytes(): number {
  // On Linux maxRSS starts at the size of the parent, which has run other jobs. VmHWM starts afresh.
  const peak = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8')) : null;
  return peak ? Number(peak[1]) : process.resourceUsage().maxRSS;
}

function report(): void {
  const { user, system } = process.cpuUsage();
  writeSync(3, JSON.stringify({ mb: (1024 * peakKibibytes()) / 1e6, cpuMs: (user + system) / 1000 }));
}

// Worker threads load this too, and are part of the same process.
if (isMainThread) process.on('exit', report);
