import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { afterAll, expect } from 'vitest';
import { CHROMIUM, ROOT, testWith } from '../../support/needs.js';
import { CHECKS } from './checks.js';

const MAIN = `
import { WebGPURenderer } from ${JSON.stringify(join(ROOT, 'node_modules/three/build/three.webgpu.js'))};
import { draw } from ${JSON.stringify(join(ROOT, 'test/three/filters/draw.ts'))};
const renderer = new WebGPURenderer({ forceWebGL: true });
globalThis.drawJob = async (json) => JSON.stringify(await draw(await renderer.init(), JSON.parse(json)));`;

const cleanups = [];
const problems = [];
let opening: ReturnType<typeof openPage> | undefined;

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

async function openPage() {
  const root = mkdtempSync(join(tmpdir(), 'worldloom-filters-'));
  cleanups.push(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'main.js'), MAIN);
  writeFileSync(
    join(root, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
  );
  const config = { root, configFile: false, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } };
  await build(config);
  const server = await preview(config);
  cleanups.push(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--use-angle=swiftshader'] });
  cleanups.push(() => browser.close());
  const page = await browser.newPage();
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /THREE\.|GL_INVALID/.test(message.text()) && problems.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

for (const [name, check] of Object.entries(CHECKS)) {
  testWith('chromium')(`on WebGL2, ${name}`, async () => {
    opening ??= openPage();
    const page = await opening;
    await check(async (job) =>
      JSON.parse(await page.evaluate((json) => globalThis.drawJob(json), JSON.stringify(job))),
    );
    expect(problems.splice(0)).toEqual([]);
  });
}
