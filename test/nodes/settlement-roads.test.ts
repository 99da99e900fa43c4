import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { landTiles } from 'worldloom/terrain';
import { withRole } from '../support/glb.js';
import { SHARED, testWith } from '../support/needs.js';
import { memoryFiles } from '../support/sample-files.js';
import {
  apart,
  BOUNDS,
  boxes,
  built,
  fitFaults,
  isWithin,
  onHills,
  surfaceWith,
  tagged,
  triples,
  underside,
  walkFrom,
} from './settlement-support.js';

const hamlet = boxes('village', { size: 110 });
const road = (...through) => ({ type: 'road', through, width: 4, maxGrade: 0.2 });
const from = (things, node) => things.filter(({ id }) => id.startsWith(`${node}/`));
const linesOf = (world, box, node) =>
  from(withRole(world.plan(box), 'road'), node).map(({ points }) => triples(points));
const fencesOn = (things, node) => {
  const surface = surfaceWith(from(things, node), 'road', 'bridge');
  return tagged(things, 'fence').filter((piece) => underside(piece).some(([x, , z]) => surface(x, z)));
};

describe('a road', () => {
  test('that is already there is the main street, with a gate at each end', async () => {
    const { things, world } = await built(onHills({ high: road([-105, -20], [105, 25]), hamlet }));
    const [line] = linesOf(world, BOUNDS, 'high');
    const gates = tagged(withRole(things, 'marker'), 'gate');
    expect(gates.filter(({ position }) => line.some((point) => apart(point, position) < 2))).toHaveLength(2);
    const reaches = walkFrom(things, line[2]);
    expect(tagged(things, 'door').length).toBeGreaterThan(4);
    expect(tagged(things, 'door').filter(({ position }) => !reaches(position))).toEqual([]);
    expect(fencesOn(things, 'high')).toEqual([]);
    expect(fitFaults(things)).toEqual([]);
  });

  test.each([
    [1, false],
    [3, true],
  ])(
    'that is sent through a village joins its lanes outside a gate (seed %i, lockGround %s)',
    async (seed, lockGround) => {
      const village = { hamlet: { ...hamlet, lockGround } };
      const { things, world, warnings } = await built(
        onHills({ ...village, lane: road([-100, 100], [0, 0], [100, -100]) }, { seed }),
      );
      expect(warnings.filter(({ node }) => node === 'lane')).toEqual([]);
      const boundary = triples(world.plan(BOUNDS).find(({ id }) => id === 'hamlet').points);
      const lines = linesOf(world, BOUNDS, 'lane');
      expect(lines.flat().filter((point) => isWithin(boundary, point))).toEqual([]);
      const reaches = walkFrom(things, lines[0][2]);
      for (const place of [lines.at(-1).at(-2), ...tagged(things, 'door').map(({ position }) => position)])
        expect(reaches(place)).toBe(true);
      const alone = (await loadWorld(onHills(village, { seed }), { readFile: memoryFiles() })).things(BOUNDS);
      expect(withRole(things, 'fence')).toHaveLength(withRole(alone, 'fence').length);
      expect(fitFaults(things)).toEqual([]);
    },
  );

  test('that only passes goes around', async () => {
    const { world } = await built(onHills({ hamlet, lane: road([-100, 5], [100, -5]) }));
    const boundary = triples(world.plan(BOUNDS).find(({ id }) => id === 'hamlet').points);
    const points = linesOf(world, BOUNDS, 'lane').flat();
    expect(Math.max(...points.map(([x]) => x)) - Math.min(...points.map(([x]) => x))).toBeGreaterThan(195);
    expect(points.filter((point) => isWithin(boundary, point))).toEqual([]);
  });

  test('along a line that crosses a fence opens it, and leaves nothing floating', async () => {
    const others = {
      line: {
        type: 'path',
        through: [
          [-90, 4],
          [90, -6],
        ],
      },
    };
    const graves = boxes('farm', { size: 60 });
    const { things } = await built(
      onHills({ graves, lane: { type: 'road', path: 'line' } }, { others, amplitude: 10 }),
    );
    expect(tagged(things, 'fence').length).toBeGreaterThan(40);
    expect(fencesOn(things, 'lane')).toEqual([]);
    expect(fitFaults(things)).toEqual([]);
  });
});

describe('settlements at sites', () => {
  const WINDOW = [-160, -160, 160, 160];
  const nodes = {
    hills: { type: 'noise', wavelength: 600, octaves: 3, amplitude: 16 },
    ground: { type: 'terrain', height: 'hills', cellSize: 4 },
    places: { type: 'poisson-points', spacing: 170 },
    roads: { type: 'road-network', land: 'ground', sites: 'places', width: 4, maxLength: 240 },
    villages: boxes('village', { land: 'roads', sites: 'places', size: 80 }),
  };
  const load = (more = {}) => loadWorld({ seed: 2, nodes: { ...nodes, ...more } }, { readFile: memoryFiles() });

  test('lie on the roads of an endless world, the same at any tile size', async () => {
    const [fine, coarse] = [
      await built({ seed: 2, nodes }, { window: WINDOW, tileSize: 100, workers: 1 }),
      await built({ seed: 2, nodes }, { window: WINDOW, tileSize: 512, workers: 1 }),
    ];
    const summary = ({ things }) =>
      Object.fromEntries(
        from(things, 'villages').map((thing) => [thing.id, thing.vertices().length + thing.matrix.join()]),
      );
    expect(summary(fine)).toEqual(summary(coarse));
    expect(new Set(withRole(fine.things, 'building').map(({ parent }) => parent)).size).toBeGreaterThan(1);
    const network = linesOf(fine.world, WINDOW, 'roads').flat();
    const gates = tagged(withRole(fine.things, 'marker'), 'gate');
    expect(gates.filter(({ position }) => network.some((point) => apart(point, position) < 2)).length).toBeGreaterThan(
      2,
    );
  });

  test('are not planned for far tiles', async () => {
    const world = await load();
    const source = landTiles(world.output, { tileSize: 64 });
    for (const tile of source.tiles(WINDOW, 3)) expect(source.meshes(tile)).toHaveLength(1);
    expect(world.work.get('villages').computed).toBe(0);
  });

  test('that are too close share the ground', async () => {
    const pair = {
      type: 'points',
      at: [
        [-30, 0],
        [30, 0],
      ],
    };
    const document = onHills({ villages: boxes('village', { sites: 'pair', size: 120 }) }, { others: { pair } });
    const things = (await loadWorld(document, { readFile: memoryFiles() })).things(BOUNDS);
    const sides = ['villages/-30,0/0', 'villages/30,0/0'].map(
      (id) => new Set(from(things, id).map(({ position }) => Math.sign(position[0]))),
    );
    expect(sides).toEqual([new Set([-1]), new Set([1])]);
  });
});

testWith('shared')('parish.yaml has its three settlements, and its road reaches two by their gates', async () => {
  const world = await loadWorld(join(SHARED, 'worlds/parish.yaml'));
  const things = world.things(world.bounds);
  for (const [node, slot, least] of [
    ['hamlet', 'Home', 10],
    ['fields', 'crops', 100],
    ['graves', 'tombs', 20],
  ])
    expect(tagged(from(things, node), slot).length, slot).toBeGreaterThan(least);
  const lines = linesOf(world, world.bounds, 'lane');
  const ends = lines.flatMap((line) => [line[0], line.at(-1)]);
  for (const node of ['hamlet', 'fields', 'graves']) {
    const boundary = triples(world.plan(world.bounds).find(({ id }) => id === node).points);
    expect(lines.flat().filter((point) => isWithin(boundary, point))).toEqual([]);
    const lanes = linesOf(world, world.bounds, node).flat();
    if (node !== 'graves')
      expect(
        ends.some((end) => lanes.some((point) => apart(point, end) < 2)),
        node,
      ).toBe(true);
  }
});
