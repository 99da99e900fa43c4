import { expect, test } from 'vitest';
import { TARGETS } from '../../src/engines/manifest.js';
import { buildWorld } from '../../src/index.js';
import { joined } from '../support/glb.js';
import { validateGltf } from '../support/validator.js';
import {
  AWKWARD,
  CROOK,
  ENGINES,
  expectNear,
  exported,
  load,
  nodesOf,
  placed,
  plainThings,
  reachOf,
  village,
} from './support.js';

const SOURCE = (() => {
  const floats = new Float32Array(Uint8Array.from(Buffer.from(/base64,([^"]+)/.exec(CROOK)[1], 'base64')).buffer);
  return Array.from({ length: floats.length / 3 }, (_, at) => [...floats.subarray(3 * at, 3 * at + 3)]);
})();

/** Places each row as the engine would, and compares it with the same thing in the plain glTF. */
async function expectInPlace({ manifest, files, rows }, things) {
  const engine = ENGINES[manifest.target];
  const { origin, unitsPerMeter } = manifest.frame;
  const toEngine = (point) => engine.world(point.map((value, axis) => value - origin[axis]));
  const models = new Map();
  for (const { name, levels } of manifest.models)
    models.set(name, Object.values(await nodesOf(files.get(levels[0].file)))[0].map(engine.model));
  expect(rows.map(({ id }) => id).sort()).toEqual(things.map(({ id }) => id).sort());
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const thing of things) {
    const row = byId.get(thing.id);
    expect([row.role, row.parent, row.tags]).toEqual([thing.role, thing.parent, thing.tags ?? []]);
    expectNear(row.position, toEngine(thing.position), 1e-6, thing.id);
    expect(Math.min(...row.scale)).toBeGreaterThan(0);
    if (thing.primitives.length === 0) continue;
    const wanted = reachOf(thing.vertices().map(toEngine));
    expectNear(reachOf(placed(models.get(row.model), row)), wanted, 1e-4 * unitsPerMeter, thing.id);
    if (row.engine)
      expectNear(reachOf(placed(SOURCE.map(engine.model), row.engine)), wanted, 1e-4 * unitsPerMeter, thing.id);
  }
}

const world = await load(village(AWKWARD));
const things = await plainThings(world, { lod: 1 });

test.each(TARGETS)('every thing of a village lands in place and unmirrored in %s', async (target) => {
  const result = await exported(world, { target, lod: 1, recenter: target === 'unity' });
  const { rows, manifest, json, files } = result;
  await expectInPlace(
    result,
    things.filter(({ role }) => role !== 'ground' || target === 'godot'),
  );
  expect(manifest.frame.origin).toEqual(target === 'unity' ? [40, 0, -15] : [0, 0, 0]);
  expect(Object.keys(manifest.counts)).toEqual(expect.arrayContaining(['building', 'marker', 'road', 'water']));
  expect(rows.flatMap((row) => row.engine?.path ?? [])).toEqual([AWKWARD, AWKWARD, AWKWARD]);
  expect(new Set(rows.filter((row) => row.node === 'woods').map((row) => row.model)).size).toBe(1);
  expect([...files.keys()].sort()).toEqual([...manifest.files, 'manifest.json'].sort());
  expect(manifest.files.filter((name) => !/^[\w~/]+\.\w+$/.test(name))).toEqual([]);

  const plan = JSON.parse(joined((await buildWorld(world, { format: 'json' })).chunks)).features;
  const { splines } = json(manifest.splines);
  expect(splines.map(({ id }) => id)).toEqual(plan.filter(({ position }) => !position).map(({ id }) => id));
  expect(new Set(splines.map(({ closed }) => closed))).toEqual(new Set([true, false]));
  for (const { id, points, closed } of splines) {
    const feature = plan.find((each) => each.id === id);
    const wanted = feature.points.map((point) => point.map((value, axis) => value - manifest.frame.origin[axis]));
    const found = [...points, ...(closed ? [points[0]] : [])].flatMap(({ position }) => position);
    expectNear(found, wanted.flatMap(ENGINES[target].world), 1e-6, id);
    if (feature.widths) expect(points[0].width).toBe(feature.widths[0] * manifest.frame.unitsPerMeter);
  }
});

const YARD = {
  bounds: [-30, -30, 30, 30],
  assets: {
    cart_wheel: { file: 'crook.gltf' },
    UCX_hull: { file: 'crook.gltf', collider: 'convex' },
    frame: { file: 'crook.gltf', collider: 'mesh' },
    mist: { file: 'crook.gltf', collider: 'none' },
    CON: { file: 'crook.gltf', scale: 2 },
    con: { file: 'crook.gltf', scale: 3 },
  },
  edits: ['cart_wheel', 'UCX_hull', 'frame', 'mist', 'CON', 'con', 'birch'].map((asset, at) => ({
    add: `thing-${at}`,
    asset,
    role: asset === 'birch' ? 'plant' : 'prop',
    at: [6 * at - 20, 5],
  })),
  nodes: { ground: { type: 'terrain' } },
};

test('colliders go by the names that each importer knows, in valid files', async () => {
  const yard = await load(YARD);
  const twins = await plainThings(yard, { colliders: true });
  const found = {};
  for (const target of ['unreal', 'godot', 'unity']) {
    const { manifest, files, rows } = await exported(yard, { target });
    expect(new Set(manifest.files.map((name) => name.toLowerCase())).size).toBe(manifest.files.length);
    expect(manifest.files.filter((name) => /\/con\./i.test(name))).toEqual([]);
    for (const name of manifest.files.filter((name) => name.endsWith('.glb')))
      expect((await validateGltf(files.get(name))).errors, name).toEqual([]);
    found[target] = [];
    for (const row of rows.filter(({ role }) => role !== 'ground')) {
      const { levels, collider } = manifest.models.find(({ name }) => name === row.model);
      const nodes = await nodesOf(files.get(collider?.file ?? levels[0].file));
      if (!/^con/i.test(row.model)) found[target].push(`${collider?.shape} ${Object.keys(nodes).join(' ')}`);
      const twin = twins.find(
        ({ role, position }) => role === 'collider' && position[0] === 6 * row.id.match(/thing-(\d)/)[1] - 20,
      );
      expect(!!collider).toBe(!!twin);
      if (!twin) continue;
      const solid = placed(Object.values(nodes).at(-1).map(ENGINES[target].model), row);
      expectNear(reachOf(solid), reachOf(twin.vertices().map(ENGINES[target].world)), 0.01, row.id);
    }
    found[target] = found[target].map((line) => line.replace(/birch_\d/g, 'birch')).sort();
  }
  expect(found.unreal).toEqual([
    'box SM_cart_wheel UBX_SM_cart_wheel_00',
    'convex SM_UCX_hull UCX_SM_UCX_hull_00',
    'convex SM_birch UCX_SM_birch_00',
    'mesh SM_frame_collider',
    'undefined SM_mist',
  ]);
  expect(found.godot).toEqual([
    'box cart_wheel_mesh cart_wheel_body-convcolonly',
    'convex UCX_hull_mesh UCX_hull_body-convcolonly',
    'convex birch_mesh birch_body-convcolonly',
    'mesh frame_mesh frame_body-colonly',
    'undefined mist_mesh',
  ]);
  expect(found.unity).toContain('box cart_wheel_collider');
  const bare = await exported(yard, { target: 'unreal', colliders: false });
  expect(bare.manifest.models.filter(({ collider }) => collider)).toEqual([]);
  const { levels } = bare.manifest.models.find(({ name }) => name.startsWith('birch'));
  expect(levels.length).toBeGreaterThan(2);
  for (const [at, level] of levels.slice(1).entries()) {
    expect(level.triangles).toBeLessThan(levels[at].triangles);
    expect(level.screenSize).toBeLessThan(levels[at].screenSize);
  }
});

test.each([
  ['a dungeon', { nodes: { crypt: { type: 'dungeon', size: [16, 14] } } }, {}],
  ['a model', { nodes: { thing: { type: 'model', file: 'crook.gltf' } } }, {}],
  [
    'a volume',
    {
      bounds: [-20, -20, 20, 20],
      nodes: {
        hills: { type: 'noise', wavelength: 30, amplitude: 4 },
        rock: { type: 'sdf-ground', height: 'hills' },
        surface: { type: 'volume', field: 'rock', heights: [-8, 8] },
      },
    },
    { window: [-10, -20, 20, 12] },
  ],
])('%s exports what it has', async (kind, document, options) => {
  const other = await load(document);
  const result = await exported(other, { target: 'unreal', ...options });
  expect(result.rows.length).toBeGreaterThan(0);
  await expectInPlace(result, await plainThings(other, options));
  expect(result.manifest.ground).toBeUndefined();
  expect(result.manifest.grid && result.json(result.manifest.grid).size).toEqual(
    kind === 'a dungeon' ? [16, 14] : undefined,
  );
  await expect(exported(other, { target: 'unity', heightmapSize: 33 })).rejects.toThrow(/has no heightmap/);
});
