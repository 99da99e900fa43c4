// Times whole processes.

import { ok } from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { timed } from './job.js';

export const ROOT = fileURLToPath(new URL('.', import.meta.resolve('worldloom/package.json')));
export const COMMAND = join(ROOT, 'dist/cli/main.js');
const REPORT_COST = new URL('./report-cost.js', import.meta.url).href;

export interface Cost {
  readonly ms: number;
  /** The most memory that it held. */
  readonly mb: number;
  /** Processor time on all of its threads, V8's compiler and collector among them. */
  readonly cpuMs: number;
}

/** Runs Node with a script and its arguments. `who` names it if it fails. */
export function runProcess(who: string, args: readonly string[], env = process.env): Cost {
  const { output: run, ms } = timed(() =>
    spawnSync(process.execPath, ['--import', REPORT_COST, ...args], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      env,
    }),
  );
  ok(run.status === 0, `${who} failed: ${run.error?.message ?? run.signal ?? run.stderr}`);
  ok(run.output[3], `${who} did not report what it used.`);
  return { ms, ...JSON.parse(run.output[3]) };
}
