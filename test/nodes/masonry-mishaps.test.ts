// Buildings that stand badly, are written badly, or are far larger than what is asked for.
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld } from 'worldloom';
import { contentHash } from '../../src/math/content-hash.js';
import { masonryOf } from '../../src/terrain/land-masonry.js';
import { planOf } from '../../src/terrain/land-queries.js';
import { measureStructures } from '../../src/terrain/tile-structures.js';
import { places } from '../roads/plan-support.js';
import { rejection } from '../support/files.js';
import { withRole } from '../support/glb.js';
import { BOUNDS, exported, obstructions, onLand, planned, trianglesOf } from './masonry-support.js';

const lane = { type: 'road', path: 'way', width: 4 };
const along = (...through) => ({ amplitude: 1, others: { way: { type: 'spline', through: places(...through) } } });
const warningsOf = async (document, options = {}) =>
  (await buildWorld(await loadWorld(document), { format: 'json', ...options })).warnings;
const gate = (x) => ({ at: [x, 0], width: 5, height: 4, shape: 'square', fitting: 'none' });

describe.each(['before', 'after'])('a road that comes %s', (order) => {
  test.each([
    ['inside a wall', true, { type: 'wall', through: places(-20, 1, 20, 1) }],
    ['past the end of a wall', true, { type: 'wall', through: places(0, 1, 0, 20) }],
    ['beside a wall', false, { type: 'wall', through: places(-20, 2.7, 20, 2.7) }],
    ['across a wall', false, { type: 'wall', through: places(-15, -20, 15, 20), thickness: 2 }],
    ['through a house', true, { type: 'house' }],
    ['through the side of a tower', true, { type: 'tower', center: [0, 4] }],
    ['through a gatehouse', false, { type: 'house', size: [8, 9], storeys: 2, openings: [gate(-4), gate(4)] }],
  ])('and runs %s is warned of just if a cart would be stopped', async (_, isBlocked, it) => {
    const floor = it.openings && { floorLevel: 0, floors: false };
    const chain = order === 'before' ? { lane, it: { ...it, ...floor } } : { it: { ...it, ...floor }, lane };
    const document = onLand(chain, { ...along(-50, 0, 50, 0), amplitude: 0.01 });
    const { things, warnings } = await exported(document, { lod: 1 });
    const road = (await planned(document)).find(({ role }) => role === 'road');
    const built = trianglesOf([...withRole(things, 'wall'), ...withRole(things, 'building')]);
    expect(obstructions(road, built).length > 0).toBe(isBlocked);
    expect(warnings).toMatchObject(isBlocked ? [{ code: 'BUILDING_ON_ROAD', node: 'it' }] : []);
  });

  test('may run right up to a door', async () => {
    const it = { type: 'house' };
    expect(await warningsOf(onLand(order === 'before' ? { lane, it } : { it, lane }, along(0, 50, 0, 3)))).toEqual([]);
  });
});

test('a warning names a place in the window, and counts alike at any tile size', async () => {
  const document = onLand({ lane, it: { type: 'house', centers: places(-30, 0, 10, 0, 40, 0) } }, along(-60, 0, 60, 0));
  for (const tileSize of [16, 256])
    expect(await warningsOf(document, { window: [0, -20, 64, 20], tileSize })).toMatchObject([
      { at: [10, 0], count: 2 },
    ]);
});

test('a wall may wade, but is warned of when it drowns', async () => {
  const wall = { type: 'wall', through: places(-30, 0, 30, 0), crown: 'battlements', height: 4 };
  const inSea = (seaLevel) => warningsOf(onLand({ wall }, { amplitude: 0.3, terrain: { seaLevel } }));
  expect(await inSea(2)).toEqual([]);
  expect(await inSea(5)).toMatchObject([{ code: 'BUILDING_IN_WATER', node: 'wall' }]);
});

test("a tower that a wall's arch cuts is the same whichever is asked for first", async () => {
  const document = onLand(
    { keep: { type: 'tower', center: [0, 4] }, wall: { type: 'wall', through: places(0, -20, 0, 4), height: 6 }, lane },
    along(-50, 0, 50, 0),
  );
  const { output } = await loadWorld(document);
  const [first, second] = [0, 1].map(() => contentHash(masonryOf(output, BOUNDS)));
  expect(first).toBe(second);
});

/** The world's output, and how far east its ground has been read. */
async function watched(document) {
  const { output } = await loadWorld(document);
  const seen = { east: -Infinity };
  const surface = Object.create(output.surface);
  surface.heightAt = (x, z) => {
    seen.east = Math.max(seen.east, x);
    return output.surface.heightAt(x, z);
  };
  return { land: { ...output, surface }, seen };
}

const rowOf = (count, gap) => Array.from({ length: count }, (_, at) => [gap * at, 0]);

test.each([
  ['a long wall', { type: 'wall', through: places(0, 0, 40_000, 0) }],
  ['a long row of houses', { type: 'house', centers: rowOf(400, 100) }],
])('a small window on %s reads no ground far from it', async (_, it) => {
  const { land, seen } = await watched(onLand({ it }, { bounds: null }));
  expect(planOf(land, BOUNDS).length).toBeGreaterThan(0);
  expect(seen.east).toBeLessThan(1000);
});

test("a long wall's sections join up into its line", async () => {
  const { output } = await loadWorld(
    onLand({ it: { type: 'wall', through: places(0, 0, 6000, 0) } }, { bounds: null }),
  );
  const sections = output.works[0].plan([-10, -10, 7000, 10], output.surface);
  expect(sections.map(({ parent }) => parent)).toEqual(Array(12).fill('it'));
  expect([...sections.map(({ points }) => points[0]), 6000]).toEqual([
    0,
    ...sections.map(({ points }) => points.at(-3)),
  ]);
});

test('planning stops once there are too many bricks for a build', async () => {
  const it = { type: 'tower', centers: rowOf(200, 100), storeys: 20, brickSize: [0.15, 0.06], windows: false };
  const { land, seen } = await watched(onLand({ it }, { bounds: null }));
  const { triangles } = measureStructures(land, { bounds: [-50, -50, 20_000, 50] }, undefined);
  expect(triangles).toBeGreaterThan(60e6);
  expect(seen.east).toBeLessThan(3000);
});

test.each([
  ['wall', 'through: [[0, 0], [9, 0]], openings: [{ at: [4, 0] }, { at: [40, 0] }]', 'openings[1].at', /in the world/],
  ['house', 'center: [40, 40], openings: [{ at: [40, 43] }]', 'openings[0].at', /from its center/],
  ['house', 'centers: [[0, 0], [20, 0], { at: [0, 0] }]', 'centers[2]', /centers\[0\]/],
  ['wall', 'through: [[0, 0], [9, 0], [0, 0], [9, 0]]', 'through[2]', /second time/],
  ['house', `chimneys: ${JSON.stringify(rowOf(51, 0))}`, 'chimneys', /50/],
  ['house', 'floorLevel: 1e6', 'floorLevel', /footings/],
])('a bad %s is refused on a land and as a model: %s', async (type, text, path, message) => {
  const ground = 'bounds: [-64, -64, 64, 64]\nnodes:\n  ground: { type: terrain, height: 0 }\n';
  for (const source of [`${ground}  it: { land: ground,`, '\n\nnodes:\n  it: {']) {
    const error = await rejection(
      parseWorld(`${source} type: ${type}, ${text} }\n`).then((world) => buildWorld(world)),
    );
    expect(error.details).toMatchObject({ node: 'it', path: `nodes.it.${path}`, line: 4 });
    expect(error.message).toMatch(message);
  }
});

test('a floor high in the mountains is no mistake', async () => {
  const { counts } = await exported(
    onLand({ it: { type: 'house', floorLevel: 3001 } }, { terrain: { height: 3000 } }),
    { lod: 1 },
  );
  expect(counts.building).toBe(1);
});
