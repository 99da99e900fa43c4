import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SHARED = join(ROOT, '..', 'shared');

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export const CHROMIUM = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

const NEEDS = {
  shared: { met: existsSync(join(SHARED, 'data')), remedy: 'put the shared data folder at ../shared' },
  chromium: { met: CHROMIUM, remedy: 'install Chromium (apt install chromium) or set CHROMIUM' },
  blender: { met: findProgram('blender'), remedy: 'install Blender (apt install blender python3-numpy)' },
  gdal: { met: findProgram('gdal_translate'), remedy: 'install GDAL (apt install gdal-bin)' },
  git: { met: findProgram('git') && existsSync(join(ROOT, '.git')), remedy: 'install git and run in a clone' },
};

/**
 * Like `test`, for a test that needs a program or the shared data. Without it the test is skipped by name, with the
 * remedy; with WORLDLOOM_NO_SKIPS set it fails instead.
 */
export function testWith(...needs) {
  const remedies = needs.filter((need) => !NEEDS[need].met).map((need) => NEEDS[need].remedy);
  return (name, body, timeout?) => {
    if (remedies.length === 0) return test(name, body, timeout);
    const reason = `To run "${name}", ${remedies.join(' and ')}.`;
    return test(name, (context) => {
      if (process.env.WORLDLOOM_NO_SKIPS) throw new Error(reason);
      process.stderr.write(`Skipped. ${reason}\n`);
      context.skip(reason);
    });
  };
}
