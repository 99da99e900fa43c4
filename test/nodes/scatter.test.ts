import { describe, expect, test } from 'vitest';
import { buildWorld, Cache, loadWorld } from '../../src/index.js';
import { rejection } from '../support/files.js';
import { gapsUnder, groundOf, joined, leastDistance, readThings, surfaceOf, withRole } from '../support/glb.js';
import { boxesGltf, memoryFiles } from '../support/sample-files.js';

const BOUNDS = [-100, -100, 100, 100];
const readFile = memoryFiles({
  'post.gltf': boxesGltf([-0.2, 0, -0.2, 0.2, 4, 0.2]),
  'slab.gltf': boxesGltf([-3, 0, -2, 3, 1, 2]),
});
const post = [{ file: 'post.gltf' }];

function document(woods, more = {}, seed = 1) {
  const hills = { type: 'noise', wavelength: 120, octaves: 4, amplitude: 22 };
  return {
    seed,
    bounds: BOUNDS,
    nodes: {
      hills,
      ground: { type: 'terrain', height: 'hills' },
      woods: { type: 'scatter', land: 'ground', ...woods },
      ...more,
    },
  };
}
const thingsOf = async (source, options = {}) =>
  (await loadWorld(source, { readFile, ...options })).things(source.bounds);
const built = async (source) => readThings(joined((await buildWorld(await loadWorld(source, { readFile }))).chunks));
const byId = (things) =>
  new Map(
    things.map(({ id, position, rotation, scale, asset }) => [id, [...position, ...rotation, ...scale, asset?.hash]]),
  );

describe.each([1, 2, 3])('on seed %d', (seed) => {
  test.each([
    ['built-in trees', { assets: ['oak', 'pine'] }],
    ['a model with an off-centre pivot', { assets: [{ file: 'crate.gltf', scale: [1, 2] }], role: 'plant' }],
    ['wide models that lean', { assets: [{ file: 'slab.gltf' }], tilt: 0.7, spacing: 9 }],
  ])('%s touch the ground, float nowhere and sink no more than they must', async (_, woods) => {
    const things = await built(document({ maxSlope: 60, ...woods }, {}, seed));
    const ground = groundOf(things);
    const inside = withRole(things, 'plant').filter(
      ({ position }) => Math.max(Math.abs(position[0]), Math.abs(position[2])) < 95,
    );
    expect(inside.length).toBeGreaterThan(200);
    for (const plant of inside) {
      const [x, y, z] = plant.position;
      expect(y).toBeLessThanOrEqual(ground(x, z).height + 1e-4);
      const widest = Math.max(...gapsUnder(plant, ground, 8));
      expect(widest).toBeLessThan(0.05);
      expect(widest).toBeGreaterThan(-0.05);
    }
  });

  test('spacing, slope and height limits hold on the output triangles', async () => {
    const things = await built(
      document({ spacing: 5, minSlope: 8, maxSlope: 24, minHeight: -6, maxHeight: 9, assets: post }, {}, seed),
    );
    const ground = groundOf(things);
    const plants = withRole(things, 'plant');
    expect(plants.length).toBeGreaterThan(50);
    expect(leastDistance(plants.map((plant) => plant.position))).toBeGreaterThanOrEqual(5);
    for (const { position } of plants) {
      const { height, slope } = ground(position[0], position[2]);
      expect(Math.abs(slope - 16)).toBeLessThan(8.001);
      expect(Math.abs(height - 1.5)).toBeLessThan(7.501);
    }
  });

  test('nothing stands in the sea, unless it may', async () => {
    const sea = { ground: { type: 'terrain', height: 'hills', seaLevel: 1 } };
    const things = await built(document({ spacing: 7, maxSlope: 90, assets: [{ file: 'slab.gltf' }] }, sea, seed));
    const ground = groundOf(things);
    const water = surfaceOf(
      withRole(things, 'water').flatMap((tile) => tile.triangles()),
      20,
    );
    const feet = withRole(things, 'plant').flatMap((plant) => plant.vertices());
    expect(feet.length).toBeGreaterThan(500);
    for (const [x, , z] of feet) expect(ground(x, z)?.height ?? 2).toBeGreaterThan(1);
    for (let x = -99.3; x < 100; x += 3.1) {
      for (let z = -99.3; z < 100; z += 3.1) if (ground(x, z).height < 1) expect(water(x, z)?.height).toBe(1);
    }
    const weeds = await thingsOf(document({ underwater: true, assets: post }, sea, seed));
    expect(weeds.some((weed) => weed.position[1] < 0)).toBe(true);
  });

  test('footprints overlap neither their own kind nor what an earlier node placed', async () => {
    const slabs = {
      type: 'scatter',
      land: 'woods',
      spacing: 2,
      role: 'prop',
      assets: [{ file: 'slab.gltf', scale: [0.3, 1] }],
    };
    const things = await thingsOf(document({ spacing: 12, assets: post, scale: 3 }, { slabs }, seed));
    const discs = things.map(({ position, scale, role }) => [
      position[0],
      position[2],
      scale[0] * (role === 'prop' ? Math.hypot(3, 2) : Math.hypot(0.2, 0.2)),
    ]);
    expect(withRole(things, 'prop').length).toBeGreaterThan(400);
    const overlapping = discs.filter((a, i) =>
      discs.some((b, j) => j < i && Math.hypot(a[0] - b[0], a[1] - b[1]) < a[2] + b[2] - 1e-6),
    );
    expect(overlapping).toEqual([]);
  });
});

test('An exclusion moves every tree: it does not', async () => {
  const before = await thingsOf(document({ spacing: 4 }));
  const after = await thingsOf(document({ spacing: 4, exclude: [{ center: [12, -20], radius: 10 }] }));
  const away = ({ position }) => Math.hypot(position[0] - 12, position[2] + 20);
  expect(before.filter((tree) => away(tree) < 10).length).toBeGreaterThan(3);
  expect(after.filter((tree) => away(tree) < 10)).toEqual([]);
  // Its reach is the radius of a trunk.
  expect(byId(after.filter((tree) => away(tree) > 11))).toEqual(byId(before.filter((tree) => away(tree) > 11)));
});

test('polygons, paths and other things exclude too', async () => {
  const lane = {
    type: 'path',
    through: [
      [-200, 50],
      [200, 50],
    ],
  };
  const exclude = [
    {
      polygon: [
        [-80, -80],
        [0, -80],
        [0, 0],
        [-80, 0],
      ],
    },
    { around: 'lane', radius: 7 },
    'pond',
  ];
  const trees = await thingsOf(
    document(
      { spacing: 3, maxSlope: 90, assets: post, exclude },
      { lane, pond: { type: 'circle', center: [50, -50], radius: 25 } },
    ),
  );
  const margin = ({ position: [x, , z] }) =>
    Math.min(Math.max(Math.abs(x + 40), Math.abs(z + 40)) - 40, Math.abs(z - 50) - 9, Math.hypot(x - 50, z + 50) - 25);
  const margins = trees.map(margin);
  expect(Math.min(...margins)).toBeGreaterThan(0.19);
  expect(Math.min(...margins)).toBeLessThan(0.6);
});

test('moving an exclusion recomputes only nearby cells, two nodes downstream too', async () => {
  const bounds = [-1024, -1024, 1024, 1024];
  const world = (center) => ({
    ...document(
      { assets: post, exclude: [{ center, radius: 20 }] },
      {
        shrubs: { type: 'scatter', land: 'woods', spacing: 9, assets: post },
        stones: { type: 'scatter', land: 'shrubs', spacing: 10, role: 'prop', assets: post },
      },
    ),
    bounds,
  });
  const cache = new Cache();
  const cold = await loadWorld(world([60, 60]), { readFile, cache });
  cold.things(bounds);
  const warm = await loadWorld(world([70, 55]), { readFile, cache });
  const things = warm.things(bounds);
  for (const node of ['woods', 'shrubs', 'stones']) {
    expect(cold.work.get(node).computed).toBeGreaterThanOrEqual(256);
    expect(warm.work.get(node).computed).toBe(1);
  }
  expect(warm.work.get('ground').computed).toBe(0);
  expect(byId(things)).toEqual(byId(await thingsOf(world([70, 55]))));

  const keys = (each) =>
    each
      .tiles()
      .tiles(bounds)
      .map((tile) => each.tiles().key(tile));
  const before = keys(cold);
  expect(keys(warm).filter((key, index) => key !== before[index]).length).toBe(1);
});

test('density thins in proportion, and raising it only adds', async () => {
  const ramp = { across: { type: 'coordinate' }, ramp: { type: 'remap', input: 'across', from: [-100, 100] } };
  const [all, half, quarter, ramped] = await Promise.all(
    [1, 0.5, 0.25, 'ramp'].map((density) =>
      thingsOf({ ...document({ spacing: 2, maxSlope: 90, assets: post, density }, ramp), output: 'woods' }),
    ),
  );
  expect(half.length / all.length).toBeCloseTo(0.5, 1);
  const kept = byId(half);
  for (const [id, transform] of byId(quarter)) expect(kept.get(id)).toEqual(transform);
  expect(ramped.filter((tree) => tree.position[0] > 0).length / ramped.length).toBeCloseTo(0.75, 1);
});

test('weights, scales, yaw, floats, tags and attributes reach the glTF', async () => {
  const assets = [
    { file: 'post.gltf', weight: 3, scale: [1, 2] },
    { file: 'crate.gltf', scale: 0.5 },
    { asset: 'oak', weight: 0 },
  ];
  const woods = {
    spacing: 3,
    maxSlope: 90,
    assets,
    yaw: [10, 50],
    role: 'totem',
    tags: ['tall'],
    attributes: { hp: 5 },
    floats: { phase: [2, 3], level: 'hills' },
  };
  const things = await built(document(woods));
  const totems = withRole(things, 'totem');
  const posts = totems.filter((thing) => thing.node.getScale()[0] !== 0.5);
  expect(posts.length / totems.length).toBeCloseTo(0.75, 1);
  expect(new Set(totems.map((thing) => thing.node.getMesh())).size).toBe(2);
  const ground = groundOf(things);
  for (const { node, matrix, tags, attributes, position } of posts) {
    expect(Math.abs(node.getScale()[1] - 1.5)).toBeLessThanOrEqual(0.5);
    expect(Math.abs((Math.atan2(matrix[8], matrix[10]) * 180) / Math.PI - 30)).toBeLessThanOrEqual(20);
    expect([tags, attributes.hp, Math.floor(attributes.phase)]).toEqual([['tall'], 5, 2]);
    expect(Math.abs(attributes.level - ground(position[0], position[2]).height)).toBeLessThan(0.5);
  }
});

test.each([0, 0.5, 1])('tilt %d leans that share of the way to the normal', async (tilt) => {
  const slope = {
    across: { type: 'coordinate' },
    hills: { type: 'multiply', inputs: ['across', Math.tan(Math.PI / 6)] },
  };
  const [{ matrix }] = withRole(await built(document({ spacing: 40, tilt, assets: post }, slope)), 'plant');
  const lean = (tilt * Math.PI) / 6;
  expect(matrix.slice(4, 7)).toEqual([-Math.sin(lean), Math.cos(lean), 0].map((value) => expect.closeTo(value, 9)));
});

describe('count', () => {
  test.each([0, 1, 37, 2000])('places exactly %d, also where most of the land is ruled out', async (count) => {
    for (const minHeight of [-100, 6]) {
      const result = await buildWorld(await loadWorld(document({ count, minHeight, assets: post }), { readFile }), {
        format: 'json',
        tileSize: 70,
      });
      expect(result.counts.plant ?? 0).toBe(count);
      expect(result.warnings.filter((warning) => warning.code === 'SHORTFALL')).toEqual([]);
    }
  });

  test('a shortfall is a counted warning', async () => {
    const { warnings, counts } = await buildWorld(
      await loadWorld(document({ count: 5000, spacing: 10, assets: post }), { readFile }),
    );
    expect(warnings).toMatchObject([{ code: 'SHORTFALL', node: 'woods', wanted: 5000, placed: counts.plant }]);
    const impossible = await buildWorld(
      await loadWorld(document({ count: 5, minHeight: 500, assets: post }), { readFile }),
    );
    expect(impossible.warnings).toMatchObject([{ code: 'SHORTFALL', wanted: 5, placed: 0 }]);
  });

  test('needs bounds', async () => {
    const error = await rejection(loadWorld({ ...document({ count: 5 }), bounds: undefined }));
    expect(error).toMatchObject({ code: 'BOUNDS_REQUIRED', message: expect.stringContaining('Set bounds') });
  });
});

test('on a mesh, things stand on its top and never over an edge', async () => {
  const nodes = {
    table: { type: 'model', file: 'table.gltf' },
    cups: { type: 'scatter', mesh: 'table', spacing: 3, assets: post, scale: 2 },
  };
  const things = await built({ nodes });
  const [table] = withRole(things, 'solid');
  expect(Math.min(...table.vertices().map(([x]) => x))).toBe(-40);
  const top = surfaceOf(table.triangles(), 10);
  const cups = withRole(things, 'plant');
  expect(new Set(cups.map((cup) => Math.round(cup.position[1])))).toEqual(new Set([3, 7]));
  for (const cup of cups) {
    for (const [x, , z] of cup.vertices()) expect(top(x, z)).toBeDefined();
    expect(Math.max(...gapsUnder(cup, top))).toBeLessThan(0.05);
    expect(Math.min(...gapsUnder(cup, top))).toBeGreaterThan(-0.05);
  }
});

test('renaming a node moves nothing if it keeps its salt', async () => {
  const { nodes, ...top } = document({ assets: post });
  const { woods, ...rest } = nodes;
  const renamed = await thingsOf({ ...top, nodes: { ...rest, copse: { ...woods, salt: 'woods' } } });
  expect(byId(renamed)).toEqual(byId(await thingsOf({ ...top, nodes })));
  expect(renamed[0].id).toMatch(/^woods\/-?\d+,-?\d+\/\d+$/);
});

test('a path named as an exclusion keeps its whole width clear', async () => {
  const lane = {
    type: 'path',
    through: [
      [-200, 0],
      [200, 0],
    ],
    width: 30,
  };
  const trees = await thingsOf(document({ spacing: 3, maxSlope: 90, assets: post, exclude: ['lane'] }, { lane }));
  expect(Math.min(...trees.map((tree) => Math.abs(tree.position[2])))).toBeCloseTo(15.4, 0);
});

test('fields are sampled at the height of the ground', async () => {
  const more = { ground: { type: 'terrain', height: 'hills' }, up: { type: 'coordinate', axis: 'y' } };
  const trees = await thingsOf(document({ assets: post, density: 'up', floats: { level: 'up' } }, more));
  expect(trees.length).toBeGreaterThan(30);
  for (const { position, attributes } of trees)
    expect([attributes.level > 0, Math.abs(attributes.level - position[1]) < 0.3]).toEqual([true, true]);
});

test('minSlope alone lifts the usual slope limit, and crossed limits are refused', async () => {
  const steep = { hills: { type: 'multiply', inputs: ['across', 2] }, across: { type: 'coordinate' } };
  expect([
    (await thingsOf(document({}, steep))).length,
    (await thingsOf(document({ minSlope: 45 }, steep))).length > 100,
  ]).toEqual([0, true]);
  await expect(thingsOf(document({ minHeight: 9, maxHeight: 3 }))).rejects.toThrow('above maxHeight');
});

test('a count is met in a small patch of a large world, and stops when the patch is full', async () => {
  const source = (woods, half) => ({
    ...document({ density: 'patch', maxSlope: 90, ...woods }, { patch: { type: 'circle', radius: 15 } }),
    bounds: [-half, -half, half, half],
  });
  const build = async (...args) => buildWorld(await loadWorld(source(...args), { readFile }), { format: 'json' });
  expect(await build({ count: 40, assets: post }, 1024)).toMatchObject({ counts: { plant: 40 }, warnings: [] });
  const { warnings } = await build({ count: 900, assets: [{ file: 'crate.gltf' }] }, 20);
  expect(warnings).toMatchObject([{ code: 'SHORTFALL', message: expect.stringContaining('They fill the ground') }]);
});

test('a mesh comes once with any window that it reaches into', async () => {
  const nodes = {
    table: { type: 'model', file: 'table.gltf' },
    cups: { type: 'scatter', mesh: 'table', assets: post },
  };
  const world = await loadWorld({ bounds: BOUNDS, nodes }, { readFile });
  const solids = async (window) => (await buildWorld(world, { window, tileSize: 9 })).counts.solid;
  expect([await solids([20, 20, 60, 60]), await solids(undefined), await solids([50, 50, 60, 60])]).toEqual([
    1,
    1,
    undefined,
  ]);
});
