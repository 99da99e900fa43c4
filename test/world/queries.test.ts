// The oracle is a world's plan as a build writes it, searched here one feature at a time.
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from 'worldloom';
import { Random } from 'worldloom/math';
import { joined, readThings } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';

const crate = [{ file: 'crate.gltf' }];
const load = (document) => loadWorld(document, { readFile: memoryFiles() });
const idsOf = (things) => things.map(({ id }) => id).sort();
const computed = (world) => [...world.work.values()].reduce((sum, work) => sum + work.computed, 0);

async function planOf(world, window?) {
  const { chunks } = await buildWorld(world, { format: 'json', window });
  return JSON.parse(joined(chunks).toString()).features;
}

// biome-ignore format: a node to a line
const estate = {
  seed: 5,
  bounds: [-100, -100, 100, 100],
  nodes: {
    hills: { type: 'noise', wavelength: 200, octaves: 2, amplitude: 4 },
    brook: { type: 'path', through: [[20, -200], [20, 200]] },
    dip: { type: 'remap', input: 'brook.distance', from: [0, 9], to: [-14, 0] },
    height: { type: 'add', inputs: ['hills', 'dip'] },
    ground: { type: 'terrain', height: 'height', seaLevel: -8 },
    lane: { type: 'road', land: 'ground', through: [[-90, 0], [90, 10]], attributes: { toll: true } },
    rampart: { type: 'wall', land: 'lane', through: [[-60, -40], [-60, 40]], tags: ['old'] },
    home: { type: 'house', land: 'rampart', center: [-20, 40], yaw: 40, tags: 'inn', attributes: { beds: 4 } },
    woods: { type: 'scatter', land: 'home', spacing: 14, assets: ['bush', 'rock'], tags: ['wild', 'old'], floats: { age: [0, 100] } },
    spots: { type: 'grid-points', size: 80, subdivisions: 3 },
    chests: { type: 'place', land: 'woods', points: 'spots', assets: crate, tags: ['old'], attributes: { loot: 'gold' } },
  },
};

describe('in a bounded world', async () => {
  const world = await load(estate);
  const features = await planOf(await load(estate));
  const isLine = (feature) => !feature.position && feature.points.length > 1;

  /** Lines are walked in steps of a centimetre. */
  function distanceTo(feature, [x, z]) {
    if (!isLine(feature))
      return Math.hypot((feature.position ?? feature.points[0])[0] - x, (feature.position ?? feature.points[0])[2] - z);
    let [least, inside] = [Infinity, false];
    for (const [at, b] of feature.points.slice(1).entries()) {
      const a = feature.points[at];
      if (a[2] > z !== b[2] > z && x < a[0] + ((b[0] - a[0]) * (z - a[2])) / (b[2] - a[2])) inside = !inside;
      const step = 0.01 / Math.hypot(b[0] - a[0], b[2] - a[2]);
      for (let t = 0; t <= 1; t += step) {
        const apart = Math.hypot(a[0] + t * (b[0] - a[0]) - x, a[2] + t * (b[2] - a[2]) - z);
        least = Math.min(least, apart - (feature.widths?.[at] ?? 0) / 2);
      }
    }
    return inside && !feature.widths ? 0 : Math.max(least, 0);
  }

  test.each([
    [{}, () => true],
    [{ role: ['bridge', 'building'] }, ({ role }) => role === 'bridge' || role === 'building'],
    [{ tag: ['door', 'inn'] }, ({ tags }) => tags.includes('door') || tags.includes('inn')],
    [{ allTags: ['old', 'wild'] }, ({ node }) => node === 'woods'],
    [{ tag: 'old', not: { role: 'plant' } }, ({ node }) => node === 'chests' || node === 'rampart'],
    [{ attributes: { toll: true } }, ({ node }) => node === 'lane'],
    [{ node: 'home' }, ({ node }) => node === 'home'],
    [{ parent: 'rampart' }, ({ parent }) => parent === 'rampart'],
    [{ asset: 'bush' }, ({ asset }) => asset?.startsWith('bush')],
    [{ attributes: { age: { min: 20, max: 40 } } }, ({ attributes: { age } }) => age >= 20 && age <= 40],
    [{ attributes: { loot: ['gold', 'silver'] } }, ({ node }) => node === 'chests'],
    [{ role: 'building', attributes: { beds: 4 } }, ({ role }) => role === 'building'],
  ])('%j finds what the plan has', (selector, means) => {
    const expected = idsOf(features.filter(means));
    expect(expected).not.toEqual([]);
    expect(idsOf(world.find(world.bounds, selector))).toEqual(expected);
  });

  test('a disc holds what is within its radius, nearest first, and nearest agrees', () => {
    const random = new Random(1, 'discs');
    for (const center of [
      [-20, 40],
      ...Array.from({ length: 12 }, () => [random.between(-110, 110), random.between(-60, 60)]),
    ]) {
      const distances = new Map(features.map((feature) => [feature.id, distanceTo(feature, center)]));
      const found = world.find({ center, radius: 25 }).map(({ id }) => distances.get(id));
      expect(found.length).toBe([...distances.values()].filter((distance) => distance <= 25).length);
      for (const [at, distance] of found.entries()) expect(distance).toBeGreaterThan((found[at - 1] ?? 0) - 0.02);
      for (const role of ['plant', 'marker', 'bridge', 'building']) {
        const least = Math.min(...features.filter((each) => each.role === role).map(({ id }) => distances.get(id)));
        expect(distances.get(world.nearest(center, { role }).id)).toBeCloseTo(least, 1);
      }
    }
  });

  test('a box has the lines that cross it, and heights count where they are given', () => {
    const [x, y, z] = world.nearest([-20, 40], { role: 'building' }).position;
    expect(idsOf(world.find([x - 0.1, z - 0.1, x + 0.1, z + 0.1]))).toEqual([
      features.find(({ role }) => role === 'building').id,
    ]);
    expect(idsOf(world.find([-70, 20, -50, 20.1], { role: ['wall', 'road'] }))).toEqual(['rampart']);
    const slab = (low) => world.find({ min: [x - 1, low, z - 1], max: [x + 1, low + 2, z + 1] }, { role: 'building' });
    expect([slab(y - 1).length, slab(y + 30).length]).toEqual([1, 0]);
    expect(world.nearest([x, y + 30, z], {}, { maxDistance: 20 })).toBeUndefined();
    expect(world.nearest([x, y + 30, z], { role: 'building' }, { maxDistance: 31 })).toBeDefined();
  });

  test('every id of the plan and of a model file gives its thing, but those of the ground', async () => {
    const { chunks } = await buildWorld(world, { lod: 1 });
    const exported = (await readThings(joined(chunks))).filter(({ id }) => !id.startsWith('ground/'));
    const oneOfEach = new Map(exported.map((thing) => [`${thing.role} ${thing.id.replace(/-?\d+/g, '')}`, thing]));
    for (const { id, role } of [...features, ...oneOfEach.values()])
      expect(world.thing(id)).toMatchObject({ id, role });
    for (const id of ['', 'woods', 'woods/0,0/99999', 'woods/9999999999999,0/1', 'lane/7', 'nobody/1,1/1'])
      expect(world.thing(id)).toBeUndefined();
  });

  test('slips are named', () => {
    expect(() => world.find(world.bounds, { roles: 'plant' })).toThrow('Did you mean "role"?');
    expect(() => world.find(world.bounds, { node: 'wods' })).toThrow('Did you mean "woods"?');
    expect(() => world.find(world.bounds, { attributes: { age: { least: 1 } } })).toThrow('"least"');
    expect(() => world.find(world.bounds, { not: { tag: 7 } })).toThrow('tag must be text');
    expect(() => world.find({ center: [0, 0] })).toThrow('radius must be');
    expect(() => world.nearest([Number.NaN, 0])).toThrow('[x, z] or [x, y, z]');
    expect(() => world.thing(7)).toThrow('The id must be text');
  });
});

test('far out in an endless world, each kind of id is found by generating only its surroundings', async () => {
  const nodes = {
    hills: { type: 'noise', wavelength: 600, octaves: 2, amplitude: 8 },
    ground: { type: 'terrain', height: 'hills', cellSize: 4 },
    places: { type: 'sites', land: 'ground', spacing: 200 },
    roads: { type: 'road-network', land: 'ground', sites: 'places' },
    villages: { type: 'village', recipe: 'village.json', land: 'roads', sites: 'places', size: 70, tags: 'free' },
    pattern: { type: 'poisson-points', spacing: 40 },
    shaken: { type: 'jitter', points: 'pattern', distance: 30 },
    posts: { type: 'place', land: 'villages', points: 'shaken' },
    mats: { type: 'place', land: 'posts', points: 'villages.doors' },
    doors: { type: 'select', land: 'mats', tag: 'door', offset: [0, 2] },
    spawns: { type: 'place', land: 'mats', points: 'doors' },
    woods: { type: 'scatter', land: 'spawns', spacing: 30, assets: crate },
  };
  const world = await load({ seed: 2, nodes });
  const [x, , z] = world.nearest([-7e6, 3e6], { role: 'settlement' }).position;
  const things = world.find({ center: [x, z], radius: 90 });
  expect(new Set(things.map(({ node }) => node))).toEqual(
    new Set(['roads', 'villages', 'posts', 'mats', 'spawns', 'woods']),
  );
  for (const { node, tags } of things) expect(tags.includes('free')).toBe(node === 'villages');
  const fresh = await load({ seed: 2, nodes });
  const bare = (thing) => ({ ...thing, asset: thing.asset?.hash });
  for (const thing of new Map(things.map((each) => [`${each.role} ${each.node} ${each.tags}`, each])).values())
    expect(bare(fresh.thing(thing.id))).toEqual(bare(thing));
  expect(computed(fresh)).toBeLessThan(2 * computed(world));
  for (const id of ['villages/1,1/77/house/1,1/0', 'villages/x', 'roads/1,1,1~2,2,2', 'roads/x', 'posts/x'])
    expect(fresh.thing(id)).toBeUndefined();
});

// biome-ignore format: a node to a line
test.each([
  ['blocks', [5000, -3000], { it: { type: 'voxels' } }],
  ['a smooth volume', [5000, -3000], { up: { type: 'coordinate', axis: 'y' }, rock: { type: 'volume', field: 'up', heights: [-9, 9] }, it: { type: 'volume-scatter', volume: 'rock', assets: crate } }],
  ['a planet', [0, 0, 3000], { globe: { type: 'planet', radius: 3000, height: 5 }, it: { type: 'planet-scatter', planet: 'globe', assets: crate, spacing: 15 } }],
])('on %s, things are found by place and by id', async (_, center, nodes) => {
  const world = await load({ seed: 1, nodes });
  const things = world.find({ center, radius: 30 });
  const [x, z] = [center[0], center.at(-1)];
  const apart = ({ position: at }) => Math.hypot(at[0] - x, center.length === 3 ? at[1] - center[1] : 0, at[2] - z);
  expect(things.length).toBeGreaterThan(2);
  expect(idsOf(things)).toEqual(idsOf(world.things([x - 31, z - 31, x + 31, z + 31]).filter((thing) => apart(thing) <= 30)));
  expect(world.nearest(center).id).toBe(things[0].id);
  for (const { id, position } of things.slice(-8)) expect(world.thing(id).position).toEqual(position);
  for (const id of ['it/9007199254740991,0/0', 'it/1,1/-999', 'it']) expect(world.thing(id)).toBeUndefined();
});

describe('the select node', () => {
  const withNodes = (more) => load({ ...estate, nodes: { ...estate.nodes, ...more } });

  test('puts a marker before each door, in its own space', async () => {
    const world = await withNodes({
      doors: { type: 'select', land: 'chests', tag: 'door', offset: [1, 2] },
      spawns: { type: 'place', land: 'chests', points: 'doors', tags: 'spawn' },
    });
    const doors = world.find(world.bounds, { tag: 'door' });
    expect(world.find(world.bounds, { tag: 'spawn' }).length).toBe(doors.length);
    for (const { position, attributes, rotation } of doors) {
      const [sin, cos] = [Math.sin, Math.cos].map((of) => of((attributes.yaw * Math.PI) / 180));
      const wanted = [position[0] + cos + 2 * sin, position[2] - sin + 2 * cos];
      const spawn = world.nearest(wanted, { tag: 'spawn' }, { maxDistance: 0.001 });
      expect(Math.abs(spawn.rotation[1] * rotation[1] + spawn.rotation[3] * rotation[3])).toBeCloseTo(1, 6);
    }
  });

  test.each([
    ['chosen', { asset: 'bush', attributes: { age: { min: 50 } } }],
    ['chosen.lines', { role: 'wall' }],
    ['chosen.outlines', { role: 'building' }],
  ])('%s keeps points near what %j means', async (to, selector) => {
    const world = await withNodes({
      chosen: { type: 'select', land: 'chests', ...selector },
      pattern: { type: 'poisson-points', spacing: 3 },
      near: { type: 'filter-distance', points: 'pattern', to, max: 4 },
      marks: { type: 'place', land: 'chests', points: 'near' },
    });
    const { x, z } = world.value('pattern').inBox([-70, -40, 0, 55]);
    // A wall is half a metre thick or so, and a line is its middle.
    const half = to === 'chosen.lines' ? world.thing('rampart').widths[0] / 2 : 0;
    const expected = [...x].filter((_, row) => world.nearest([x[row], z[row]], selector, { maxDistance: 4 - half }));
    expect(expected.length).toBeGreaterThan(10);
    expect([...world.value('near').inBox([-70, -40, 0, 55]).x].sort()).toEqual(expected.sort());
  });

  test('names a node that is not in its land', async () => {
    const more = {
      chosen: { type: 'select', land: 'home', node: 'hom' },
      marks: { type: 'place', land: 'chests', points: 'chosen' },
    };
    await expect(withNodes(more)).rejects.toThrow(/chosen.*Did you mean "home"/s);
  });
});
