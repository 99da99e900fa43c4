import { describe, expect, test } from 'vitest';
import { buildWorld, Cache, defineNode, loadWorld, param } from '../../src/index.js';
import { addWorks } from '../../src/nodes/land/add-works.js';
import { formatId } from '../../src/values/ids.js';
import { mean } from '../support/arithmetic.js';
import { rejection } from '../support/files.js';
import { boxesGltf, memoryFiles } from '../support/sample-files.js';

const BOX = [-300, -300, 300, 300];
const SITES = { spacing: 70, radius: 9, maxSlope: 12 };
const RISE = SITES.radius * Math.tan((SITES.maxSlope * Math.PI) / 180);
const readFile = memoryFiles({ 'hut.gltf': boxesGltf([-4, 0, -4, 4, 3, 4]) });

/** Claims the strip within 20 m of x = 0, and floods the ground below 3 m where x > 100, without claiming that. */
const strip = defineNode({
  type: 'strip',
  revision: 1,
  family: 'Test',
  help: 'A claim and a flood.',
  output: 'land',
  params: () => ({ land: param.input(['land'], 'In.') }),
  evaluate: ({ land }, context) =>
    addWorks(context, land, {
      role: 'water',
      key: () => 'strip',
      distances: ({ x }, most) => x.map((each) => Math.min(Math.abs(each) - 20, most)),
      waterLevels: ({ x }) => x.map((each) => (each > 100 ? 3 : -Infinity)),
      pieces: () => [],
      plan: () => [],
    }),
});

function load(sites = {}, { seed = 1, bounds, more, cache, ground } = {}) {
  const nodes = {
    hills: { type: 'noise', wavelength: 220, octaves: 4, amplitude: 20 },
    ground: { type: 'terrain', height: 'hills', seaLevel: -4, ...ground },
    ...more,
    spots: { type: 'sites', land: 'ground', ...SITES, ...sites },
    marks: { type: 'place', land: sites.land ?? 'ground', points: 'spots' },
  };
  return loadWorld({ seed, ...(bounds && { bounds }), nodes, output: 'marks' }, { nodes: [strip], readFile, cache });
}

function list(world, box = BOX) {
  const { count, ids, x, y, z, attributes } = world.value('spots').inBox(box);
  return Array.from({ length: count }, (_, row) => ({
    id: formatId(ids, row),
    x: x[row],
    y: y[row],
    z: z[row],
    score: attributes.score[row],
  })).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Every `step` metres over a site's disc, on the ground's triangles. */
function groundUnder(world, { x, z }, step = 0.25) {
  const { surface } = world.output;
  const found = [];
  for (let dz = -SITES.radius; dz <= SITES.radius; dz += step)
    for (let dx = -SITES.radius; dx <= SITES.radius; dx += step)
      if (Math.hypot(dx, dz) <= SITES.radius) found.push({ x: x + dx, y: surface.heightAt(x + dx, z + dz) });
  return found;
}
const unevenness = (world, site, step) => {
  const middle = world.output.surface.heightAt(site.x, site.z);
  return Math.max(...groundUnder(world, site, step).map(({ y }) => Math.abs(y - middle)));
};
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const leastApart = (sites) => Math.min(...sites.flatMap((a, k) => sites.slice(0, k).map((b) => apart(a, b))));

describe.each([1, 2])('on seed %d', (seed) => {
  test.each([
    ['an endless world', {}, undefined],
    ['a bounded world', {}, BOX],
    ['a count', { count: 20 }, BOX],
  ])('the sites of %s are flat, dry, apart and scored by their ground', async (_, sites, bounds) => {
    const world = await load({ ...sites, maxHeight: 8 }, { seed, bounds });
    const found = list(world);
    expect(found.length).toBeGreaterThan(15);
    expect(leastApart(found)).toBeGreaterThanOrEqual(SITES.spacing);
    for (const site of found) {
      expect(site.y).toBe(world.output.surface.heightAt(site.x, site.z));
      expect(site.y).toBeLessThanOrEqual(8);
      expect(unevenness(world, site)).toBeLessThan(RISE + 0.02);
      expect(Math.abs(site.score - (1 - unevenness(world, site) / RISE))).toBeLessThan(0.04);
      expect(Math.min(...groundUnder(world, site).map(({ y }) => y))).toBeGreaterThan(-4.02);
      if (bounds) expect(Math.max(Math.abs(site.x), Math.abs(site.z))).toBeLessThanOrEqual(300 - SITES.radius);
    }
  });

  test('sites are flatter than most places that would do, and little good ground is far from one', async () => {
    const world = await load({}, { seed });
    const sites = list(world, [-450, -450, 450, 450]);
    const good = [];
    for (let z = -300; z < 300; z += 12) {
      for (let x = -300; x < 300; x += 12) {
        const score = 1 - unevenness(world, { x, z }, 1.5) / RISE;
        if (score > 0 && world.output.surface.heightAt(x, z) > -4 + RISE) good.push({ x, z, score });
      }
    }
    expect(mean(sites.map(({ score }) => score))).toBeGreaterThan(mean(good.map(({ score }) => score)) + 0.15);
    const served = good.filter((place) => sites.some((site) => apart(site, place) < 1.25 * SITES.spacing));
    expect(served.length / good.length).toBeGreaterThan(0.97);
  });
});

test('sites keep off works, their water and buildings, but not off plants', async () => {
  const more = {
    canal: { type: 'strip', land: 'ground' },
    huts: { type: 'scatter', land: 'canal', assets: [{ file: 'hut.gltf' }], role: 'building', spacing: 40 },
    woods: { type: 'scatter', land: 'huts', spacing: 25, assets: [{ file: 'hut.gltf', scale: 0.2 }] },
  };
  const world = await load({ land: 'woods' }, { more, bounds: BOX });
  const found = list(world);
  const huts = world.things(BOX).filter(({ role }) => role === 'building');
  expect(found.length).toBeGreaterThan(10);
  expect(huts.length).toBeGreaterThan(50);
  for (const site of found) {
    expect(Math.abs(site.x)).toBeGreaterThan(20 + SITES.radius);
    expect(groundUnder(world, site).filter(({ x, y }) => x > 101 && y < 2.98)).toEqual([]);
    for (const { position } of huts)
      expect(apart(site, { x: position[0], z: position[2] })).toBeGreaterThan(SITES.radius + 4);
  }
  expect(list(await load({ land: 'huts' }, { more, bounds: BOX }))).toEqual(found);
});

test('a preference scales the score, and rules out where it is zero', async () => {
  const more = { liking: { type: 'noise', wavelength: 300, octaves: 1, amplitude: 1 } };
  const world = await load({ prefer: 'liking' }, { more, ground: { height: 0 } });
  const found = list(world);
  expect(found.length).toBeGreaterThan(5);
  for (const { x, z, score } of found) {
    expect(score).toBeGreaterThan(0);
    expect(score).toBe(world.value('liking').sample({ x: Float64Array.of(x), z: Float64Array.of(z) })[0]);
  }
});

test('a larger count only adds sites, none better, and a shortfall is a counted warning', async () => {
  const [few, many] = [
    list(await load({ count: 5 }, { bounds: BOX })),
    list(await load({ count: 12 }, { bounds: BOX })),
  ];
  expect([few.length, many.length]).toEqual([5, 12]);
  expect(many.toSorted((a, b) => b.score - a.score).slice(0, 5)).toEqual(few.toSorted((a, b) => b.score - a.score));
  const crowded = await load({ count: 500 }, { bounds: BOX });
  const { warnings } = await buildWorld(crowded, { format: 'png' });
  expect(warnings).toMatchObject([{ code: 'SHORTFALL', node: 'spots', wanted: 500, placed: list(crowded).length }]);
});

test('a far edit keeps the sites and surveys nothing again', async () => {
  const cache = new Cache();
  const edited = (center) => ({
    cache,
    ground: { height: 'raised' },
    more: {
      disc: { type: 'circle', center, radius: 40 },
      raised: { type: 'add', inputs: ['hills', 'disc'] },
    },
  });
  const before = list(await load({}, edited([1500, 0])));
  const after = await load({}, edited([1600, 0]));
  expect(list(after)).toEqual(before);
  expect(after.evaluation.work.get('spots').computed).toBe(0);
});

test('drowned land has no sites, and what cannot be meant is refused', async () => {
  expect(list(await load({}, { ground: { seaLevel: 50 } }))).toEqual([]);
  expect((await rejection(load({ count: 3 }))).code).toBe('BOUNDS_REQUIRED');
  expect((await rejection(load({ minHeight: 5, maxHeight: 1 }))).message).toContain('above maxHeight');
  expect((await rejection(load({ count: 3, spacing: 1 }, { bounds: [0, 0, 1e5, 1e5] }))).code).toBe('LIMIT_EXCEEDED');
});
