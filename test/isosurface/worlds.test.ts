import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from 'worldloom';
import { hexColor } from 'worldloom/math';
import { listThings } from 'worldloom/values';
import { dot } from '../support/arithmetic.js';
import { rejection } from '../support/files.js';
import { joined, readThings, withRole } from '../support/glb.js';
import { ROOT } from '../support/needs.js';
import { validateGltf } from '../support/validator.js';
import { CLOSED, crossings, minus, normalOf, survey, trianglesOf, vertexOf } from './support.js';

const EVERYWHERE = [-999, -999, 999, 999];

function tilesOf({ output }, level = 0) {
  let tiles = output.roots(EVERYWHERE);
  while (tiles[0]?.level > level) tiles = tiles.flatMap((tile) => output.children(tile));
  return tiles;
}
const contentOf = (world, level) => tilesOf(world, level).map((tile) => world.output.content(tile));
const meshesOf = (world, level) => contentOf(world, level).flatMap(({ meshes }) => meshes.map(({ mesh }) => mesh));
const thingsOf = (world) => listThings(contentOf(world).flatMap(({ instances }) => instances));

function verticesOf(world) {
  return meshesOf(world).flatMap((mesh) =>
    Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => ({
      position: vertexOf(mesh, vertex),
      normal: normalOf(mesh, vertex),
      color: [...mesh.attributes.COLOR_0.values.subarray(3 * vertex, 3 * vertex + 3)],
    })),
  );
}

/** A block 40 m wide and 24 m high, with a room in it that is 8 m high. */
const room = (rock = {}, more = {}) => ({
  nodes: {
    block: { type: 'sdf-box', size: [40.5, 24.5, 40.5], rounding: 2 },
    hall: { type: 'sdf-box', size: [28.5, 8.5, 28.5] },
    hollow: { type: 'sdf-difference', inputs: ['block', 'hall'] },
    cave: { type: 'volume', field: 'hollow', ...rock },
    ...more,
  },
});

test.each([undefined, 77])('the exported ground of the asteroid is one watertight mesh, seed %s', async (seed) => {
  const set = seed ? { 'asteroid.cellSize': 2.3 } : {};
  const world = await loadWorld(join(ROOT, 'examples/asteroid.yaml'), { seed, set });
  const bytes = joined((await buildWorld(world)).chunks);
  expect((await validateGltf(bytes)).errors).toEqual([]);
  const grounds = withRole(await readThings(bytes), 'ground');
  expect(grounds).toHaveLength(1);
  const [primitive, ...others] = grounds[0].node.getMesh().listPrimitives();
  expect(others).toEqual([]);
  const positions = primitive.getAttribute('POSITION').getArray();
  const measured = survey([{ origin: [0, 0, 0], positions, indices: primitive.getIndices().getArray() }]);
  expect(measured).toMatchObject(CLOSED);
  expect(measured.volume).toBeGreaterThan(200_000);
  // Closed by its indices too: welding by position merged nothing.
  expect(measured.euler).toBe(positions.length / 3 - measured.triangles / 2);
});

test('ground is cut off and closed at the bounds, at every level', async () => {
  const nodes = {
    hills: { type: 'noise', wavelength: 40, amplitude: 5 },
    solid: { type: 'sdf-ground', height: 'hills' },
    it: { type: 'volume', field: 'solid', cellSize: 1.1 },
  };
  const world = await loadWorld({ bounds: [-70, 3, 75.5, 30], nodes });
  expect(world.output.topLevel).toBe(1);
  for (const level of [0, 1]) {
    const meshes = meshesOf(world, level);
    expect(survey(meshes)).toMatchObject({ ...CLOSED, euler: 2 });
    const xs = trianglesOf(meshes)
      .map(([[x]]) => x)
      .sort((a, b) => a - b);
    expect([xs[0], xs.at(-1)]).toEqual([expect.closeTo(-70, 1), expect.closeTo(75.5, 1)]);
  }
  const endless = await loadWorld({ nodes });
  expect(endless.output.closed).toBe(false);
  const height = endless.value('hills').sample({ x: Float64Array.of(1e7), z: Float64Array.of(0) })[0];
  expect(endless.raycast({ origin: [1e7, 99, 0], direction: [0, -1, 0] }).point[1]).toBeCloseTo(height, 0);
});

describe('cover', () => {
  const [rock, grass, moss, soot] = ['#808080', '#00ff00', '#0000ff', '#ff0000'];
  const cover = [
    { name: 'rock', color: rock },
    { name: 'grass', color: grass, maxSlope: 40, sky: 'open' },
    { name: 'moss', color: moss, maxSlope: 40, sky: 'covered' },
    { name: 'soot', color: soot, minSlope: 140, minHeight: 0 },
  ];
  const colorNear = (vertices, place) =>
    vertices.find(({ position }) => Math.hypot(...minus(position, place)) < 0.6).color;
  const like = (hex) => hexColor(hex).map((part) => expect.closeTo(part, 2));

  test('follows slope, height and sky, and an edit has its own', async () => {
    const edits = [
      { dig: { center: [-10, 12, 0], radius: 4 } },
      { fill: { center: [10, 12, 0], radius: 4, material: 'soot' } },
    ];
    const vertices = verticesOf(await loadWorld({ ...room({ cover, occlusion: 0 }), edits }));
    const places = [
      [0, 12, 9],
      [0, -4, 0],
      [0, 4, 0],
      [0, -12, 0],
      [20, 0, 0],
      [-10, 8, 0],
      [10, 16, 0],
    ];
    expect(places.map((place) => colorNear(vertices, place))).toEqual(
      [grass, moss, soot, rock, rock, rock, soot].map(like),
    );
  });

  test('after an edit is the same as if it were all painted afresh', async () => {
    const ball = { fill: { center: [3, 12, 2], radius: 3, blend: 1 } };
    // This ball of air misses the block, but the box round it holds every vertex.
    const air = [{ dig: { center: [100, 100, 100], radius: 125 } }];
    const world = await loadWorld(room({ cellSize: 1.3 }));
    const colorsOf = (edits) => verticesOf(world.edit(edits)).map(({ color }) => `${color}`);
    expect(colorsOf([ball])).toEqual(colorsOf([...air, ball]));
    expect(colorsOf([ball])).not.toEqual(colorsOf(air));
  });

  test('darkens in caves and more in their corners, alike on both sides of a border', async () => {
    const vertices = verticesOf(await loadWorld(room({ cover: [cover[0]] })));
    const [top, floor, corner] = [
      [0, 12, 0],
      [0, -4, 0],
      [14, -4.2, 0],
    ].map((place) => colorNear(vertices, place)[1]);
    expect(top).toBeCloseTo(hexColor(rock)[1], 2);
    expect(floor).toBeLessThan(0.85 * top);
    expect(corner).toBeLessThan(0.85 * floor);
    const distinct = (name) => new Set(vertices.map(name)).size;
    expect(distinct(({ position }) => `${position}`)).toBeLessThan(vertices.length);
    expect(distinct(({ position, color }) => `${position} ${color}`)).toBe(distinct(({ position }) => `${position}`));
  });
});

describe('scattered things', () => {
  const scatter = { type: 'volume-scatter', assets: ['dripstone'], spacing: 3, scale: 0.6 };
  const layers = {
    standing: { ...scatter, volume: 'cave', sky: 'covered' },
    hanging: { ...scatter, volume: 'standing', minSlope: 150, minHeight: 0 },
    stones: { ...scatter, volume: 'hanging', assets: ['rock'], spacing: 2, maxSlope: 180, tilt: 1 },
  };
  const upOf = ({ rotation: [x, y, z, w] }) => [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)];

  test('stand where they are told, on the triangles and clear of each other', async () => {
    const world = await loadWorld(room({ cellSize: 2 }, layers));
    const things = thingsOf(world);
    const of = (node) => things.filter((thing) => thing.node === node);
    expect(new Set(things.map(({ id }) => id)).size).toBe(things.length);
    for (const [node, sign] of [
      ['standing', 1],
      ['hanging', -1],
    ]) {
      expect(of(node).length).toBeGreaterThan(10);
      for (const thing of of(node)) {
        expect(upOf(thing)[1]).toBeCloseTo(sign);
        expect(Math.abs(thing.position[1] + 4.25 * sign)).toBeLessThan(0.7);
      }
    }
    const triangles = trianglesOf(meshesOf(world));
    for (const thing of things.filter((_, row) => row % 12 === 0)) {
      const hits = crossings(
        triangles,
        minus(
          thing.position,
          upOf(thing).map((part) => 1e-6 * part),
        ),
        upOf(thing),
      );
      const [first] = hits.sort((a, b) => a.distance - b.distance);
      expect(first.leaves).toBe(true);
      expect(first.distance).toBeLessThan(0.5 * thing.asset.extent.max[1] * thing.scale[1] + 0.05);
    }
    const radiusOf = ({ asset, scale }) => asset.radius * scale[0];
    const tooNear = (a, b) => {
      const gap = minus(a.position, b.position);
      // Sinking moves them a little.
      const least = Math.max(a.node === b.node ? layers[a.node].spacing : 0, radiusOf(a) + radiusOf(b)) - 0.3;
      return a !== b && dot(gap, gap) < least * Math.abs(least);
    };
    expect(things.filter((a) => things.some((b) => tooNear(a, b)))).toEqual([]);
  });

  test('go where it is dug and nowhere else, and only nearby tiles get new keys', async () => {
    const world = await loadWorld(room({}, layers));
    const center = [12, -4, 12];
    const dug = world.edit({ dig: { center, radius: 4 } });
    const [before, after] = [world, dug].map(
      (each) => new Map(thingsOf(each).map((thing) => [thing.id, thing.position])),
    );
    const distanceOf = (position) => Math.hypot(...minus(position, center));
    expect([...before.values()].filter((position) => distanceOf(position) < 4).length).toBeGreaterThan(0);
    for (const [id, position] of after) expect([before.get(id), distanceOf(position) > 4]).toEqual([position, true]);
    for (const [id, position] of before) if (distanceOf(position) > 7) expect(after.has(id)).toBe(true);
    const changed = tilesOf(world).filter((tile) => world.output.tileKey(tile) !== dug.output.tileKey(tile));
    expect(changed.length).toBeLessThan(tilesOf(world).length);
    const same = tilesOf(world).filter(
      (tile) => !changed.some(({ x, y, z }) => `${[x, y, z]}` === `${[tile.x, tile.y, tile.z]}`),
    );
    for (const tile of same.slice(0, 2))
      expect(dug.output.content(tile).meshes[0].mesh.positions).toBe(
        world.output.content(tile).meshes[0].mesh.positions,
      );
  });
});

test('glowing things light the rock near them in a view, until they are dug away, and never in a file', async () => {
  const lamps = { type: 'volume-scatter', volume: 'cave', assets: ['crystal'], spacing: 9, sky: 'covered', scale: 0.7 };
  const world = await loadWorld(room({ cellSize: 2 }, { lamps }));
  const litOf = (shown) =>
    tilesOf(shown)
      .flatMap((tile) => shown.output.content(tile, { shown: true }).meshes)
      .flatMap(({ mesh }) =>
        Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
          mesh.attributes._LIGHT.values[3 * vertex + 2] > 0 ? [vertexOf(mesh, vertex)] : [],
        ).flat(),
      );
  const things = thingsOf(world);
  const lit = litOf(world);
  const apart = (place, { position }) => Math.hypot(...minus(place, position));
  expect(things.length).toBeGreaterThan(0);
  for (const thing of things) expect(lit.some((place) => apart(place, thing) < 2)).toBe(true);
  const reachOf = ({ asset, scale }) => 7 * asset.extent.max[1] * scale[1];
  expect(lit.filter((place) => things.every((thing) => apart(place, thing) > reachOf(thing)))).toEqual([]);
  expect(litOf(world.edit(things.map(({ position }) => ({ dig: { center: position, radius: 1 } }))))).toEqual([]);
  expect(Object.keys(meshesOf(world)[0].attributes)).toEqual(['NORMAL', 'COLOR_0']);
});

test('what is filled in far out in empty space is meshed', async () => {
  const world = (await loadWorld(room({ cellSize: 2 }))).edit({ fill: { center: [300, -200, 0], radius: 9 } });
  const far = meshesOf(world).filter(({ origin }) => origin[0] > 200);
  expect(survey(far)).toMatchObject({ ...CLOSED, euler: 2 });
});

const stones = (more) => ({ stones: { type: 'volume-scatter', volume: 'cave', ...more } });
test('a scatter that finds no place is warned of', async () => {
  const warningsOf = async (minHeight) =>
    (await buildWorld(await loadWorld(room({ cellSize: 3 }, stones({ minHeight }))))).warnings;
  expect(await warningsOf(0)).toEqual([]);
  expect(await warningsOf(50)).toMatchObject([{ code: 'NOTHING_PLACED', node: 'stones' }]);
});

test.each([
  [{ nodes: { n: { type: 'noise', dimensions: 3 }, v: { type: 'volume', field: 'n' } } }, /Set heights/],
  [{ ...room(), bounds: [100, 100, 200, 200] }, /air everywhere within the world's bounds/],
  [room({ heights: [3, 3] }), /lower height/],
  [{ ...room(), edits: [{ dig: { center: [0, 0, 0] } }] }, /edits\[0\].*center and radius/],
  [{ ...room(), edits: [{ fill: { center: [0, 0, 0], radius: 1, material: 'gras' } }] }, /"grass"/],
  [room({ cover: [{ name: 'rock', color: '#888888', sky: 'open' }] }), /lies everywhere/],
  [room({}, stones({ spacing: 0.01 })), /from 0.25 to 128/],
  [room({}, stones({ minSlope: 100, maxSlope: 90 })), /above its maximum/],
  [room({}, stones({ salt: 'cave' })), /would clash/],
  [{ nodes: { it: { type: 'sdf-box', size: 4, rounding: 3 } } }, /rounding.*from 0 to 2/],
  [{ nodes: { it: { type: 'tunnels', spacing: 12 } } }, /width.*from 0 to 4/],
])('a bad document is refused: %#', async (document, message) => {
  expect((await rejection(loadWorld(document))).message).toMatch(message);
});
