// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runNode } from './run.mjs';

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  const path = join(ROOT, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

const installed = packagesIn('node_modules/.package-lock.json');
const stale = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);
if (stale) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run "npm ci" first, or run this through npm.');
  runNode([npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
await import('./build.mjs');
