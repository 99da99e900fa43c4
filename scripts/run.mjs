// Runs Node programs the same way on every platform, with no shell.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs Node in the project's folder, and ends this process too if it fails. What it prints goes to standard error,
 * which leaves standard output to the command that a user asked for.
 * @param {string[]} args
 * @param {{ capture?: boolean }} [options] With `capture`, its standard output is returned instead.
 * @returns {string}
 */
export function runNode(args, options = {}) {
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', options.capture ? 'pipe' : 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
  return stdout ?? '';
}

/**
 * Runs a command of an installed package.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
export function runTool(packageName, command, args) {
  const folder = join(ROOT, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  runNode([join(folder, bin[command]), ...args]);
}
