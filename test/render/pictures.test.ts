import { expect } from 'vitest';
import { loadWorld } from 'worldloom';
import { testWith } from '../support/needs.js';
import { brightness, differences, loneTree, pixelsWhere, render } from './support.js';

const SLOW = 120_000;
const test = (name, body) => testWith('webgpu', 'time')(name, body, SLOW);
const isGreen = ([red, green, blue]) => green > red + 8 && green > blue + 25;

function hills(bounds, more = {}) {
  return {
    seed: 3,
    bounds,
    nodes: {
      hills: { type: 'noise', wavelength: 200, amplitude: 14 },
      ground: { type: 'terrain', height: 'hills', cellSize: 4, ...more },
    },
  };
}

test('automatic framing shows the whole world, and fills the picture with it', async () => {
  for (const [document, options] of [
    [hills([-50, -300, 50, 300]), {}],
    [hills(undefined), { window: [7e6, -3e6, 7e6 + 400, -3e6 + 100], size: [90, 160] }],
  ]) {
    const picture = await render(document, options);
    const land = pixelsWhere(picture, (x, y) => isGreen(picture.at(x, y)));
    const spans = [picture.width, picture.height].map((side, axis) => {
      const places = land.map((pixel) => pixel[axis]);
      expect(Math.min(...places)).toBeGreaterThan(0);
      expect(Math.max(...places)).toBeLessThan(side - 1);
      return (Math.max(...places) - Math.min(...places)) / side;
    });
    expect(Math.max(...spans)).toBeGreaterThan(0.8);
  }
});

test('deep water is darker than shallow water', async () => {
  const shore = {
    bounds: [-50, -50, 50, 50],
    nodes: {
      east: { type: 'coordinate', axis: 'x' },
      bed: { type: 'remap', input: 'east', from: [-50, 50], to: [0, -12] },
      ground: { type: 'terrain', height: 'bed', seaLevel: 0 },
    },
  };
  const picture = await render(shore, { view: 'top', size: [120, 120], timeOfDay: 'noon' });
  const [shallow, middle, deep] = [0.12, 0.3, 0.85].map((x) => picture.mean([x, 0.3, x + 0.04, 0.7]));
  expect(brightness(shallow)).toBeGreaterThan(brightness(middle) + 10);
  expect(brightness(middle)).toBeGreaterThan(brightness(deep) + 10);
  expect(deep[2]).toBeGreaterThan(deep[0] + 40);
});

test('far from the origin a world renders as it does near it, and the same options give the same bytes', async () => {
  // Whole periods of the look's patterns, some 20,000 km.
  const far = 2441 * 8192;
  const level = (x) => ({
    bounds: [x - 60, x - 60, x + 60, x + 60],
    nodes: { ground: { type: 'terrain', cover: [{ name: 'grass', color: '#6c9243' }] } },
  });
  const from = (x) => render(level(x), { camera: [x + 3, x + 10], lookAt: [x, 0, x] });
  const [near, again, distant] = [await from(0), await from(0), await from(far)];
  expect(again.chunks[0]).toEqual(near.chunks[0]);
  expect(differences(near, distant, 3).length).toBeLessThan(20);
  const foreground = pixelsWhere(near, (_, y) => y === 110).map(([x, y]) => brightness(near.at(x, y)));
  expect(Math.max(...foreground) - Math.min(...foreground)).toBeGreaterThan(15);
});

test('the eye view stands on dry ground, clear of every tree', async () => {
  const document = hills([-100, -100, 100, 100], { seaLevel: 0 });
  document.nodes.oak = { type: 'oak', variants: 1 };
  document.nodes.woods = { type: 'scatter', land: 'ground', spacing: 10, assets: ['oak'] };
  const { shots, mean } = await render(document, { view: 'eye' });
  const [x, y, z] = shots[0].camera;
  const world = await loadWorld(document);
  expect(world.heightAt(x, z)).toBeGreaterThan(0);
  expect(y - world.heightAt(x, z)).toBeCloseTo(1.7);
  const gaps = world
    .things(world.bounds)
    .map(({ position, asset, scale }) => Math.hypot(position[0] - x, position[2] - z) - asset.radius * scale[0]);
  expect(gaps.length).toBeGreaterThan(20);
  expect(Math.min(...gaps)).toBeGreaterThan(0);
  expect(isGreen(mean([0, 0.9, 1, 1]))).toBe(true);
});

test('an endless world meets the sky without an edge', async () => {
  const plain = { nodes: { ground: { type: 'terrain', cellSize: 32 } } };
  const picture = await render(plain, { camera: [0, 900, 0], lookAt: [0, 550, -1000], fov: 40, size: [32, 240] });
  const rows = Array.from({ length: 240 }, (_, y) => brightness(picture.mean([0, y / 240, 1, (y + 0.5) / 240])));
  expect(isGreen(picture.mean([0, 0.95, 1, 1]))).toBe(true);
  expect(rows[5]).toBeGreaterThan(rows[235] + 40);
  expect(Math.max(...rows.slice(1).map((row, y) => Math.abs(row - rows[y])))).toBeLessThan(10);
  expect(picture.warnings).toEqual([]);
});

test('each cell of a contact sheet is the picture of its seed, with a label', async () => {
  const document = hills([-100, -100, 100, 100], { seaLevel: 0 });
  const sheet = await render(document, { seeds: [4, 'dale'], size: [203, 72] });
  const alone = await render({ ...document, seed: 'dale' }, { size: [100, 70] });
  const cell = (index) => ({ width: 100, height: 70, at: (x, y) => sheet.at(1 + 101 * index + x, 1 + y) });
  const label = differences(cell(1), alone, 0);
  expect(label.length).toBeGreaterThan(300);
  expect(label.every(([x, y]) => x < 60 && y >= 59)).toBe(true);
  expect(differences(cell(0), cell(1), 20).filter(([, y]) => y < 59).length).toBeGreaterThan(200);
  expect(sheet.shots).toHaveLength(2);
});

test('an overlay draws over the ground', async () => {
  const options = { view: 'top', size: [100, 100] };
  const [plain, tinted] = [
    await render(loneTree(), options),
    await render(loneTree(), { ...options, overlays: ['tiles'] }),
  ];
  const redness = (picture) => picture.mean()[0] - picture.mean()[1];
  expect(redness(tinted)).toBeGreaterThan(redness(plain) + 5);
});

test('the sea reaches the bottom of the picture, however far below it the ground lies', async () => {
  const sunk = {
    bounds: [-200, -200, 200, 200],
    nodes: { ground: { type: 'terrain', height: -150, cellSize: 8, seaLevel: 0 } },
  };
  const picture = await render(sunk, { camera: [0, 190], lookAt: [0, 0], timeOfDay: 'noon' });
  const [red, , blue] = picture.mean([0, 0.9, 1, 1]);
  expect(blue).toBeGreaterThan(red + 40);
});

test('the sky is blue over a world a thousand kilometres wide', async () => {
  const wide = { bounds: [-5e5, -5e5, 5e5, 5e5], nodes: { ground: { type: 'terrain', cellSize: 5000 } } };
  expect((await render(wide, { view: 'eye', timeOfDay: 'noon' })).mean([0, 0, 1, 0.1])[2]).toBeGreaterThan(180);
});

test('a land too small to stand in is looked at, and one seen from overhead has north up', async () => {
  const [{ camera }] = (await render({ ...loneTree(), bounds: [-5, -5, 5, 5] }, { view: 'eye' })).shots;
  expect(Math.hypot(camera[0], camera[2])).toBeGreaterThan(10);
  const [{ lookAt }] = (await render(loneTree([4, 0]), { camera: [0, 500, 0] })).shots;
  expect([lookAt[0], lookAt[2] < 0]).toEqual([0, true]);
});

test('a misspelt option, or a target at the camera, is refused', async () => {
  await expect(render(loneTree(), { time: 'night' })).rejects.toThrow('Did you mean "timeOfDay"?');
  await expect(render(loneTree(), { camera: [5, 5], lookAt: [5, 1.7, 5] })).rejects.toThrow('other than the camera');
});

test('a volume is framed whole, and looks the same thousands of kilometres up', async () => {
  // The default cover is drawn from noise, and so is not the same at two places.
  const cover = [{ name: 'rock', color: '#8a7f70' }];
  const ball = (center) => ({
    nodes: {
      ball: { type: 'sdf-sphere', radius: 9, center },
      it: { type: 'volume', field: 'ball', cellSize: 1, cover },
    },
  });
  // A multiple of the period of the look's patterns.
  const [low, high] = [await render(ball([0, 0, 0])), await render(ball([0, 8192 * 700, 0]))];
  const rows = pixelsWhere(low, (x, y) => Math.abs(brightness(low.at(x, y)) - brightness(low.at(0, y))) > 25).map(
    ([, y]) => y,
  );
  expect(Math.min(...rows)).toBeGreaterThan(0);
  expect(Math.max(...rows)).toBeLessThan(low.height - 1);
  expect(Math.max(...rows) - Math.min(...rows)).toBeGreaterThan(0.8 * low.height);
  expect(high.shots[0].camera[1] - low.shots[0].camera[1]).toBeCloseTo(8192 * 700, 0);
  expect(differences(low, high, 40).length).toBeLessThan(0.02 * low.width * low.height);
});
