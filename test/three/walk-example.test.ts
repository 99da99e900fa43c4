import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { CHROMIUM, ROOT, testWith, WEBGL_FLAGS } from '../support/needs.js';

const SLOWLY = { timeout: 150_000, interval: 100 };
const RADIANS_PER_PIXEL = 0.002;
/** At 60 frames a second, enough for 40 m. */
const MOST_STEPS = 600;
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
  for (const name of ['three', 'vite', '@types', '@dimforge']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
});

afterAll(() => rmSync(folder, { recursive: true }));

async function visit(server, query) {
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: WEBGL_FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.resolvedUrls.local[0] + query, { timeout: SLOWLY.timeout });
  const text = (selector) => page.locator(selector).textContent(SLOWLY);
  const stats = async () => {
    const cells = await page.locator('#stats > *').allTextContents();
    const rows = cells.flatMap((cell, at) => (at % 2 ? [[cells[at - 1], cell.match(/-?[\d.]+/g).map(Number)]] : []));
    return Object.fromEntries(rows);
  };
  return { page, errors, text, stats };
}

test('the example type-checks against the built package', () => {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', root], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

const toward = (from, to, metres) => from.map((at, axis) => at + ((to[axis] - at) * metres) / apart(from, to));

/** A door's marker, a place before it, and a tree that can be walked to in a straight line from there. */
function findErrand(world) {
  const village = { center: world.nearest([0, 0], { tag: 'village' }).position, radius: 70 };
  const models = world.find(village).filter(({ asset }) => asset);
  const trees = models.filter(({ role, asset, scale }) => role === 'plant' && asset.extent.max[1] * scale[1] > 3);
  const isClear = (from, to, tree) =>
    models.every((thing) => {
      const room = Math.min(thing.asset.footprintRadius * thing.scale[0] + 1, apart(from, thing.position));
      const steps = Array.from({ length: 2 * apart(from, to) + 4 }, (_, step) => toward(from, to, (step + 1) / 2));
      return thing === tree || steps.every((at) => apart(at, thing.position) >= room);
    });
  const errands = world.find(village, { tag: 'spawn' }).flatMap((spawn) => {
    const [[x, y, z], [, sine, , cosine]] = [spawn.position, spawn.rotation];
    const ahead = (metres) => [x + metres * 2 * sine * cosine, y, z + metres * (cosine ** 2 - sine ** 2)];
    const near = trees.filter((tree) => apart(tree.position, ahead(2)) < 30);
    return near.map((tree) => ({
      spawn,
      tree,
      start: ahead(4.5),
      turn: ahead(2),
      way: apart(tree.position, ahead(2)),
    }));
  });
  return errands
    .sort((a, b) => a.way - b.way)
    .find(({ start, turn, tree }) => isClear(turn, tree.position, tree) && isClear(turn, start));
}

testWith('chromium', 'time')(
  'in the built example one walks across a shift of the origin to a door, fells a tree, and after a reload it is gone',
  async () => {
    const config = { root, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } };
    await build(config);
    const world = await loadWorld(join(ROOT, 'examples/countryside.yaml'));
    const { spawn, start, tree } = findErrand(world);
    // The origin moves when the player is 2,048 m from it, which is to be after the first steps.
    const [east, south] = [0, 2].map((axis) => spawn.position[axis] - start[axis]);
    const axis = Math.abs(east) > Math.abs(south) ? 0 : 1;
    const origin = [start[0], start[2]];
    origin[axis] -= Math.sign([east, south][axis]) * 2047.5;
    const query = `?webgl&low&distance=20&at=${start[0]},${start[2]}&origin=${origin}`;
    const { page, errors, text, stats } = await visit(await preview(config), query);
    const landed = () => page.locator('#loading').waitFor({ state: 'hidden', ...SLOWLY });
    const nextFrame = () => page.evaluate(() => new Promise(requestAnimationFrame));
    let pointer = 0;
    const takePointer = async () => {
      pointer = 80;
      await page.mouse.click(pointer, 45);
      await expect.poll(() => text('#caption'), SLOWLY).not.toBe('Click to play');
    };
    const look = async () => {
      await nextFrame();
      const seen = await stats();
      const [x, y, z] = seen.Position;
      // On the ground, or on a doorstep.
      expect(y - world.heightAt(x, z)).toBeGreaterThan(-0.15);
      expect(y - world.heightAt(x, z)).toBeLessThan(1.2);
      return seen;
    };
    const face = async (target) => {
      const { Position: at, Heading } = await look();
      const turn = Math.atan2(at[0] - target[0], at[2] - target[2]) - (Heading[0] * Math.PI) / 180;
      pointer -= Math.round(Math.atan2(Math.sin(turn), Math.cos(turn)) / RADIANS_PER_PIXEL);
      await page.mouse.move(pointer, 45);
    };
    // A frame or two at a time, so that a slow machine does not overshoot.
    const walkTo = async (target, hasArrived) => {
      await face(target);
      for (let [seen, steps] = [await look(), 0]; !hasArrived(seen); seen = await look()) {
        expect(steps++, `stuck at ${seen.Position} on the way to ${target}`).toBeLessThan(MOST_STEPS);
        const keys = apart(seen.Position, target) > 12 ? ['ShiftLeft', 'KeyW'] : ['KeyW'];
        for (const key of keys) await page.keyboard.down(key);
        await nextFrame();
        for (const key of keys.toReversed()) await page.keyboard.up(key);
      }
      return look();
    };
    const offer = `Click to fell ${tree.id}`;

    await landed();
    await takePointer();
    const first = await look();
    const atDoor = await walkTo(spawn.position, ({ Doors }) => Doors[0] > 0);
    expect(first.Doors).toEqual([0]);
    expect(apart(atDoor.Origin, first.Origin)).toBeCloseTo(2048);

    const { Position: stood } = await walkTo(tree.position, ({ Position }) => apart(Position, tree.position) < 4);
    await face(tree.position);
    await expect.poll(() => text('#caption'), SLOWLY).toBe(offer);
    await page.mouse.down();
    await page.mouse.up();
    await expect.poll(async () => (await stats()).Trees, SLOWLY).toEqual([1]);

    await page.reload();
    await landed();
    await takePointer();
    const save = JSON.parse(await page.evaluate(() => localStorage.getItem('walk 4')));
    expect([save.found, JSON.parse(save.edits).edits[0].delete]).toEqual([[spawn.id], tree.id]);
    expect(apart((await look()).Position, stood)).toBeLessThan(0.5);
    // Its trunk would stop the player, or turn them aside.
    const isPast = ({ Position }) => apart(Position, stood) > apart(tree.position, stood);
    const { Position: end } = await walkTo(tree.position, isPast);
    expect(apart(end, toward(stood, tree.position, apart(end, stood)))).toBeLessThan(0.25);
    expect(errors).toEqual([]);
  },
  600_000,
);

testWith('chromium', 'time')(
  "Vite's development server shows the example, and a bad address gets a message",
  async () => {
    // The copy is not under the package, as the real folder is.
    const options = { host: '127.0.0.1', port: 0, fs: { allow: [ROOT] } };
    const server = await (await createServer({ root, logLevel: 'error', server: options })).listen();
    const { page, errors, text } = await visit(server, '?webgl&low&distance=20');
    await expect.poll(() => text('#stats'), SLOWLY).toMatch(/0 felled.*WebGL2/);
    expect(errors).toEqual([]);
    await page.goto(`${server.resolvedUrls.local[0]}?webgl&distance=far`);
    await expect.poll(() => text('#loading'), SLOWLY).toMatch(/could not be shown.*viewDistance/);
  },
);
