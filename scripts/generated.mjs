import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/**
 * Writes a generated module, if it would change. It is renamed into place, since a test or a bundler may be reading it.
 * @param {string} target
 * @param {string} text
 * @returns {void}
 */
export function writeGenerated(target, text) {
  if (existsSync(target) && readFileSync(target, 'utf8') === text) return;
  const partial = `${target}.${process.pid}.tmp`;
  writeFileSync(partial, text);
  renameSync(partial, target);
}
