// Walls, houses and towers on a land: how they fit its ground, its roads and its plants.
import { describe, expect, test } from 'vitest';
import { loadWorld, parseWorld } from 'worldloom';
import { places } from '../roads/plan-support.js';
import { rejection } from '../support/files.js';
import { groundOf, surfaceOf, withRole } from '../support/glb.js';
import { boxesGltf, memoryFiles } from '../support/sample-files.js';
import {
  BOUNDS,
  blockerNear,
  crossings,
  exported,
  obstructions,
  onLand,
  planned,
  trianglesOf,
} from './masonry-support.js';

const rampart = { type: 'wall', through: places(-60, -30, -20, -6, 15, 4, 60, 40), height: 5, thickness: 1.2 };
const lane = { type: 'road', through: places(-48, 22, 50, -14) };
const coarse = { brickSize: [1.2, 0.5] };

describe.each([1, 2])('on the steep ground of seed %i', (seed) => {
  test('footings reach the ground, also where a later road has cut it away', async () => {
    const document = onLand(
      {
        rampart: { ...rampart, ...coarse },
        home: { type: 'house', center: [-20, -40], yaw: 25 * seed, ...coarse },
        keep: { type: 'tower', center: [30, -38], storeys: 1, ...coarse },
        cutting: { type: 'road', path: 'beside', maxGrade: 0.03 },
      },
      { seed, amplitude: 32, others: { beside: { type: 'spline', through: places(-55, -19, -22, 1, 13, 11) } } },
    );
    const { things, world } = await exported(document);
    const ground = groundOf(things);
    const upsideDown = trianglesOf([...withRole(things, 'wall'), ...withRole(things, 'building')]).map((triangle) =>
      triangle.map(([x, y, z]) => [x, -y, z]),
    );
    const underside = surfaceOf(upsideDown, 1);
    const features = (await planned(document)).filter(({ role }) => role === 'wall' || role === 'building');
    expect(features).toHaveLength(3);
    const under = features.flatMap(({ role, points }) => {
      const middle = [0, 2].map(
        (axis) => points.slice(1).reduce((sum, point) => sum + point[axis], 0) / (points.length - 1),
      );
      const inward = ([x, , z]) =>
        role === 'wall' ? [x, z] : [x + 0.06 * (middle[0] - x), z + 0.06 * (middle[1] - z)];
      return points
        .slice(2, -1)
        .flatMap((to, at) =>
          [0.1, 0.4, 0.8].map((share) =>
            inward(to.map((value, axis) => value + share * (points[at + 1][axis] - value))),
          ),
        );
    });
    // A joint between two bricks is no gap under the wall.
    const lowest = (x, z) =>
      Math.min(
        ...[-0.07, 0, 0.07].flatMap((dx) =>
          [-0.07, 0.07].map((dz) => -(underside(x + dx, z + dz)?.height ?? -Infinity)),
        ),
      );
    expect(Math.max(...under.map(([x, z]) => lowest(x, z) - ground(x, z).height))).toBeLessThan(0);
    expect(Math.max(...under.map(([x, z]) => ground(x, z).slope))).toBeGreaterThan(25);
    const before = world.value('ground').surface;
    expect(Math.max(...under.map(([x, z]) => before.heightAt(x, z) - ground(x, z).height))).toBeGreaterThan(0.5);
  });
});

describe.each([1, 3, 6])('a road on seed %i', (seed) => {
  test.each([
    ['after', { rampart: { ...rampart, ...coarse }, lane }],
    ['before', { lane, rampart: { ...rampart, ...coarse } }],
  ])('is clear through an arch when it comes %s the wall', async (order, chain) => {
    const document = onLand(chain, { seed });
    const { things, warnings } = await exported(document, { colliders: true });
    const plan = await planned(document);
    const [[road], [wall]] = ['road', 'wall'].map((role) => plan.filter((feature) => feature.role === role));
    const met = crossings(road.points, wall.points);
    expect([met.length, warnings]).toEqual([1, []]);
    if (order === 'after') expect(met[0].sine).toBeGreaterThan(0.95);
    const bricks = trianglesOf(withRole(things, 'wall'));
    const collider = trianglesOf(withRole(things, 'collider').filter(({ id }) => id.startsWith('rampart/')));
    const [x, y, z] = road.points[met[0].at];
    const [toX, , toZ] = road.points[met[0].at + 1];
    for (const triangles of [bricks, collider]) {
      expect(obstructions(road, triangles)).toEqual([]);
      const blocks = blockerNear(triangles, [x, y, z], 4);
      const overhead = [0, 0.25, 0.5, 0.75, 1].map((share) => [x + share * (toX - x), z + share * (toZ - z)]);
      expect(overhead.some(([atX, atZ]) => blocks([atX, y, atZ], [atX, y + 20, atZ]))).toBe(true);
    }
  });

  test('keeps off a wall that lies along its way, and goes around a tower', async () => {
    const document = onLand(
      {
        rampart: { type: 'wall', through: places(-30, 0, 10, 0) },
        keep: { type: 'tower', center: [25, 0] },
        lane: { type: 'road', through: places(-55, 0, 55, 0) },
      },
      { seed },
    );
    const { things, warnings } = await exported(document, { lod: 1 });
    const road = (await planned(document)).find(({ role }) => role === 'road');
    expect(warnings).toEqual([]);
    expect(
      crossings(road.points, [
        [-32, 0, 0],
        [30, 0, 0],
      ]),
    ).toEqual([]);
    expect(obstructions(road, trianglesOf([...withRole(things, 'wall'), ...withRole(things, 'building')]))).toEqual([]);
  });
});

test('a road that only glances a later wall is clear too', async () => {
  const document = onLand({ lane, rampart: { ...rampart, ...coarse } }, { seed: 11, amplitude: 16 });
  const plan = await planned(document);
  const [road, wall] = ['road', 'wall'].map((role) => plan.find((feature) => feature.role === role));
  expect(crossings(road.points, wall.points)[0].sine).toBeLessThan(0.2);
  expect(obstructions(road, trianglesOf(withRole((await exported(document)).things, 'wall')))).toEqual([]);
});

describe.each(['before', 'after'])('plants that come %s', (order) => {
  test('keep their crowns out of walls and houses, but grow in a courtyard', async () => {
    const woods = { type: 'scatter', spacing: 3, assets: ['crate'] };
    const square = (half) => places(-half, -half, half, -half, half, half, -half, half);
    const built = {
      rampart: { type: 'wall', through: places(-50, -30, 50, -30), thickness: 2 },
      cloister: { type: 'house', center: [0, 20], outline: square(16), courtyards: [square(10)] },
    };
    const document = onLand(order === 'before' ? { woods, ...built } : { ...built, woods }, {
      others: { crate: { type: 'model', file: 'tree.gltf' } },
    });
    const readFile = memoryFiles({ 'tree.gltf': boxesGltf([-0.1, 0, -0.1, 0.1, 2, 0.1], [-1, 2, -1, 1, 3, 1]) });
    const plants = withRole((await exported(document, { lod: 1 }, { readFile })).things, 'plant');
    const fromMiddle = ([x, , z]) => Math.max(Math.abs(x), Math.abs(z - 20));
    const isInside = (point) =>
      (Math.abs(point[0]) < 50 && Math.abs(point[2] + 30) < 1) || Math.abs(fromMiddle(point) - 13) < 3;
    expect(plants.flatMap((plant) => plant.vertices()).filter(isInside)).toEqual([]);
    expect(plants.filter(({ position }) => fromMiddle(position) < 10).length).toBeGreaterThan(8);
    expect(plants.filter(({ position }) => Math.abs(position[2] + 30) < 4).length).toBeGreaterThan(8);
  });
});

test('the ground under a house is bare', async () => {
  const { output } = await loadWorld(onLand({ home: { type: 'house', yaw: 30 } }, { amplitude: 0.1 }));
  const axis = { start: -6, count: 13, step: 2 };
  const lattice = { x: axis, z: axis };
  const patch = {
    lattice,
    heights: output.surface.heights(lattice),
    normals: new Float32Array(507).map((_, at) => +(at % 3 === 1)),
  };
  const bare = output.cover.weights(patch)[output.cover.kinds.findIndex(({ name }) => name === 'yard')];
  expect([bare[84], bare[85], bare[71], bare[0]]).toEqual([1, 1, 1, 0]);
});

test('a wall stops at the face of a tower, whichever node comes first', async () => {
  const [wall, keep] = [
    { type: 'wall', through: places(-20, 0, 0, 0) },
    { type: 'tower', radius: 4, floors: false, storeys: 2 },
  ];
  const ends = [];
  for (const chain of [
    { wall, keep },
    { keep, wall },
  ]) {
    const { things } = await exported(onLand(chain));
    ends.push(
      withRole(things, 'wall')
        .flatMap((thing) => thing.vertices())
        .reduce((most, [x]) => Math.max(most, x), -Infinity),
    );
  }
  expect(ends[0]).toBe(ends[1]);
  expect(Math.abs(ends[0] + 3.7)).toBeLessThan(0.5);
});

test('a wall follows a spline, and keeps the corners of a rectangle', async () => {
  const others = {
    curve: { type: 'spline', through: places(-50, -40, -20, -30, 0, -45, 40, -20) },
    yard: { type: 'rectangle', center: [0, 20], size: [30, 20] },
  };
  const document = onLand(
    { bent: { type: 'wall', path: 'curve' }, square: { type: 'wall', path: 'yard.outline' } },
    { others },
  );
  const [bent, square] = await planned(document);
  const { x, z } = (await loadWorld(document)).value('curve').inBox(BOUNDS);
  const gapTo = (atX, atZ) =>
    Math.min(
      ...bent.points.slice(1).map(([bx, , bz], at) => {
        const [ax, , az] = bent.points[at];
        const share = Math.min(
          Math.max(((atX - ax) * (bx - ax) + (atZ - az) * (bz - az)) / ((bx - ax) ** 2 + (bz - az) ** 2), 0),
          1,
        );
        return Math.hypot(ax + share * (bx - ax) - atX, az + share * (bz - az) - atZ);
      }),
    );
  expect(Math.max(...x.map((atX, at) => gapTo(atX, z[at])))).toBeLessThan(0.2);
  expect(square.points.at(-1)).toEqual(square.points[0]);
  for (const [atX, , atZ] of square.points)
    expect(Math.max(Math.abs(atX) - 15, Math.abs(atZ - 20) - 10)).toBeCloseTo(0, 6);
});

describe('an edit changes the keys of', () => {
  const line = places(-500, 10, -380, 30, -260, 5, -140, 20, -20, 10, 100, 30, 220, 5, 340, 20);
  const changed = async (before, after) => {
    const keysOf = async (wall) => {
      const chain = { wall: { type: 'wall', through: line, ...wall }, woods: { type: 'scatter', assets: ['crate'] } };
      const others = { crate: { type: 'model', file: 'crate.gltf' } };
      const source = (await loadWorld(onLand(chain, { bounds: null, others }), { readFile: memoryFiles() })).tiles({
        tileSize: 64,
      });
      return source.tiles([-512, 0, 512, 64]).map((tile) => [tile.bounds[0], source.key(tile)]);
    };
    const [old, now] = [await keysOf(before), await keysOf(after)];
    return now.filter(([, key], at) => key !== old[at][1]).map(([west]) => west);
  };

  test("tiles near a wall's new end alone", async () => {
    const tiles = await changed({}, { through: [...line, [460, 10]] });
    expect(tiles).toEqual(expect.arrayContaining([256, 320, 384]));
    expect(Math.min(...tiles)).toBeGreaterThanOrEqual(0);
  });

  test('the tile with a new gate alone', async () => {
    expect(await changed({}, { openings: [{ at: [-290, 10] }] })).toEqual([-320]);
  });
});

test('a house in water, on a road or outside the world is warned of', async () => {
  const warningsOf = async (chain, options = {}) => (await exported(onLand(chain, options), { lod: 1 })).warnings;
  const home = { type: 'house', centers: places(0, 0, 30, 40, 90, 0) };
  expect(await warningsOf({ lane: { type: 'road', through: places(-50, 0, 0, 0, 50, 0) }, home })).toMatchObject([
    { code: 'BUILDING_ON_ROAD', node: 'home', at: [0, 0], count: 1 },
    { code: 'BUILDING_OUTSIDE', wanted: 3, placed: 2 },
  ]);
  expect(await warningsOf({ home: { type: 'tower' } }, { terrain: { seaLevel: 10 } })).toMatchObject([
    { code: 'BUILDING_IN_WATER' },
  ]);
  expect(await warningsOf({ wall: { type: 'wall', through: places(200, 0, 220, 0) } })).toMatchObject([
    { code: 'NOTHING_PLACED' },
  ]);
});

test.each([
  ['wall', 'through:\n      - [0, 0]\n      - [0, 0]', 'through[1]', 6, /no direction/],
  ['wall', 'through: [[0, 0], [9, 0]]\n    height: 900', 'height', 5, /900/],
  [
    'wall',
    'through: [[0, 0], [9, 0]]\n    openings:\n      - at: [4, 0]\n        width: 80',
    'openings[0].width',
    7,
    /80/,
  ],
  ['house', 'color: slat', 'color', 4, /slate/],
  ['house', 'palette: { slat: "#000000" }', 'palette.slat', 4, /slate/],
  ['house', 'outline: [[0, 0], [8, 8], [8, 0], [0, 8]]', 'outline', 4, /cross/],
  ['house', 'atlas: crate.gltf', 'atlas', 4, /PNG, JPEG or WebP/],
  ['tower', 'centers:\n      - [0, 0]\n      - { at: [9, 9], storeys: 900 }', 'centers[1].storeys', 6, /900/],
  ['tower', 'center: [0, 0]\n    centers: [[1, 1]]', 'centers', 5, /not both/],
])('a bad %s points at its line: %s', async (type, text, path, line, message) => {
  const error = await rejection(
    parseWorld(`nodes:\n  it:\n    type: ${type}\n    ${text}\n`, { readFile: memoryFiles() }),
  );
  expect(error.details).toMatchObject({ node: 'it', path: `nodes.it.${path}`, line });
  expect(error.message).toMatch(message);
});
