import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './needs.js';

export const PROGRAM = join(ROOT, 'dist/cli/main.js');

/** Runs a program to its end, whatever its exit status. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr, json: () => JSON.parse(stdout) });
    });
  });
}

/** The built command line, run in a folder. */
export const worldloomIn =
  (cwd) =>
  (...args) =>
    run(process.execPath, [PROGRAM, ...args], { cwd });
