// What the sweeps share: their seeds, and loading the tests' modules that make their worlds.
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { ROOT } from './run.mjs';

/**
 * The seeds on the command line, each a number or a range such as 1..20.
 *
 * @param {string} command
 * @param {string} usual The range if none is given.
 * @returns {number[]}
 */
export function seedsAsked(command, usual) {
  return (process.argv.length > 2 ? process.argv.slice(2) : [usual]).flatMap((text) => {
    const [, first, last = first] = /^(\d{1,6})(?:\.\.(\d{1,6}))?$/.exec(text) ?? [];
    if (!(Number(first) <= Number(last))) {
      console.error(`"${text}" is no seed and no range. Usage: npm run ${command} -- [SEED | FIRST..LAST]...`);
      process.exit(2);
    }
    return Array.from({ length: Number(last) - Number(first) + 1 }, (_, at) => Number(first) + at);
  });
}

/**
 * @param {string} path From the project's root.
 * @returns {Promise<any>}
 */
export async function importTestModule(path) {
  const { module } = await runnerImport(join(ROOT, path), {
    root: ROOT,
    // Node loads the build itself, which is several times faster than through Vite.
    plugins: [
      {
        name: 'own-build',
        enforce: 'pre',
        resolveId: (id) => (/^worldloom(\/|$)/.test(id) ? { id: import.meta.resolve(id), external: true } : undefined),
      },
    ],
  });
  return module;
}
