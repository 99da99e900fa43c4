import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { findNearest } from '../../src/path/index.js';
import { prune } from '../../src/points/index.js';
import { createPoints, createShapes, filterPoints, formatId } from '../../src/values/index.js';
import { memoryFiles } from '../support/sample-files.js';

const BOX = [-60, -60, 60, 60];
const readFile = memoryFiles();
const spots = { type: 'poisson-points', spacing: 3 };
const lane = {
  type: 'path',
  through: [
    [-500, 10],
    [500, 10],
  ],
};

async function pointsOf(nodes, name = 'it', box = BOX) {
  const points = (await loadWorld({ nodes, output: 'it' }, { readFile })).value(name, 'points').inBox(box);
  const { yaw, scale } = points.attributes;
  return Array.from(points.x, (x, row) => ({
    id: formatId(points.ids, row),
    x,
    y: points.y[row],
    z: points.z[row],
    yaw: yaw?.[row],
    scale: scale?.[row],
  }));
}

function randomPoints(random, count, spread) {
  const column = () => Float64Array.from({ length: count }, () => random.between(-spread, spread));
  return createPoints({ x: column(), z: column() });
}

describe.each([1, 2, 3])('kernels on seed %d', (seed) => {
  test.each(['path', 'polygon'])('the nearest place on a %s equals that found by brute force', (geometry) => {
    const random = new Random(seed);
    const corners = Array.from({ length: 90 }, (_, index) => {
      const radius = random.between(10, 40);
      return [radius * Math.cos(index / 14.4), radius * Math.sin(index / 14.4)];
    });
    const edges = corners
      .map((corner, index) => [corner, corners[(index + 1) % 90]])
      .slice(0, geometry === 'path' ? -1 : undefined);
    const points = randomPoints(random, 300, 60);
    const found = findNearest(points, createShapes(geometry, [corners]), { maxDistance: 25 });
    points.x.forEach((x, row) => {
      const z = points.z[row];
      let least = 25;
      let winding = 0;
      for (const [[ax, az], [bx, bz]] of edges) {
        for (let t = 0; t <= 1; t += 1 / 256)
          least = Math.min(least, Math.hypot(ax + t * (bx - ax) - x, az + t * (bz - az) - z));
        winding += Math.atan2((ax - x) * (bz - z) - (az - z) * (bx - x), (ax - x) * (bx - x) + (az - z) * (bz - z));
      }
      expect(Math.abs(Math.abs(found.distance[row]) - least)).toBeLessThan(0.07);
      expect(found.distance[row] < 0).toBe(geometry === 'polygon' && Math.abs(winding) > 3);
      if (Math.abs(found.distance[row]) < 25)
        expect(Math.hypot(found.x[row] - x, found.z[row] - z)).toBeCloseTo(Math.abs(found.distance[row]), 9);
    });
  });

  test('pruning leaves no overlap and no room, whatever else is in the table', () => {
    const points = randomPoints(new Random(seed), 900, 30);
    const radius = points.x.map((_, row) => 0.3 + (row % 7) / 3);
    const kept = new Set(prune(points, { radius, seed }).ids.parts.filter((_, at) => at % 3 === 2));
    const overlap = (a, b) =>
      a !== b && Math.hypot(points.x[a] - points.x[b], points.z[a] - points.z[b]) < radius[a] + radius[b];
    for (let row = 0; row < 900; row++) expect([...kept].some((other) => overlap(row, other))).toBe(!kept.has(row));
    const survivors = filterPoints(points, (row) => kept.has(row));
    expect(prune(survivors, { radius: radius.filter((_, row) => kept.has(row)), seed }).count).toBe(kept.size);
  });
});

test('grid-points lays out the same grid by size or by cell', async () => {
  const bySize = await pointsOf({
    it: { type: 'grid-points', size: [30, 10], subdivisions: [3, 1], center: [5, 0] },
  });
  expect(bySize.map(({ x, z }) => [x, z])).toEqual([-5, 5].flatMap((z) => [-10, 0, 10, 20].map((x) => [x, z])));
  expect(await pointsOf({ it: { type: 'grid-points', cellSize: 10, subdivisions: [3, 1], center: [5, 0] } })).toEqual(
    bySize,
  );
});

test('filter-distance keeps exactly the points between its limits', async () => {
  const nodes = { spots, lane, it: { type: 'filter-distance', points: 'spots', to: 'lane', min: 4, max: 9 } };
  const expected = (await pointsOf(nodes, 'spots')).filter(({ z }) => Math.abs(Math.abs(z - 10) - 6.5) <= 2.5);
  expect(expected.length).toBeGreaterThan(50);
  expect(new Set(await pointsOf(nodes))).toEqual(new Set(expected));
});

test('filter-distance measures to placed things', async () => {
  const wells = { type: 'place', land: 'ground', points: 'sites' };
  const nodes = {
    ground: { type: 'terrain' },
    sites: { type: 'points', at: [[20, 20]] },
    wells,
    spots,
    it: { type: 'filter-distance', points: 'spots', to: 'wells', max: 15 },
  };
  const near = (await pointsOf(nodes, 'spots')).filter(({ x, z }) => Math.hypot(x - 20, z - 20) <= 15);
  expect((await pointsOf(nodes)).map(({ id }) => id).sort()).toEqual(near.map(({ id }) => id).sort());
});

test('look-at turns the front of each placed thing to the path', async () => {
  const nodes = {
    spots,
    lane,
    facing: { type: 'look-at', points: 'spots', to: 'lane' },
    ground: { type: 'terrain' },
    it: { type: 'place', land: 'ground', points: 'facing' },
  };
  const markers = (await loadWorld({ nodes })).things(BOX);
  expect(markers.length).toBeGreaterThan(500);
  for (const {
    position,
    rotation: [, y, , w],
    role,
  } of markers) {
    expect([role, 2 * y * w, 1 - 2 * y * y]).toEqual([
      'marker',
      expect.closeTo(0, 9),
      expect.closeTo(Math.sign(10 - position[2]), 9),
    ]);
  }
});

test('jitter fills its disc evenly, stays within it, and keeps every id', async () => {
  const nodes = {
    rows: { type: 'grid-points', size: 100, subdivisions: 40 },
    it: { type: 'jitter', points: 'rows', distance: 2, yaw: 15 },
  };
  const before = new Map((await pointsOf(nodes, 'rows')).map((point) => [point.id, point]));
  const after = await pointsOf(nodes);
  expect(after.length).toBe(before.size);
  const moves = after.map(({ id, x, z }) => Math.hypot(x - before.get(id).x, z - before.get(id).z));
  expect(Math.max(...moves)).toBeLessThanOrEqual(2);
  expect(moves.filter((move) => move < 1).length / moves.length).toBeCloseTo(0.25, 1);
  expect(Math.max(...after.map(({ yaw }) => Math.abs(yaw)))).toBeCloseTo(15, 1);
});

test("prune goes by each model's own bounds", async () => {
  const chosen = { type: 'choose-assets', points: 'spots', assets: [{ file: 'crate.gltf', scale: [0.5, 4] }] };
  const kept = await pointsOf({ spots, chosen, it: { type: 'prune', points: 'chosen' } });
  const clearances = kept.flatMap((a, index) =>
    kept.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.z - b.z) - Math.hypot(1, 0.5) * (a.scale + b.scale)),
  );
  expect(Math.min(...clearances)).toBeGreaterThan(-1e-6);
  expect(Math.min(...clearances)).toBeLessThan(0.1);
});

test('project sets heights and counts its misses, the same at any tile size', async () => {
  const nodes = {
    table: { type: 'model', file: 'table.gltf' },
    sites: {
      type: 'points',
      at: [
        [0, 0],
        [20, 0],
        [38, 0],
        [500, 0],
        [0, -31],
      ],
    },
    it: { type: 'project', points: 'sites', mesh: 'table' },
  };
  expect((await pointsOf(nodes)).map(({ x, y }) => [x, y])).toEqual([
    [0, 7],
    [20, 3],
  ]);
  for (const [bounds, tileSize] of [
    [undefined, 256],
    [[-45, -45, 45, 45], 13],
  ]) {
    const world = await loadWorld(
      { bounds, nodes: { ...nodes, flags: { type: 'place', mesh: 'table', points: 'it' } } },
      { readFile },
    );
    const { warnings, counts } = await buildWorld(world, { tileSize });
    expect(counts).toEqual({ solid: 1, marker: 2 });
    expect(warnings).toMatchObject([{ code: 'PROJECTION_MISSED', node: 'it', misses: 3 }]);
  }
});

test('a listed point that cannot be placed is reported, and editing the list renames no other', async () => {
  const document = (at) => ({
    bounds: BOX,
    nodes: {
      ramp: { type: 'coordinate' },
      ground: { type: 'terrain', height: 'ramp', seaLevel: 0 },
      sites: { type: 'points', at },
      it: { type: 'place', land: 'ground', points: 'sites' },
    },
  });
  const world = await loadWorld(
    document([
      [-9, 0],
      [900, 0],
      [30, 4],
      [9, 0],
    ]),
  );
  expect((await buildWorld(world)).warnings).toMatchObject([{ code: 'NOT_PLACED', dropped: 2 }]);
  const [alone] = (await loadWorld(document([[9, 0]]))).things(BOX);
  expect(world.things(BOX)).toContainEqual(alone);
});

test('a step that looks far does not grow dense points far', async () => {
  const world = await loadWorld({
    nodes: { spots: { ...spots, spacing: 0.1 }, lane, it: { type: 'look-at', points: 'spots', to: 'lane' } },
  });
  expect(world.value('it', 'points').inBox([-2, -2, 2, 2]).count).toBeGreaterThan(900);
  expect(world.work.get('spots').computed).toBeLessThanOrEqual(16);
});
