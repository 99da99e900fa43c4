import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildWorld, Cache, loadWorld } from 'worldloom';
import { drain, hollowDepths, slopesOf } from '../erosion/measure.js';
import { mean } from '../support/arithmetic.js';
import { rejection, scratchFolder } from '../support/files.js';

const HILLS = { type: 'noise', wavelength: 900, octaves: 6, amplitude: 70 };
/** Three stages, whose last windows blend at 320 m and every 640 m from there. */
const SMALL = { featureSize: 64, cellSize: 8 };
const BOUNDS = [-256, -256, 256, 256];

function document(worn = {}, { hills = HILLS, more, ...top } = {}) {
  const ground = { type: 'terrain', height: 'worn' };
  return { seed: 11, ...top, nodes: { hills, worn: { type: 'erode', height: 'hills', ...worn }, ground, ...more } };
}
const square = (start, count, step) => ({ x: { start, count, step }, z: { start, count, step } });
const mapOf = (world, name, lattice) => ({
  heights: world.value(name).sample(lattice),
  columns: lattice.x.count,
  rows: lattice.z.count,
  cellSize: lattice.x.step,
});

describe('in an endless world', () => {
  // A valley that falls eastward along z = 320 m, where four windows of the last stage meet at x = 320 m.
  const valley = {
    x: { type: 'coordinate', axis: 'x' },
    z: { type: 'coordinate', axis: 'z' },
    fall: { type: 'multiply', inputs: ['x', -0.06] },
    across: { type: 'subtract', inputs: ['z', 320] },
    away: { type: 'abs', input: 'across' },
    sides: { type: 'multiply', inputs: ['away', 0.25] },
    shaped: { type: 'add', inputs: ['fall', 'sides', 'hills'] },
  };
  const hills = { type: 'noise', wavelength: 150, octaves: 3, amplitude: 8 };

  test.each([1, 2])('a valley across 2x2 tiles, asked for in two orders, has one channel (seed %d)', async (seed) => {
    const source = document({ height: 'shaped', ...SMALL }, { seed, hills, more: valley });
    const corners = [0, 40].flatMap((z) => [0, 40].map((x) => [x, z]));
    const assemble = async (order) => {
      const field = (await loadWorld(source)).value('worn');
      const heights = new Float64Array(80 * 80);
      for (const [x, z] of order) {
        const tile = field.sample({ x: { start: x, count: 40, step: 8 }, z: { start: z, count: 40, step: 8 } });
        for (let row = 0; row < 40; row++) heights.set(tile.subarray(40 * row, 40 * row + 40), (z + row) * 80 + x);
      }
      return heights;
    };
    const heights = await assemble(corners);
    expect(await assemble(corners.toReversed())).toEqual(heights);

    const map = { heights, columns: 80, rows: 80, cellSize: 8 };
    expect(Math.max(...hollowDepths(map))).toBeLessThan(0.5);
    const before = mapOf(await loadWorld(source), 'shaped', square(0, 80, 8));
    expect(Math.max(...hollowDepths(before))).toBeGreaterThan(0.5);
    // Most of the land leaves by one mouth in the east.
    const through = drain(map);
    expect(Math.max(...through.filter((_, at) => at % 80 === 79))).toBeGreaterThan(0.5 * heights.length);
  });

  test.each([0, 1e9])('windows leave no seams, and the land is as in a bounded world, %d m away', async (far) => {
    const start = 80 * Math.round(far / 8 / 80) - 80;
    const lattice = square(start, 161, 8);
    const bounds = [start - 40, start - 40, start + 200, start + 200].map((index) => 8 * index);
    const map = mapOf(await loadWorld(document(SMALL)), 'worn', lattice);
    const slopes = slopesOf(map);
    const bounded = slopesOf(mapOf(await loadWorld(document(SMALL, { bounds })), 'worn', lattice));
    expect(Math.abs(mean(slopes) / mean(bounded) - 1)).toBeLessThan(0.3);

    // A seam would be a whole column that bends far more sharply than the rest.
    const bends = Array.from({ length: 159 }, (_, k) => {
      const at = (row, offset) => map.heights[161 * row + k + offset];
      return mean(Array.from({ length: 161 }, (_, row) => Math.abs(at(row, 0) - 2 * at(row, 1) + at(row, 2))));
    });
    expect(Math.max(...bends)).toBeLessThan(2 * mean(bends));
    // No window sees a whole river, so long floors may sag a little.
    const before = mapOf(await loadWorld(document(SMALL)), 'hills', lattice);
    expect(mean(hollowDepths(map))).toBeLessThan(0.15 * mean(hollowDepths(before)));
  });

  test('workers erode each window once between them', async () => {
    const log = join(scratchFolder(), 'windows.txt');
    const more = { logged: { type: 'logged', input: 'hills', log, least: 100 } };
    const plugins = [new URL('../erosion/plugin.mjs', import.meta.url)];
    const world = await loadWorld(document({ height: 'logged', cellSize: 16, featureSize: 64 }, { more }), { plugins });
    await buildWorld(world, { format: 'r16', window: [500, 500, 800, 800], tileSize: 64, workers: 3 });
    const windows = readFileSync(log, 'utf8').trim().split('\n');
    expect(windows.length).toBeGreaterThan(4);
    expect(windows.length).toBe(new Set(windows).size);
  });
});

test("changing a later scatter's spacing runs no erosion again", async () => {
  const log = join(scratchFolder(), 'runs.txt');
  const plugins = [new URL('../erosion/plugin.mjs', import.meta.url)];
  const cache = new Cache();
  const build = async (spacing, strength) => {
    const more = {
      logged: { type: 'logged', input: 'hills', log, least: 100 },
      woods: { type: 'scatter', land: 'ground', spacing, assets: ['pine'] },
    };
    const world = await loadWorld(document({ height: 'logged', strength }, { bounds: BOUNDS, more }), {
      plugins,
      cache,
    });
    const { counts } = await buildWorld(world, { window: [0, 0, 100, 100] });
    return { plants: counts.plant, runs: readFileSync(log, 'utf8').trim().split('\n').length };
  };
  const [first, sparser, stronger] = [await build(10, 1), await build(20, 1), await build(20, 2)];
  expect([first.runs, sparser.runs, stronger.runs]).toEqual([1, 1, 2]);
  expect(sparser.plants).toBeLessThan(first.plants / 2);
});

test('the ports run from 0 to 1, and say where water runs, ground was laid and ground was cut', async () => {
  const world = await loadWorld(document({}, { bounds: BOUNDS }));
  const lattice = square(-64, 129, 4);
  const map = mapOf(world, 'worn', lattice);
  const [before, flow, sediment, wear] = ['hills', 'worn.flow', 'worn.sediment', 'worn.wear'].map((name) =>
    world.value(name).sample(lattice),
  );
  for (const port of [flow, sediment, wear]) {
    expect(Math.min(...port)).toBe(0);
    expect(Math.max(...port)).toBeGreaterThan(0.5);
    expect(Math.max(...port)).toBeLessThanOrEqual(1);
  }
  const through = drain(map);
  expect(mean(flow.filter((_, at) => through[at] > 1000))).toBeGreaterThan(0.5);
  expect(mean(flow.filter((_, at) => through[at] < 4))).toBeLessThan(0.15);
  const slopes = slopesOf(map);
  expect(mean(slopes.filter((_, at) => sediment[at] > 0.5))).toBeLessThan(0.6 * mean(slopes));
  const cut = before.map((height, at) => Math.min(Math.max((height - map.heights[at]) / 32, 0), 1));
  expect(Math.max(...wear.map((value, at) => Math.abs(value - cut[at])))).toBeLessThan(1e-5);
});

test.each([
  ['a bounded', { bounds: BOUNDS }],
  ['an endless', {}],
])('in %s world the sea bed and the shore stay, between samples too', async (_, top) => {
  const world = await loadWorld(document({ baseLevel: 5, ...SMALL }, top));
  const [before, after] = ['hills', 'worn'].map((name) => world.value(name).sample(square(-90, 181, 2.7)));
  const wet = before.filter((height) => height <= 5);
  expect(wet.length / before.length).toBeGreaterThan(0.2);
  expect(after.filter((height) => height <= 5)).toEqual(wet);
  expect(Math.max(...before.map((height, at) => height - after[at]))).toBeGreaterThan(3);
});

test("a heightmap is eroded on its own lattice, and the terrain gets the heightmap's spacing, range and bounds", async () => {
  const codes = Uint16Array.from({ length: 65 * 65 }, (_, at) => 900 * Math.hypot((at % 65) - 20, at / 65 - 10));
  const hills = { type: 'heightmap', file: 'bowl.r16', size: [640, 448], range: [100, 200] };
  const world = await loadWorld(document({}, { hills }), { readFile: async () => new Uint8Array(codes.buffer) });
  expect(world.bounds).toEqual([-320, -224, 320, 224]);
  expect(world.output.surface.cellSize).toEqual([10, 7]);
  expect(world.output.range).toEqual([100, 200]);
  const lattice = { x: { start: -32, count: 65, step: 10 }, z: { start: -32, count: 65, step: 7 } };
  const heights = world.value('worn').sample(lattice);
  expect(world.evaluation.onceTasks[0].result().lattice).toEqual(lattice);
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(100);
  expect(heights).not.toEqual(world.value('hills').sample(lattice));
});

test('what cannot be eroded is refused or warned of', async () => {
  const huge = { bounds: [0, 0, 1e5, 1e5] };
  expect((await rejection(loadWorld(document({ cellSize: 1 }, huge)))).message).toMatch(/limit.*Raise cellSize/);
  expect((await loadWorld(document({}, huge))).warnings).toEqual([]);
  expect((await loadWorld(document({ featureSize: 20 }, huge))).warnings).toMatchObject([
    { code: 'EROSION_TOO_COARSE' },
  ]);
  const coarse = { ground: { type: 'terrain', height: 'worn', cellSize: 1000 } };
  const endless = await loadWorld(document({}, { more: coarse }));
  expect((await rejection(buildWorld(endless, { window: huge.bounds }))).message).toMatch(/samples of "worn"/);
  const towering = await loadWorld(document({ height: 1e12 }, { bounds: BOUNDS, output: 'ground' }));
  expect((await rejection(buildWorld(towering))).message).toMatch(/worn.*heights must be numbers within/);
});
