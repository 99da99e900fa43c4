// Loaded with --import into a process under measurement: at exit it writes what it has used to descriptor 3.

import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { peakBytes } from './peak-memory.js';

function report(): void {
  const { user, system } = process.cpuUsage();
  writeSync(3, JSON.stringify({ mb: peakBytes() / 1e6, cpuMs: (user + system) / 1000 }));
}

// Worker threads load this too, and are part of the same process.
if (isMainThread) process.on('exit', report);
