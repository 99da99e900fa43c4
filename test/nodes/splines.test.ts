import { Quaternion, Triangle } from 'three';
import { describe, expect, test } from 'vitest';
import { buildWorld, defineNode, loadWorld, param } from '../../src/index.js';
import { addWorks } from '../../src/nodes/land/add-works.js';
import { Spline } from '../../src/path/index.js';
import { landTiles } from '../../src/terrain/index.js';
import { planOf } from '../../src/terrain/land-queries.js';
import { listThings, toPositions } from '../../src/values/index.js';
import { rangeOf } from '../../src/values/samples.js';
import { gap, randomPoints, steps, trianglesOf, vector, verticesOf, volumeOf } from '../path/support.js';
import { pointsOf, rayCaster } from '../rivers/river-faults.js';
import { rejection } from '../support/files.js';
import { joined } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';
import { validateGltf } from '../support/validator.js';

const BOX = [-250, -250, 250, 250];
const hills = { type: 'noise', wavelength: 60, octaves: 3, amplitude: 9 };
const ground = { type: 'terrain', height: 'hills', cellSize: 2 };
const crates = [{ file: 'crate.gltf' }];
const ripple = defineNode({
  type: 'ripple',
  revision: 1,
  family: 'Test',
  help: 'Works that move all the ground.',
  output: 'land',
  params: () => ({ land: param.input(['land'], 'In.') }),
  evaluate: ({ land }, context) =>
    addWorks(context, land, {
      role: 'road',
      key: () => 'ripple',
      reshape(lattice, heights) {
        for (const [row, x] of toPositions(lattice).x.entries()) heights[row] += 2 * Math.sin(x / 9) - 3;
      },
      distances: ({ x }, most) => x.map(() => most),
      pieces: () => [],
      plan: () => [],
    }),
});
const load = (nodes, more = {}) =>
  loadWorld(
    { nodes: { hills, ground, ...nodes }, output: 'it', ...more },
    { readFile: memoryFiles(), nodes: [ripple] },
  );
const piecesOf = (land) => land.works.flatMap((works) => works.pieces(BOX, land.surface));
const thingsOf = (land, box) => listThings(land.layers.flatMap((layer) => layer.things(box, land.surface)));

describe.each([1, 2, 3])('on seed %d', (seed) => {
  const through = randomPoints(seed, 8, 0);
  const line = { type: 'spline', through };
  const wall = { type: 'sweep', land: 'ground', path: 'line', profile: 'rectangle', width: 1, height: 2 };
  const fence = { type: 'bend', land: 'ground', path: 'line', file: 'crate.gltf', frames: 'upright' };

  /** The corners, edge middles and centre of each triangle that faces up (1) or down (-1), by their height over the ground. */
  const clearancesOf = (land, facing) =>
    trianglesOf(piecesOf(land).map(({ mesh }) => mesh))
      .filter((corners) => facing * new Triangle(...corners).getNormal(vector([])).y > 0.4)
      .flatMap(([a, b, c]) =>
        [
          a,
          b,
          c,
          a.clone().lerp(b, 0.5),
          b.clone().lerp(c, 0.5),
          c.clone().lerp(a, 0.5),
          a.clone().add(b).add(c).divideScalar(3),
        ].map(({ x, y, z }) => y - land.surface.heightAt(x, z)),
      );

  test.each([wall, fence])('a $type stands on the ground as later works leave it', async (built) => {
    const land = (await load({ line, built, it: { type: 'ripple', land: 'built' } }, { seed })).output;
    const underside = clearancesOf(land, -1);
    expect(underside.length).toBeGreaterThan(2000);
    expect(rangeOf(underside)[1]).toBeLessThan(0.05);
    expect(underside.filter((height) => height < -0.1).length).toBeLessThan(0.1 * underside.length);
  });

  test("a wall's top is level from side to side, and no ground shows through a strip", async () => {
    const meshes = piecesOf((await load({ line, it: wall }, { seed })).output).map(({ mesh }) => mesh);
    const tops = verticesOf(meshes[0])
      .slice(0, 10)
      .map(({ y }) => y)
      .sort((a, b) => b - a);
    expect(tops[4]).toBeCloseTo(tops[0], 4);
    const strip = clearancesOf((await load({ line, it: { ...wall, profile: 'strip', width: 3 } }, { seed })).output, 1);
    expect(rangeOf(strip)[0]).toBeGreaterThan(0);
    expect(strip.reduce((sum, height) => sum + height) / strip.length).toBeLessThan(0.08);
  });

  test('scatter keeps off a sweep, whether it comes before or after', async () => {
    const scatter = { type: 'scatter', spacing: 3, assets: crates, role: 'prop', maxSlope: 90 };
    const curve = new Spline({ points: through });
    const [x, , z] = through[2];
    const nearest = async (nodes) => {
      const things = thingsOf((await load({ line, ...nodes }, { seed })).output, [x - 20, z - 20, x + 20, z + 20]);
      return Math.min(...things.map(({ position }) => curve.nearest([position[0], position[2]]).gap));
    };
    const clear = 2 + Math.hypot(1, 0.5) - 0.02;
    const wide = { ...wall, width: 4 };
    expect(await nearest({ wide, it: { ...scatter, land: 'wide' } })).toBeGreaterThan(clear);
    expect(await nearest({ props: { ...scatter, land: 'ground' }, it: { ...wide, land: 'props' } })).toBeGreaterThan(
      clear,
    );
    expect(await nearest({ wide: { ...wide, claim: false }, it: { ...scatter, land: 'wide' } })).toBeLessThan(2);
  });

  test('moving the first point leaves the far end of a fence and of a row as they were, keys and all', async () => {
    const [x, , z] = through[6];
    const box = [x - 1, z - 1, x + 1, z + 1];
    const read = async (points) => {
      const posts = { type: 'along', path: 'line', spacing: 2, offset: 3, fit: 'points' };
      const it = { type: 'place', land: 'fence', points: 'posts', assets: crates };
      const land = (await load({ line: { ...line, through: points }, fence, posts, it }, { seed })).output;
      const pieces = land.works[0].pieces(box, land.surface);
      return { key: land.key(box), pieces, things: thingsOf(land, [x - 6, z - 6, x + 6, z + 6]) };
    };
    const before = await read(through);
    expect(before.pieces.length * before.things.length).toBeGreaterThan(0);
    expect(await read(through.with(0, [-7, 0, -9]))).toEqual(before);
    expect((await read(through.with(6, [x + 0.1, 0, z]))).key).not.toBe(before.key);
  });
});

describe('a banked track at its own heights', () => {
  const through = [[0, 30, 0], { at: [30, 36, 10], roll: 25 }, [50, 32, 50]];
  const line = { type: 'spline', through, absolute: true };
  const track = { type: 'sweep', path: 'line', profile: 'channel' };

  test('is the same solid on a land, in any tiles, as alone', async () => {
    const alone = (await load({ line, it: track })).value('it').variants()[0].levels[0];
    const land = (await load({ line, it: { ...track, land: 'ground' } })).output;
    for (const tileSize of [20, 128]) {
      const source = landTiles(land, { tileSize });
      const things = source.tiles([-10, -10, 60, 60]).flatMap((tile) => source.meshes(tile));
      const meshes = things.filter(({ role }) => role === 'solid').map(({ mesh }) => mesh);
      expect(volumeOf(meshes)).toBeCloseTo(volumeOf(alone), 1);
    }
  });

  test('carries things that ride on it', async () => {
    const ties = { type: 'along', path: 'line', count: 12, lift: 0.2, align: 'path' };
    const it = { type: 'place', land: 'track', points: 'ties', assets: crates };
    const things = thingsOf((await load({ line, track: { ...track, land: 'ground' }, ties, it })).output, BOX);
    const curve = new Spline({ points: through });
    expect(things).toHaveLength(12);
    for (const thing of things) {
      const { position, tangent, up } = curve.frameAt(curve.nearest(thing.position).distance);
      const turned = (axis) => vector(axis).applyQuaternion(new Quaternion(...thing.rotation));
      expect(gap(thing.position, vector(position).addScaledVector(vector(up), 0.2))).toBeLessThan(0.02);
      expect(gap(turned([0, 0, 1]), tangent) + gap(turned([0, 1, 0]), up)).toBeLessThan(0.05);
    }
  });

  test('builds to valid glTF, as do trees bent along it', async () => {
    for (const it of [track, { type: 'bend', path: 'line', asset: 'pine', gap: 40, land: 'ground' }]) {
      const { chunks } = await buildWorld(await load({ line, it }), { window: [-10, -10, 60, 60] });
      expect((await validateGltf(joined(chunks))).errors).toEqual([]);
    }
  });
});

describe('across a river', () => {
  const bounds = [-100, -60, 100, 60];
  const valley = {
    south: { type: 'coordinate', axis: 'z' },
    east: { type: 'coordinate', axis: 'x' },
    sides: {
      type: 'curve',
      input: 'south',
      points: [
        [-60, 6],
        [0, 0],
        [60, 6],
      ],
    },
    fall: { type: 'multiply', inputs: ['east', 0.01] },
    hills: { type: 'add', inputs: ['sides', 'fall'] },
    line: {
      type: 'spline',
      through: [
        [-60, -30],
        [-60, 30],
      ],
    },
  };
  const streams = { type: 'rivers', catchment: 0.008, width: 5 };
  /** The land after steps that each take the one before. */
  const landOf = async (nodes, ...chain) => {
    const names = chain.map((_, at) => (at === chain.length - 1 ? 'it' : `step${at}`));
    const linked = chain.map((step, at) => [names[at], { ...step, land: names[at - 1] ?? 'ground' }]);
    return (await load({ ...valley, ...nodes, ...Object.fromEntries(linked) }, { bounds })).output;
  };
  const sleepers = { type: 'place', points: 'row', assets: crates, scale: 0.2 };
  const row = { type: 'along', path: 'line', count: 61, align: 'path' };

  test.each([
    ['before', [sleepers, streams]],
    ['after', [streams, sleepers]],
  ])('a row that comes %s it loses only what would be under water', async (_, chain) => {
    const land = await landOf({ row }, ...chain);
    const waterAt = rayCaster(piecesOf(land));
    const wet = steps(61, (at) => at - 30).filter((z) => waterAt(-60, z)[0] > land.surface.heightAt(-60, z));
    const kept = thingsOf(land, bounds).map(({ position }) => Math.round(position[2]) + 0);
    expect(wet.length).toBeGreaterThan(3);
    expect([...kept, ...wet].sort()).toEqual(steps(61, (at) => at - 30).sort());
    expect(thingsOf(await landOf({ row: { ...row, lift: 3 } }, ...chain), bounds)).toHaveLength(61);
  });

  test('rails leave the sleepers that were laid before them', async () => {
    const land = await landOf({ row }, sleepers, { type: 'sweep', path: 'line' });
    expect(thingsOf(land, bounds)).toHaveLength(61);
  });

  test('a fence may come first, and its plan dips with it into the bed', async () => {
    const land = await landOf({}, { type: 'sweep', path: 'line', role: 'fence' }, streams);
    const points = planOf(land, bounds)
      .filter(({ role }) => role === 'fence')
      .flatMap(pointsOf);
    expect(points.filter(([, y, z]) => y < 0.1 * Math.abs(z) - 1.1).length).toBeGreaterThan(0);
    for (const [x, y, z] of points) expect(y).toBeCloseTo(land.surface.heightAt(x, z), 9);
  });
});

describe("a path beyond the world's bounds", () => {
  const bounds = [100, 100, 160, 160];
  const line = {
    type: 'spline',
    through: [
      [98, 110],
      [98, 150],
    ],
  };
  const built = async (nodes) => buildWorld(await load({ line, ...nodes }, { bounds }));

  test('still makes a model', async () => {
    const log = { type: 'sweep', path: 'line' };
    const world = await load({ line, it: log }, { bounds });
    expect(volumeOf(world.value('it').variants()[0].levels[0])).toBeGreaterThan(7);
  });

  test('reaches in by its offset, and is named if it does not', async () => {
    const it = { type: 'sweep', land: 'ground', path: 'line' };
    const [inside, outside] = [await built({ it: { ...it, offset: -9 } }), await built({ it })];
    expect([inside.counts.solid > 0, inside.warnings]).toEqual([true, []]);
    expect(outside.warnings).toMatchObject([{ code: 'NOTHING_PLACED', node: 'it' }]);
    const row = { type: 'along', path: 'line', count: 5, offset: -9 };
    expect((await built({ row, it: { type: 'place', land: 'ground', points: 'row' } })).counts.marker).toBe(5);
  });
});

test("a shape's outline serves as a path", async () => {
  const ring = { type: 'circle', radius: 10 };
  const world = await load({
    ring,
    row: { type: 'along', path: 'ring.outline', count: 8 },
    it: { type: 'place', land: 'ground', points: 'row' },
  });
  const angles = thingsOf(world.output, BOX).map(({ position }) => Math.atan2(position[2], position[0]));
  const eighths = angles.map((angle) => (Math.round((400 * angle) / Math.PI) / 100 + 8) % 8);
  expect(eighths.sort()).toEqual(steps(8, (row) => row));
});

test('a degenerate spline and a crossed profile are errors that point at their place', async () => {
  const it = { type: 'sweep', path: 'line' };
  const twice = await rejection(
    load({
      line: {
        type: 'spline',
        through: [
          [0, 0],
          [5, 5],
          [5, 5],
        ],
      },
      it,
    }),
  );
  expect(twice).toMatchObject({ code: 'INVALID_VALUE', details: { path: 'nodes.line.through[2]' } });
  expect(twice.message).toContain('points 1 and 2 are both at [5, 5]');
  const line = {
    type: 'spline',
    through: [
      [0, 0],
      [5, 5],
    ],
  };
  const crossed = await rejection(
    load({
      line,
      it: {
        ...it,
        profile: [
          [0, 0],
          [1, 1],
          [1, 0],
          [0, 1],
        ],
      },
    }),
  );
  expect(crossed.details.path).toBe('nodes.it.profile');
});
