import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SHARED = join(ROOT, '..', 'shared');

function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export const CHROMIUM = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

/** Where .ci/run installs OpenUSD. Its own Python lies beside its programs. */
const OPENUSD = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'worldloom/openusd');
export const USDCHECKER = [join(OPENUSD, 'bin/usdchecker')].find(existsSync) ?? findProgram('usdchecker');
export const REDIS = findProgram('valkey-server', 'redis-server');

/** Chromium's flags for WebGL2 with no GPU. Lavapipe, where it is named, is faster than Chromium's own SwiftShader. */
export const WEBGL_FLAGS = process.env.VK_ICD_FILENAMES?.includes('lvp_icd')
  ? ['--use-angle=vulkan', '--ignore-gpu-blocklist']
  : ['--use-angle=swiftshader'];

let adapterFound: boolean | undefined;

/** Asks in a process of its own, and only for test files that need to know: Dawn is slow to load. */
function hasAdapter() {
  // Without one the test then fails, whether here or by itself.
  if (process.env.WORLDLOOM_NO_SKIPS) return true;
  const probe = `const { openDawn } = await import('./dist/render/headless-device.js');
    await (await openDawn(await import('webgpu'))).close();`;
  adapterFound ??= spawnSync(process.execPath, ['--input-type=module', '-e', probe], { cwd: ROOT }).status === 0;
  return adapterFound;
}

const NEEDS = {
  webgpu: {
    get met() {
      return hasAdapter();
    },
    remedy: 'install Chromium (apt install chromium) or name a Vulkan driver in VK_ICD_FILENAMES',
  },
  shared: { met: existsSync(join(SHARED, 'data')), remedy: 'put the shared data folder at ../shared' },
  chromium: { met: CHROMIUM, remedy: 'install Chromium (apt install chromium) or set CHROMIUM' },
  blender: { met: findProgram('blender'), remedy: 'install Blender (apt install blender python3-numpy)' },
  gdal: { met: findProgram('gdal_translate'), remedy: 'install GDAL (apt install gdal-bin)' },
  godot: { met: findProgram('godot3-server'), remedy: 'install Godot 3 (apt install godot3-server)' },
  tiled: { met: findProgram('tmxrasterizer'), remedy: 'install Tiled (apt install tiled)' },
  openusd: { met: USDCHECKER, remedy: `install OpenUSD (micromamba create -p ${OPENUSD} -c conda-forge openusd)` },
  redis: { met: REDIS, remedy: 'install Redis or Valkey (apt install redis-server)' },
  python: { met: findProgram('python3'), remedy: 'install Python 3.9 or later (apt install python3)' },
  time: { met: process.env.WORLDLOOM_ALL_TESTS, remedy: 'use npm run test:all' },
  git: { met: findProgram('git'), remedy: 'install git (apt install git)' },
};

/**
 * Like `test`, for a test that needs a program or the shared data. Without it the test is skipped by name, with the
 * remedy; with WORLDLOOM_NO_SKIPS set it fails instead. One that needs `time` runs only under `npm run test:all`.
 */
export function testWith(...needs) {
  const remedies = needs.filter((need) => need && !NEEDS[need].met).map((need) => NEEDS[need].remedy);
  return (name, body, timeout?) => {
    if (remedies.length === 0) return test(name, body, timeout);
    const reason = `To run "${name}", ${remedies.join(' and ')}.`;
    return test(name, (context) => {
      if (process.env.WORLDLOOM_NO_SKIPS && !remedies.includes(NEEDS.time.remedy)) throw new Error(reason);
      process.stderr.write(`Skipped. ${reason}\n`);
      context.skip(reason);
    });
  };
}
