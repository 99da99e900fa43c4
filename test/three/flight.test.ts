import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, createLogger, createServer, preview } from 'vite';
import { afterAll, expect, onTestFinished } from 'vitest';
import { lazy } from '../../src/values/value.js';
import { FileBuilder, png } from '../io/gltf/fixtures.js';
import { CHROMIUM, ROOT, testWith } from '../support/needs.js';
import { copyPackage } from '../support/package-copy.js';
import { WEBGPU_FLAGS } from './filters/open-page.js';

const FLAGS = [...WEBGPU_FLAGS, '--use-angle=swiftshader', '--js-flags=--expose-gc', '--enable-precise-memory-info'];
const BYTES_OF_GROUND_AND_SEA = 17 * 17 * (40 + 36) + 2 * 16 * 16 * 12;
const LOCAL = { host: '127.0.0.1', port: 0 };
const root = mkdtempSync(join(tmpdir(), 'worldloom-flight-'));
afterAll(() => rmSync(root, { recursive: true }));

const installedApp = lazy(makeApp);
const builtApp = lazy(() => build({ ...installedApp().config, build: { chunkSizeWarningLimit: 4000 } }));

function texturedModel() {
  const file = new FileBuilder();
  const material = file.push('materials', {
    pbrMetallicRoughness: { baseColorTexture: { index: file.texture(png(200)) } },
  });
  file.mesh(file.solid({ material }));
  return file.glb();
}

/** An app with a copy of the package in its node_modules: Vite treats a link as the app's own source. */
function makeApp() {
  copyPackage(join(root, 'node_modules/worldloom'));
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), 'three']) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
  }
  cpSync(join(ROOT, 'test/three/pages/flight.js'), join(root, 'flight.js'));
  mkdirSync(join(root, 'public'));
  writeFileSync(join(root, 'public/crate.glb'), texturedModel());
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  writeFileSync(
    join(root, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="./flight.js"></script>',
  );
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const customLogger = { ...createLogger('silent'), warn, warnOnce: warn };
  return { warnings, config: { root, configFile: false, logLevel: 'warn', customLogger } };
}

async function openPage(server) {
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // Reading pixels back is the test's own doing.
    const noise = /GPU stall due to ReadPixels/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && !noise) errors.push(message.text());
  });
  await page.goto(server.resolvedUrls.local[0], { timeout: 100_000 });
  await page.waitForFunction(() => globalThis.fly);
  return { page, errors };
}

for (const backEnd of ['webgpu', 'webgl2', 'classic']) {
  testWith('chromium', 'time')(
    `on ${backEnd}, a flight over 500 tiles has no errors, holes or generation on its thread, and level memory`,
    async () => {
      const app = installedApp();
      await builtApp();
      expect(app.warnings).toEqual([]);
      const { page, errors } = await openPage(await preview({ ...app.config, preview: LOCAL }));
      const report = await page.evaluate((name) => globalThis.fly(name), backEnd);

      expect(errors).toEqual([]);
      expect(report).toMatchObject({ name: backEnd, holes: 0, staleBytes: 0, textured: true, generatedHere: 0 });
      expect(report.streaming).toBeGreaterThan(report.frames / 2);
      expect(report.shifts).toBeGreaterThan(1);
      expect(report.levels).toBeGreaterThan(3);
      expect(report.holesUnstitched).toBeGreaterThan(0);

      const [first, ...later] = report.memory;
      expect(later.at(-1).tilesGenerated - first.tilesGenerated).toBeGreaterThanOrEqual(500);
      for (const { geometries, gpu, heap, programs, things, tilesHeld } of later) {
        expect(things).toBeGreaterThan(20);
        expect(tilesHeld).toBeLessThan(1.2 * first.tilesHeld);
        // Only tiles that have been drawn are on the GPU. At most, that is every one, with its sea.
        expect(geometries).toBeLessThan(2 * tilesHeld);
        expect(gpu).toBeLessThan(tilesHeld * BYTES_OF_GROUND_AND_SEA);
        expect(heap).toBeLessThan(1.25 * first.heap);
        expect(programs).toBeLessThanOrEqual(first.programs);
      }
      expect(report.geometriesLeft).toBe(0);
    },
    300_000,
  );
}

testWith('chromium')("the worker loads under Vite's dev server, with no settings", async () => {
  const server = await createServer({ ...installedApp().config, server: LOCAL });
  const { page, errors } = await openPage(await server.listen());
  const stats = await page.evaluate(() => globalThis.load());
  expect(errors).toEqual([]);
  expect(stats.things).toBeGreaterThan(0);
});
