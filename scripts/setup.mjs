// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runNode } from './run.mjs';

/**
 * @param {string} file
 * @returns {{ version?: string, packages?: Record<string, { version?: string, optional?: boolean }> }}
 */
function readJson(file) {
  const path = join(ROOT, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

const stale = Object.entries(readJson('package-lock.json').packages ?? {}).some(
  ([path, { version, optional }]) => path !== '' && !optional && readJson(`${path}/package.json`).version !== version,
);
if (stale) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run "npm ci" first, or run this through npm.');
  runNode([npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
await import('./build.mjs');
