// Walls, houses and towers as files give them out.
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { buildWorld, drawMap, loadWorld } from 'worldloom';
import { contentHash } from '../../src/math/content-hash.js';
import { masonryOf } from '../../src/terrain/land-masonry.js';
import { landTiles } from '../../src/terrain/land-tiles.js';
import { places } from '../roads/plan-support.js';
import { measure } from '../solid/measure.js';
import { rejection } from '../support/files.js';
import { gapsUnder, groundOf, joined, withRole } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';
import { validateGltf } from '../support/validator.js';
import { BOUNDS, blockerNear, exported, onLand, planned, trianglesOf } from './masonry-support.js';

const castle = onLand({
  rampart: { type: 'wall', through: places(-55, -40, -10, -25, 50, -35), crown: 'battlements' },
  lane: { type: 'road', through: places(10, -56, 15, 50) },
  home: { type: 'house', center: [-30, 20], yaw: 130 },
  towers: { type: 'tower', centers: [[50, -35], { at: [40, 30], storeys: 4 }], storeys: 2, roofColor: 'slate' },
});
const isBuilt = ({ role }) => role === 'wall' || role === 'building';
const countTriangles = (things) =>
  things.flatMap(({ primitives }) => primitives).reduce((sum, each) => sum + each.getIndices().getCount() / 3, 0);
const meshesOf = (source) =>
  source
    .tiles(BOUNDS)
    .flatMap((tile) => source.meshes(tile))
    .filter(isBuilt);

test('a castle is valid glTF, with one thing for each building, and lean', async () => {
  const { bytes, things, counts } = await exported(castle, { colliders: true });
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
  expect(
    withRole(things, 'building')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['home/0,0/0', 'towers/40,30/0', 'towers/50,-35/0']);
  expect(new Set(withRole(things, 'wall').map(({ parent }) => parent))).toEqual(new Set(['rampart']));
  expect(new Set(things.map(({ id }) => id)).size).toBe(things.length);
  expect(counts.collider).toBe(things.length / 2);
  expect(bytes.length / (countTriangles(things.filter(isBuilt)) / 44)).toBeLessThan(900);
});

test("the file holds the tiles' own triangles, also past 65,535 vertices", async () => {
  const { things, world } = await exported(onLand({ keep: { type: 'house', size: 14, storeys: 2, yaw: 50 } }));
  const [{ mesh }] = meshesOf(world.tiles());
  expect(mesh.positions.length / 3).toBeGreaterThan(65_535);
  const corners = trianglesOf(withRole(things, 'building')).flat();
  const strays = corners.map((corner, at) =>
    Math.hypot(...corner.map((value, axis) => value - mesh.origin[axis] - mesh.positions[3 * mesh.indices[at] + axis])),
  );
  expect([strays.length, strays.filter((stray) => !(stray < 1e-4)).length]).toEqual([mesh.indices.length, 0]);
});

test('buildings are the same at any tile size and on any number of workers', async () => {
  const hashes = async (tileSize) =>
    Object.fromEntries(
      meshesOf((await loadWorld(castle)).tiles({ tileSize })).map((thing) => [thing.id, contentHash(thing)]),
    );
  expect(await hashes(10)).toEqual(await hashes(1000));
  const hashOn = async (workers) =>
    contentHash(joined((await buildWorld(await loadWorld(castle), { workers, tileSize: 32, colliders: true })).chunks));
  expect(await hashOn(3)).toBe(await hashOn(1));
});

test("a point added at either end of a wall leaves the file's bricks on other segments as they were", async () => {
  const through = places(-30, 0, -18, 5, -6, 0, 6, 4, 18, 0, 30, 3);
  const middleOf = async (points) => {
    const { things } = await exported(onLand({ wall: { type: 'wall', through: points, height: 1.5 } }));
    const inner = withRole(things, 'wall').filter((thing) => Math.abs(thing.position[0]) < 18);
    return Object.fromEntries(inner.map((thing) => [thing.id, contentHash(thing.vertices())]));
  };
  const before = await middleOf(through);
  expect(Object.keys(before).length).toBeGreaterThanOrEqual(3);
  expect(await middleOf([[-45, 9], ...through, [44, -10]])).toEqual(before);
});

test('a view gets each part from one box, and none with its ground', async () => {
  const { output } = await loadWorld(castle);
  const idsIn = (box) => masonryOf(output, box).flatMap(({ parts }) => parts.map(({ id }) => id));
  const boxes = landTiles(output, { tileSize: 8 })
    .tiles(BOUNDS)
    .map(({ bounds }) => bounds);
  expect(boxes.flatMap(idsIn).sort()).toEqual(idsIn(BOUNDS).sort());
  expect(idsIn(BOUNDS).length).toBeGreaterThan(6);
  expect(meshesOf(landTiles(output, { cells: 32 }))).toEqual([]);
});

test('windows share out whole bricks and whole houses', async () => {
  const world = await loadWorld(castle);
  const built = async (window, lod = 0) => (await exported(castle, { window, lod })).things.filter(isBuilt);
  const [west, east] = [await built([-64, -64, -28.3, 64]), await built([-28.3, -64, 64, 64])];
  const whole = meshesOf(world.tiles()).reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
  expect(countTriangles(west) + countTriangles(east)).toBe(whole);
  expect(withRole(west, 'building').map(({ id }) => id)).toEqual(['home/0,0/0']);
  const reach = (things) =>
    withRole(things, 'wall')
      .flatMap((thing) => thing.vertices())
      .reduce((most, [x]) => Math.max(most, x), -Infinity);
  expect(Math.abs(reach(west) + 28.3)).toBeLessThan(0.9);
  expect(reach(await built([-64, -64, -28.3, 64], 1))).toBeCloseTo(-28.3, 3);
});

test('the cheap form has the same things and extents, and few triangles', async () => {
  const [fine, cheap] = [await exported(castle), await exported(castle, { lod: 1 })].map(({ things }) =>
    things.filter(isBuilt),
  );
  expect(cheap.map(({ id }) => id)).toEqual(fine.map(({ id }) => id));
  expect(countTriangles(cheap)).toBeLessThan(countTriangles(fine) / 20);
  const top = (thing) => thing.vertices().reduce((most, [, y]) => Math.max(most, y), -Infinity);
  // Finials and chimney pots are left out.
  for (const [at, thing] of cheap.entries())
    expect(Math.abs(top(thing) - top(fine[at]))).toBeLessThan(thing.role === 'wall' ? 0.2 : 2);
});

test("a house's door is along its node's +Z and in the plan, and only the collider lets one through", async () => {
  const { things } = await exported(castle, { colliders: true });
  const [home, collider] = ['home/0,0/0', 'home/0,0/0/collider'].map((id) => things.find((thing) => thing.id === id));
  const plan = await planned(castle);
  const [door] = plan.filter(({ parent, tags }) => parent === home.id && tags.includes('door'));
  const [[x, y, z]] = door.points;
  const [frontX, , frontZ] = home.matrix.slice(8);
  expect(Math.atan2(frontX, frontZ)).toBeCloseTo((130 * Math.PI) / 180, 6);
  expect(door.attributes.yaw).toBeCloseTo(130, 3);
  expect(Math.abs((x + 30) * frontX + (z - 20) * frontZ - 3)).toBeLessThan(0.3);
  const stops = (thing, aside, up) =>
    blockerNear(
      thing.triangles(),
      [x, y, z],
      4,
    )(...[1.5, -1.5].map((out) => [x + out * frontX + aside * frontZ, y + up, z + out * frontZ - aside * frontX]));
  expect([0.1, 1, 1.8].flatMap((up) => [-0.3, 0.3].map((aside) => stops(collider, aside, up)))).not.toContain(true);
  expect([stops(collider, 1, 0.4), stops(collider, 0, 2.7), stops(home, 0.1, 1)]).toEqual([true, true, true]);

  const { points } = plan.find(({ id }) => id === home.id);
  expect(points.at(-1)).toEqual(points[0]);
  expect(points.map(([atX, atY, atZ]) => [Math.hypot(atX + 30, atZ - 20), atY])).toEqual(
    Array(5).fill([expect.closeTo(5, 6), expect.closeTo(y, 3)]),
  );
});

test('--colliders gives trunks to plants and boxes to props, and nothing to water', async () => {
  const document = onLand(
    {
      woods: { type: 'scatter', spacing: 25, assets: ['birch'] },
      crates: { type: 'scatter', spacing: 25, role: 'prop', assets: [{ file: 'crate.gltf', scale: 1 }] },
    },
    { terrain: { seaLevel: -1 } },
  );
  const { things, bytes, counts } = await exported(document, { colliders: true, lod: 3 }, { readFile: memoryFiles() });
  expect((await validateGltf(bytes)).errors).toEqual([]);
  expect(counts.water).toBeGreaterThan(0);
  expect(counts.collider).toBe(counts.ground + counts.plant + counts.prop);
  const twinOf = ({ id, role }) =>
    things.find((thing) => thing.id === (role === 'ground' ? `${id}/collider` : id.replace('/', '/collider/')));
  const [tile, plant, prop] = ['ground', 'plant', 'prop'].map((role) => withRole(things, role)[0]);
  expect(twinOf(tile).triangles()).toEqual(tile.triangles());
  expect(measure(twinOf(prop).triangles())).toMatchObject({ faults: 0, volume: expect.closeTo(3, 3) });
  const trunk = measure(twinOf(plant).triangles());
  expect([trunk.faults, twinOf(plant).position]).toEqual([0, plant.position]);
  expect(trunk.volume / trunk.longestEdge).toSatisfy((area) => area > 0.01 && area < 1.5);
});

describe('without a land', () => {
  test('a house is a model with a cheap form, a collider and a door', async () => {
    const document = { nodes: { home: { type: 'house', size: [7, 5] } } };
    const { things, bytes, world } = await exported(document);
    expect((await validateGltf(bytes)).errors).toEqual([]);
    expect(things.map(({ role }) => role)).toEqual(['building']);
    const { levels, sockets, footprintRadius } = world.value('home').variants()[0];
    expect(levels[1][0].indices.length).toBeLessThan(levels[0][0].indices.length / 20);
    expect(Math.abs(footprintRadius - Math.hypot(3.5, 2.5))).toBeLessThan(0.3);
    expect(sockets).toMatchObject([{ name: 'door', yaw: expect.closeTo(0, 3) }]);
    expect(Math.abs(sockets[0].position[2] - 2.5)).toBeLessThan(0.3);
    expect((await exported(document, { colliders: true })).counts).toEqual({ building: 1, collider: 1 });
  });

  test('a tower can be scattered, and stands on the ground', async () => {
    const document = onLand(
      { follies: { type: 'scatter', assets: ['folly'], role: 'building', spacing: 40 } },
      { amplitude: 12, others: { folly: { type: 'tower', storeys: 1, radius: 2 } } },
    );
    const { things } = await exported(document, { lod: 1 });
    const ground = groundOf(things);
    expect(withRole(things, 'building').length).toBeGreaterThan(2);
    for (const folly of withRole(things, 'building')) expect(Math.max(...gapsUnder(folly, ground))).toBeLessThan(0);
  });

  test("a wall takes an atlas and a user's brick", async () => {
    const image = encode({ width: 4, height: 4, channels: 3, data: new Uint8Array(48).map((_, at) => 5 * at) });
    const wall = { type: 'wall', through: places(0, 0, 6, 0), atlas: 'stones.PNG', brick: 'table.gltf', color: 5 };
    const { things, bytes } = await exported(
      { nodes: { wall } },
      {},
      { readFile: memoryFiles({ 'stones.PNG': image }) },
    );
    expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
    const [primitive] = withRole(things, 'wall')[0].primitives;
    expect(new Uint8Array(primitive.getMaterial().getBaseColorTexture().getImage())).toEqual(image);
    expect(
      new Set(
        primitive
          .getAttribute('TEXCOORD_0')
          .getArray()
          .map((code) => code >> 14),
      ),
    ).toEqual(new Set([1]));
    const plain = await exported({ nodes: { wall: { ...wall, atlas: undefined, brick: undefined } } });
    expect(countTriangles(things) / 24).toBe(countTriangles(plain.things) / 44);
  });
});

test('a map shows roofs and walls', async () => {
  const document = structuredClone(castle);
  Object.assign(document.nodes.rampart, { color: 'crimson', thickness: 2 });
  const { data, channels } = decode(joined((await drawMap(await loadWorld(document), { size: 256 })).chunks));
  const colorAt = (x, z) => [...data.subarray(channels * (256 * 2 * (z + 64) + 2 * (x + 64)))].slice(0, 3);
  for (const [red, green] of [colorAt(-29, 21), colorAt(-10, -25)]) expect(red).toBeGreaterThan(1.3 * green);
  const [red, , blue] = colorAt(41, 31);
  expect(blue).toBeGreaterThan(red);
});

test('too many bricks are refused before any is laid, and the cheap form goes through', async () => {
  const rows = Array.from({ length: 8 }, (_, row) => [
    `wall${row}`,
    { type: 'wall', through: places(-60, 12 * row - 50, 60, 12 * row - 50), height: 20, brickSize: [0.15, 0.06] },
  ]);
  const world = await loadWorld(onLand(Object.fromEntries(rows)));
  const error = await rejection(buildWorld(world));
  expect([error.code, error.message]).toEqual(['LIMIT_EXCEEDED', expect.stringMatching(/ground and bricks.*--lod 1/)]);
  expect((await buildWorld(world, { lod: 1 })).counts.wall).toBeGreaterThanOrEqual(8);
});
