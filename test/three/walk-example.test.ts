import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { CHROMIUM, ROOT, testWith } from '../support/needs.js';

const SLOWLY = { timeout: 90_000, interval: 100 };
let folder: string;
let root: string;

// The links stand for what `npm install` makes, with no network.
beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'worldloom-walk-'));
  root = join(folder, 'examples/walk');
  const filter = (path) => !['node_modules', 'dist'].includes(basename(path));
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true, filter });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(ROOT, join(root, 'node_modules/worldloom'), 'junction');
  for (const name of ['three', 'vite', '@types']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
});

afterAll(() => rmSync(folder, { recursive: true }));

async function visit(server, query) {
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--use-angle=swiftshader'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.resolvedUrls.local[0] + query);
  const text = (selector) => page.locator(selector).textContent(SLOWLY);
  const position = async () => (await text('#stats dd >> nth=0')).split(', ').map(Number);
  return { page, errors, text, position };
}

test('the example type-checks against the built package', () => {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', root], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

testWith('chromium')(
  'in the built example one walks on the ground, picks, inspects and flies',
  async () => {
    const config = { root, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } };
    await build(config);
    const { page, errors, text, position } = await visit(await preview(config), '?webgl&seed=2&distance=60');
    const world = await loadWorld(join(ROOT, 'examples/endless.yaml'), { seed: 2 });
    const aboveGround = async () => {
      const [x, y, z] = await position();
      return y - Math.max(world.heightAt(x, z), world.output.seaLevel - 1);
    };
    const hold = async (keys, reached) => {
      for (const key of keys) await page.keyboard.down(key);
      await expect.poll(reached, SLOWLY).toBe(true);
      for (const key of keys) await page.keyboard.up(key);
    };

    expect(Math.abs((await aboveGround()) - 1.7)).toBeLessThan(0.15);
    expect(await page.locator('#loading').isHidden()).toBe(true);
    await hold(['Shift', 'KeyW'], async () => (await position())[2] < -10);
    expect(Math.abs((await aboveGround()) - 1.7)).toBeLessThan(0.15);

    await page.keyboard.press('KeyH');
    await page.mouse.click(80, 20);
    const lookDownAndPick = async () => {
      await page.evaluate(() => document.dispatchEvent(new MouseEvent('mousemove', { movementY: 300 })));
      await page.locator('canvas').dispatchEvent('click');
      return text('#caption');
    };
    await expect.poll(lookDownAndPick, SLOWLY).toMatch(/^(ground|water) \S+, [12] m away/);
    await page.keyboard.press('KeyI');
    expect(await text('#caption')).toMatch(/^Triangle \d+: \d+ → \d+ → \d+, counter-clockwise\nTriangle/);

    for (const key of ['Digit1', 'Digit2', 'Digit3', 'KeyT', 'KeyP', 'KeyF']) await page.keyboard.press(key);
    await hold(['KeyE'], async () => (await aboveGround()) > 15);
    expect(await text('#keys')).toMatch(/Flying: on.*Time: evening.*Style: painterly.*Wireframe: on/);
    expect(errors).toEqual([]);
  },
  300_000,
);

testWith('chromium')("Vite's development server shows the example, and a bad address gets a message", async () => {
  // The copy is not under the package, as the real folder is.
  const options = { host: '127.0.0.1', port: 0, fs: { allow: [ROOT] } };
  const server = await (await createServer({ root, logLevel: 'error', server: options })).listen();
  const { page, errors, text } = await visit(server, '?webgl&distance=20');
  await expect.poll(() => text('#stats'), SLOWLY).toMatch(/[1-9]\d* tiles.*WebGL2/);
  expect(errors).toEqual([]);
  await page.goto(`${server.resolvedUrls.local[0]}?webgl&distance=far`);
  await expect.poll(() => text('#loading'), SLOWLY).toMatch(/could not be shown.*viewDistance/);
});
