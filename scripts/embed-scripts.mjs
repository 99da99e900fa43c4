// Embeds the engines' import scripts in one module that git ignores, so that an export needs no file access.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeGenerated } from './generated.mjs';
import { ROOT } from './run.mjs';

const SOURCE = join(ROOT, 'src/engines/scripts');
const TARGET = join(ROOT, 'src/engines/scripts.embedded.ts');

/** Writes the module if it is missing or stale. */
export function embedScripts() {
  /** @type {Record<string, Record<string, string>>} */
  const scripts = {};
  const paths = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  for (const path of paths.sort()) {
    if (/(^|\/)(\.|__pycache__)/.test(path) || !statSync(join(SOURCE, path)).isFile()) continue;
    const [engine, ...name] = path.split('/');
    scripts[engine] ??= {};
    scripts[engine][name.join('/')] = readFileSync(join(SOURCE, path), 'utf8').replaceAll('\r\n', '\n');
  }
  const text = `export const SCRIPTS: Record<string, Record<string, string>> = ${JSON.stringify(scripts, undefined, 2)};\n`;
  writeGenerated(TARGET, text);
}
