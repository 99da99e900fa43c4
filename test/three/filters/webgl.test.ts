import { afterAll, expect } from 'vitest';
import { testWith } from '../../support/needs.js';
import { CHECKS } from './checks.js';
import { fromRoot, openPage } from './open-page.js';

const SCRIPT = `
import { WebGPURenderer } from ${fromRoot('node_modules/three/build/three.webgpu.js')};
import { draw } from ${fromRoot('test/three/filters/draw.ts')};
const renderer = new WebGPURenderer({ forceWebGL: true });
globalThis.drawJob = async (json) => JSON.stringify(await draw(await renderer.init(), JSON.parse(json)));`;

const cleanups = [];
let opening: ReturnType<typeof openPage> | undefined;

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

for (const [name, check] of Object.entries(CHECKS)) {
  testWith('chromium')(`on WebGL2, ${name}`, async () => {
    opening ??= openPage(SCRIPT, (cleanup) => cleanups.push(cleanup));
    const { page, problems } = await opening;
    await check(async (job) =>
      JSON.parse(await page.evaluate((json) => globalThis.drawJob(json), JSON.stringify(job))),
    );
    expect(problems.splice(0)).toEqual([]);
  });
}
