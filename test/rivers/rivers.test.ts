import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from 'worldloom';
import { contentHash } from 'worldloom/math';
import { findRivers } from 'worldloom/rivers';
import { createGround, waterLevels } from 'worldloom/terrain';
import { coveringLattice, toPositions } from 'worldloom/values';
import { rejection } from '../support/files.js';
import { SHARED, testWith } from '../support/needs.js';
import { validateGltf } from '../support/validator.js';
import { rayCaster, riverFaults } from './river-faults.js';
import { drained, GROUNDS, inspect } from './worlds.js';

const tagged = (plan, tag) => plan.filter(({ tags }) => tags.includes(tag));
const withNodes = (document, nodes) => ({ ...document, nodes: { ...document.nodes, ...nodes } });
const groundOf = (height, cellSize = 2) =>
  createGround({
    cellSize,
    sample(lattice) {
      const { x, z } = toPositions(lattice);
      return x.map((_, at) => height(x[at], z[at]));
    },
  });

test.each(Object.keys(GROUNDS).map((name, at) => [name, at + 1]))(
  'on %s ground (seed %i) the water has no fault, and widens downstream',
  async (name, seed) => {
    const { faults, plan } = await inspect(GROUNDS[name], { seed });
    expect(faults).toEqual([]);
    expect(tagged(plan, 'river').length).toBeGreaterThan(0);
    for (const { widths } of tagged(plan, 'river'))
      expect(widths.every((width, at) => at === 0 || width >= widths[at - 1] - 1e-9)).toBe(true);
  },
);

describe('a land of lakes by the sea', async () => {
  const coast = drained(
    320,
    { hills: { type: 'noise', wavelength: 130, amplitude: 18 } },
    { seaLevel: -10 },
    { catchment: 0.003 },
  );
  const built = await inspect(coast, { seed: 2 });
  const { world, plan, meshes, bounds } = built;
  const { x, z } = toPositions(coveringLattice([-150, -150, 150, 150], 1.7));
  const [groundAt, waterAt] = [
    meshes.filter(({ role }) => role === 'ground'),
    meshes.filter(({ node }) => node === 'streams'),
  ].map(rayCaster);
  const depths = x.map((_, at) => (waterAt(x[at], z[at])[0] ?? -Infinity) - groundAt(x[at], z[at])[0]);

  test('says where each river starts and ends', () => {
    expect(built.faults).toEqual([]);
    const byId = new Map(plan.map((feature) => [feature.id, feature]));
    expect(byId.size).toBe(plan.length);
    const rivers = tagged(plan, 'river');
    expect(rivers.map(({ attributes }) => attributes.end)).toEqual(
      expect.arrayContaining(['river', 'lake', 'sea', 'edge']),
    );
    for (const { attributes, points } of rivers) {
      if (attributes.into) expect(byId.get(attributes.into).tags).toEqual([attributes.end]);
      if (attributes.end === 'lake') expect(points.at(-2)).toBeCloseTo(byId.get(attributes.into).attributes.level, 3);
      if (attributes.end === 'sea') expect(points.at(-2)).toBe(-10);
      if (attributes.from) expect(points[1]).toBeCloseTo(byId.get(attributes.from).attributes.level, 3);
    }
    expect(world.value('streams.courses').inBox(bounds).count).toBe(rivers.length);
    expect(world.value('streams.lakes').inBox(bounds).count).toBe(tagged(plan, 'lake').length);
  });

  test('answers planners as its triangles do', () => {
    const land = world.output;
    const levels = waterLevels(land, { x, z });
    const claims = land.works[0].distances({ x, z }, 30);
    const wet = [...x.keys()].filter((at) => depths[at] > 0.05);
    expect(wet.length).toBeGreaterThan(500);
    expect(wet.filter((at) => !(Math.abs(levels[at] - waterAt(x[at], z[at])[0]) < 1e-3 && claims[at] <= 0))).toEqual(
      [],
    );
    const flooded = (at) => levels[at] > -10 && levels[at] > groundAt(x[at], z[at])[0] + 0.05;
    expect([...x.keys()].filter((at) => flooded(at) && depths[at] < 0)).toEqual([]);
  });

  test('gives the distance to the water, and wetness that falls with it', () => {
    const [distances, wetness] = ['distance', 'wetness'].map((port) => world.value(`streams.${port}`).sample({ x, z }));
    const wet = [...x.keys()].filter((at) => depths[at] > 0);
    const far = [];
    for (let at = 0; at < x.length; at += 97) {
      const measured = Math.min(...wet.map((other) => Math.hypot(x[other] - x[at], z[other] - z[at])));
      // An estuary is river too, though the sea's triangles cover it.
      expect(distances[at]).toBeLessThan(measured + 2);
      if (wet.includes(at)) expect(wetness[at]).toBeGreaterThan(0.99);
      if (distances[at] > 40) far.push(wetness[at]);
    }
    expect(far.length).toBeGreaterThan(10);
    expect(far.reduce((sum, value) => sum + value) / far.length).toBeLessThan(0.4);
    expect(wetness.every((value) => value >= 0 && value <= 1)).toBe(true);
  });

  test('builds to valid glTF', async () => {
    const { chunks, counts } = await buildWorld(world, { format: 'glb' });
    expect(counts.water).toBeGreaterThan(20);
    expect(await validateGltf(Buffer.concat(chunks))).toEqual({ errors: [], warnings: [] });
  });

  test('has the same pieces at any tile size', async () => {
    const piecesOf = (all) =>
      all.filter(({ node }) => node === 'streams').map(({ id, mesh }) => `${id} ${contentHash(mesh)}`);
    const source = (await loadWorld(coast, { seed: 2 })).tiles({ tileSize: 46 });
    const others = source.tiles(bounds).flatMap((tile) => source.meshes(tile));
    expect(piecesOf(others).sort()).toEqual(piecesOf(meshes).sort());
  });

  test.each(['before', 'after'])('keeps out plants that are scattered %s it', async (when) => {
    const woods = { type: 'scatter', spacing: 3, maxSlope: 60, assets: ['pine'] };
    const nodes =
      when === 'after'
        ? { woods: { ...woods, land: 'streams' } }
        : { woods: { ...woods, land: 'ground' }, streams: { ...coast.nodes.streams, land: 'woods' } };
    const things = (await loadWorld(withNodes(coast, nodes), { seed: 2 })).things(bounds);
    expect(things.length).toBeGreaterThan(1000);
    const sunk = ({ position: [east, , south] }) => waterAt(east, south)[0] > groundAt(east, south)[0];
    expect(things.filter(sunk)).toEqual([]);
  });

  test('is found faulty once it is spoiled', () => {
    const raised = meshes.map((thing) =>
      thing.node === 'streams' ? { ...thing, mesh: { ...thing.mesh, origin: thing.mesh.origin.with(1, 1) } } : thing,
    );
    const [river] = tagged(plan, 'river').sort(
      (a, b) => b.points[1] - b.points.at(-2) - (a.points[1] - a.points.at(-2)),
    );
    const points = Array.from(river.widths, (_, at) => [...river.points.subarray(3 * at, 3 * at + 3)]);
    const twin = meshes.find(({ node }) => node === 'streams');
    const faults = [
      { meshes: [...raised, twin], plants: [points[1]] },
      { plan: [{ ...river, points: points.slice(1, -3).reverse() }, ...tagged(plan, 'lake')] },
    ].flatMap((change) => riverFaults({ ...built, ...change }));
    const kinds = [
      'hanging edge',
      'off its water',
      'lake not level',
      'overlap',
      'plant in water',
      'rises',
      'lake with no outflow',
    ];
    expect(faults.map((fault) => fault.split(':')[0])).toEqual(expect.arrayContaining(kinds));
  });
});

describe('in a bowl ringed by mountains', () => {
  // The rim is 60 m high, but for a pass of 40 m in the east.
  const ground = groundOf((x, z) => {
    const radius = Math.hypot(x, z);
    const rim = 60 - 20 * Math.exp(-((Math.atan2(z, x) / 0.3) ** 2));
    return rim * Math.exp(-(((radius - 280) / 90) ** 2)) + 3 * Math.sin(x / 23) * Math.sin(z / 31) * (radius < 240);
  });
  const options = { ground, bounds: [-400, -400, 400, 400], catchment: 0.004 };

  test('one level lake fills to the pass and overflows there', () => {
    const { rivers, lakes } = findRivers({ ...options, breach: 3 });
    expect(lakes.length).toBe(1);
    expect(Math.abs(lakes[0].level - 37)).toBeLessThan(1);
    const outflows = rivers.filter(({ y }) => y[0] === lakes[0].level);
    expect(outflows.map(({ x, z, end }) => [end, x.at(-1) > 399, Math.abs(z[0]) < 30])).toEqual([['edge', true, true]]);
  });

  test('rivers that may cut through the rim all leave by the pass, and never rise or coil', () => {
    const { rivers, lakes, cutBeds } = findRivers({ ...options, breach: 100 });
    expect(lakes).toEqual([]);
    const inside = rivers.filter(({ x, z }) => Math.hypot(x[0], z[0]) < 250);
    expect(inside.length).toBeGreaterThan(5);
    const cut = createGround({
      cellSize: 2,
      sample(lattice) {
        const heights = ground.heights(lattice);
        cutBeds(lattice, heights);
        return heights;
      },
    });
    for (let river of inside) {
      const { x, y, z } = river;
      expect(y.every((level, at) => level <= (y[at - 1] ?? level) && level > cut.heightAt(x[at], z[at]))).toBe(true);
      const returns = (_, at) =>
        x.subarray(at + 30).some((east, by) => Math.hypot(east - x[at], z[at + 30 + by] - z[at]) < 4);
      expect(x.some(returns)).toBe(false);
      while (river.end === 'river') river = rivers[river.into];
      expect([river.end, river.x.at(-1) > 399]).toEqual(['edge', true]);
    }
  });
});

test('rivers wind on a flat floor as far as they are told', () => {
  const ground = groundOf((x, z) => 0.004 * x + 0.03 * Math.abs(z));
  const windingAt = (meander) => {
    const [{ x, z }] = findRivers({ ground, bounds: [-400, -100, 400, 100], meander }).rivers;
    const length = x.reduce((sum, _, at) => sum + (at && Math.hypot(x[at] - x[at - 1], z[at] - z[at - 1])), 0);
    return length / Math.hypot(x.at(-1) - x[0], z.at(-1) - z[0]);
  };
  expect(windingAt(0)).toBeLessThan(1.03);
  expect(windingAt(1)).toBeGreaterThan(1.06);
  expect(windingAt(2)).toBeGreaterThan(windingAt(1) + 0.1);
});

testWith('shared')('on real mountains the rivers lie in the valleys', async () => {
  const hills = { type: 'heightmap', file: join(SHARED, 'data/heightmaps/bigtujunga.tif') };
  const { world, plan, faults } = await inspect(drained(6000, { hills }));
  expect(faults).toEqual([]);
  // How much of the untouched ground 150 m around a place is higher than it: a half on a hillside, nearly all in a valley.
  const { surface } = world.value('ground');
  const enclosure = (x, z) =>
    Array.from({ length: 16 }, (_, way) => (way * Math.PI) / 8).filter(
      (angle) => surface.heightAt(x + 150 * Math.cos(angle), z + 150 * Math.sin(angle)) > surface.heightAt(x, z),
    ).length / 16;
  const shareInValleys = (shift) => {
    const shares = tagged(plan, 'river').flatMap(({ points, widths }) =>
      Array.from(widths, (_, at) => enclosure(points[3 * at] + shift, points[3 * at + 2] + shift)),
    );
    expect(shares.length).toBeGreaterThan(1000);
    return shares.filter((share) => share > 0.6).length / shares.length;
  };
  expect(shareInValleys(0)).toBeGreaterThan(0.93);
  expect(shareInValleys(200)).toBeLessThan(0.4);
});

describe('bad input', () => {
  const { flat } = GROUNDS;
  const road = {
    type: 'road',
    land: 'ground',
    through: [
      [-50, 0],
      [50, 0],
    ],
  };

  test.each([
    ['an endless world', { nodes: flat.nodes }, 'BOUNDS_REQUIRED', 'Set "bounds'],
    [
      'roads',
      withNodes(flat, { lane: road, streams: { type: 'rivers', land: 'lane' } }),
      'WRONG_INPUT',
      'rivers first',
    ],
    ['rivers twice', withNodes(flat, { more: { type: 'rivers', land: 'streams' } }), 'WRONG_INPUT', 'one rivers node'],
  ])('is refused: %s', async (_, document, code, advice) => {
    expect(await rejection(loadWorld(document))).toMatchObject({ code, message: expect.stringContaining(advice) });
  });

  test.each([
    ['all under the sea', drained(200, {}, { height: 0, seaLevel: 1 })],
    ['smaller than a cell', { ...flat, bounds: [0.2, 0.2, 1.1, 0.9] }],
    ['one cell wide', { ...flat, bounds: [0, 0, 2, 900] }],
  ])('a world %s has no rivers, and says so', async (_, document) => {
    const world = await loadWorld(document);
    expect(world.plan(world.bounds)).toEqual([]);
    expect((await buildWorld(world)).warnings).toMatchObject([{ code: 'NO_RIVERS' }]);
  });

  test('a catchment too small to be kept is raised, and the warning says to what', async () => {
    const warningsAt = async (catchment) =>
      (await buildWorld(await loadWorld(drained(160, {}, { height: 3 }, { catchment, width: 1 })))).warnings;
    expect(await warningsAt(1e-6)).toMatchObject([{ code: 'CATCHMENT_RAISED', wanted: 1e-6, used: 0.00024 }]);
    expect(await warningsAt(0.00025)).toEqual([]);
  });

  test.each([{ ground: undefined }, { bounds: [0, 0, 0, 5] }, { width: -1 }, { breach: Number.NaN }, { meander: 3 }])(
    'findRivers refuses %o',
    (wrong) => {
      const find = () => findRivers({ ground: groundOf(() => 0), bounds: [0, 0, 9, 9], ...wrong });
      expect(find).toThrow(`${Object.keys(wrong)[0]} is`);
    },
  );
});

describe('an inflow', () => {
  const vale = (through) => ({
    rolling: { type: 'noise', wavelength: 150, amplitude: 2 },
    vale: { type: 'path', through, falloff: 60 },
    hills: { type: 'blend', from: 'rolling', to: -6, amount: 'vale' },
  });

  test.each([
    [[-150, 20], 0],
    [[150, -30], 0],
    [[10, -150], 2],
    [[-25, 150], 2],
  ])('at %j crosses the world along a level vale, as wide as was asked', async (at, axis) => {
    const through = [at, [0, 0], at.map((each) => -each)];
    const document = drained(300, vale(through), {}, { inflows: [{ at, width: 11 }] });
    const { faults, plan } = await inspect(document, { seed: at[0] });
    expect(faults).toEqual([]);
    const [{ points, widths, attributes }, ...others] = plan.filter(({ attributes }) => attributes.source === 'edge');
    expect([others, attributes.end]).toEqual([[], 'edge']);
    expect(points[axis]).toBeCloseTo(at[axis / 2], 1);
    expect(points.at(axis - 3)).toBeCloseTo(-at[axis / 2], 1);
    expect(Math.abs(widths[0] - 11)).toBeLessThan(0.5);
  });

  test('in the sea is a shortfall', async () => {
    const world = await loadWorld(drained(100, {}, { height: -2, seaLevel: 0 }, { inflows: [[-50, 0]] }));
    expect((await buildWorld(world, { format: 'json' })).warnings).toMatchObject([{ code: 'SHORTFALL', placed: 0 }]);
  });
});
