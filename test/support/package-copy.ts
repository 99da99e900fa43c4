import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './needs.js';

const SHIPPED = /^(?!studio.site)(.*\b(index|worker|main|chunk)\.js|schema\.json)$/;

/** Copies the library's scripts as an install has them, which is a tenth of dist/, and any `more` of its files. */
export function copyPackage(target, more = []) {
  const shipped = readdirSync(join(ROOT, 'dist'), { recursive: true }).filter((file) => SHIPPED.test(file));
  for (const file of ['package.json', ...[...shipped, ...more].map((name) => join('dist', name))]) {
    mkdirSync(dirname(join(target, file)), { recursive: true });
    copyFileSync(join(ROOT, file), join(target, file));
  }
}
