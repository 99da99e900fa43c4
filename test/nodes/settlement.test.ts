import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { gapsUnder, groundOf, withRole } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';
import {
  apart,
  BOUNDS,
  boxes,
  built,
  fitFaults,
  isWithin,
  onHills,
  onSlope,
  postsOf,
  surfaceWith,
  tagged,
  triples,
  walkFrom,
} from './settlement-support.js';

const load = (document) => loadWorld(document, { readFile: memoryFiles() });
const hamlet = (more = {}) => ({ hamlet: boxes('village', { size: 150, ...more }) });
const groundVertices = (things) => withRole(things, 'ground').map((tile) => tile.vertices());

function expectEveryDoorReached(things) {
  const doors = tagged(things, 'door');
  expect(doors.map(({ parent }) => parent).sort()).toEqual(
    withRole(things, 'building')
      .map(({ id }) => id)
      .sort(),
  );
  const reaches = walkFrom(things, tagged(withRole(things, 'marker'), 'gate')[0].position);
  expect(doors.filter(({ position }) => !reaches(position)).map(({ id }) => id)).toEqual([]);
}

describe('Houses hang by a corner: a 150 m village on a 20 degree slope', () => {
  test.each([
    [1, 1],
    [2, 2],
    [3, 12],
  ])('seed %i, on %i m cells, rests on pads or foundations', async (seed, cellSize) => {
    const { things } = await built(onSlope(20, hamlet(), { seed, terrain: { cellSize } }));
    const buildings = withRole(things, 'building');
    expect(buildings.length).toBeGreaterThan(7);
    expect(fitFaults(things)).toEqual([]);
    expectEveryDoorReached(things);
    const founded = withRole(things, 'foundation').filter(({ parent }) => buildings.some(({ id }) => id === parent));
    if (cellSize === 1) expect(founded.length).toBeLessThan(0.6 * buildings.length);
  });

  test('with the ground locked, changes none of it, and every house has a foundation', async () => {
    const { things } = await built(onSlope(20, hamlet({ lockGround: true })));
    expect(groundVertices(things)).toEqual(groundVertices((await built(onSlope(20, {}))).things));
    const founded = withRole(things, 'foundation').filter(({ id }) => id.endsWith('/foundation'));
    expect(founded.map(({ parent }) => parent).sort()).toEqual(
      withRole(things, 'building')
        .map(({ id }) => id)
        .sort(),
    );
    const treads = withRole(things, 'foundation').filter((thing) => !founded.includes(thing));
    expect(treads.length).toBeGreaterThan(0);
    expect(treads.filter(({ id }) => !/\/lanes\/path[^/]*\/treads-\d+$/.test(id))).toEqual([]);
    expect(fitFaults(things)).toEqual([]);
    expectEveryDoorReached(things);
  });
});

describe('Flooded village: one centred on a 12 m river', () => {
  const valley = (seed, more) =>
    onHills(hamlet(more), {
      seed,
      amplitude: 0.8,
      terrain: { height: 'banks', cellSize: 1, seaLevel: -1.5 },
      others: {
        line: {
          type: 'path',
          through: [
            [-20, -200],
            [20, 200],
          ],
        },
        away: { type: 'distance', to: 'line', max: 20 },
        channel: { type: 'remap', input: 'away', from: [4, 8], to: [-3, 0] },
        banks: { type: 'add', inputs: ['channel', 'hills'] },
      },
    });

  test.each([false, true])('keeps dry and bridges it, with lockGround %s', async (lockGround) => {
    let bridges = 0;
    for (const seed of [lockGround ? 2 : 1]) {
      const { things } = await built(valley(seed, { lockGround }));
      expect(withRole(things, 'building').length).toBeGreaterThan(5);
      expect(fitFaults(things)).toEqual([]);
      expect(withRole(things, 'road').filter((piece) => piece.vertices().some(([, y]) => y < -1.5))).toEqual([]);
      expectEveryDoorReached(things);
      bridges += withRole(things, 'bridge').length;
    }
    expect(bridges).toBeGreaterThan(0);
  });
});

describe('on rough ground', () => {
  test('a fence is a closed ring, at the foot and at the top', async () => {
    const { things } = await built(onHills(hamlet(), { amplitude: 12 }));
    const posts = withRole(things, 'fence').flatMap((piece) => postsOf(piece).map((post) => ({ piece, post })));
    expect(posts.length).toBeGreaterThan(200);
    /** The last 30 cm of a piece's foot or top, in centimetres. */
    const tipOf = ({ piece, post }, level) => {
      const [end, far] = [post, postsOf(piece).find((other) => apart(other[0], post[0]) > 0.1)].map(
        (each) => each[level],
      );
      const share = 0.01 / apart(end, far);
      return Array.from({ length: 31 }, (_, step) =>
        end.map((value, axis) => value + step * share * (far[axis] - value)),
      );
    };
    for (const own of posts) {
      const next = posts.filter(({ piece, post }) => piece !== own.piece && apart(post[0], own.post[0]) < 0.5);
      // Pieces lean along their length, so at a corner on a slope their tops pass each other by a little.
      for (const [level, most] of [0.05, 0.2].entries()) {
        const theirs = next.flatMap((other) => tipOf(other, level));
        const gaps = tipOf(own, level).flatMap((place) => theirs.map((other) => apart(place, other)));
        expect(Math.min(...gaps), own.piece.id).toBeLessThan(most);
      }
    }
    expect(fitFaults(things)).toEqual([]);
  });

  test("a farm's dirt lies on the slope, and its crops stand on the dirt", async () => {
    const { things } = await built(onHills({ fields: boxes('farm', { size: 60 }) }, { amplitude: 8 }));
    expect(fitFaults(things)).toEqual([]);
    const soil = surfaceWith([...withRole(things, 'ground'), ...tagged(things, 'dirt')], 'ground', 'prop');
    const ground = groundOf(things);
    const tops = tagged(things, 'dirt').map(({ position: [x, , z] }) => soil(x, z).height - ground(x, z).height);
    expect(tops.length).toBeGreaterThan(20);
    expect(tops.filter((top) => top > 0.05).length).toBeGreaterThan(0.95 * tops.length);
    const gaps = tagged(things, 'crops').map((crop) => Math.max(...gapsUnder(crop, soil)));
    expect(gaps.length).toBeGreaterThan(50);
    expect(Math.max(...gaps)).toBeLessThan(0.05);
    // One that overhangs its tile's edge goes down to the ground.
    expect(gaps.filter((gap) => gap > -0.05).length).toBeGreaterThan(0.9 * gaps.length);
  });

  test("a cemetery's tombs and memorials fit", async () => {
    const { things } = await built(onHills({ graves: boxes('cemetery') }, { amplitude: 8, seed: 4 }));
    expect(tagged(things, 'tombs').length).toBeGreaterThan(20);
    expect(fitFaults(things)).toEqual([]);
  });

  test('the plan lies on the output, and every parent is in it', async () => {
    const { things, world } = await built(onHills(hamlet({ lockGround: true }), { amplitude: 12 }));
    const plan = world.plan(BOUNDS);
    const ride = surfaceWith(things, 'road');
    const places = withRole(plan, 'road').flatMap(({ points }) => triples(points).slice(1, -1));
    expect(places.length).toBeGreaterThan(200);
    // A centre line's points are on the edges of triangles, which f32 leaves up to some micrometres apart.
    const isOn = ([x, y, z]) => [0, 2e-5, -2e-5].some((by) => Math.abs(ride(x + by, z + 0.4 * by)?.height - y) < 0.1);
    expect(places.filter((place) => !isOn(place))).toEqual([]);
    const ids = [...things, ...plan].map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    expect(things.filter(({ parent }) => parent && !ids.includes(parent))).toEqual([]);
  });
});

describe('among other nodes', () => {
  const stalks = { type: 'scatter', spacing: 3, assets: [{ file: 'stalk.gltf' }] };

  test('it clears earlier plants, and later ones keep off all that it built and mostly out', async () => {
    const { things, world } = await built(onHills({ before: stalks, ...hamlet(), after: { ...stalks, spacing: 2 } }));
    const boundary = triples(world.plan(BOUNDS).find(({ id }) => id === 'hamlet').points);
    const inside = (node) => things.filter(({ id, position }) => id.startsWith(node) && isWithin(boundary, position));
    expect(inside('before/')).toEqual([]);
    const bare = (await load(onHills({ after: { ...stalks, spacing: 2 } }))).things(BOUNDS);
    const share = inside('after/').length / bare.filter(({ position }) => isWithin(boundary, position)).length;
    expect(share).toBeGreaterThan(0.01);
    expect(share).toBeLessThan(0.15);
    const taken = surfaceWith(
      things.filter(({ id }) => id.startsWith('hamlet/')),
      'road',
      'building',
      'fence',
      'prop',
    );
    const later = things.filter(({ id }) => id.startsWith('after/'));
    expect(later.filter((plant) => plant.vertices().some(([x, , z]) => taken(x, z)))).toEqual([]);
  });

  test('a later settlement that overlaps it keeps outside its boundary', async () => {
    const world = await load(onHills({ ...hamlet({ size: 120 }), fields: boxes('farm', { center: [62, 20] }) }));
    const boundary = triples(world.plan(BOUNDS).find(({ id }) => id === 'hamlet').points);
    const farm = world.things(BOUNDS).filter(({ node }) => node === 'fields');
    expect(farm.length).toBeGreaterThan(50);
    expect(farm.filter(({ position }) => isWithin(boundary, position))).toEqual([]);
  });

  test('a later wall through a house warns', async () => {
    const [x, , z] = withRole((await load(onHills(hamlet()))).things(BOUNDS), 'building')[0].position;
    const { warnings } = await built(
      onHills({
        ...hamlet(),
        wall: {
          type: 'wall',
          through: [
            [x - 6, z],
            [x + 6, z],
          ],
        },
      }),
      { format: 'glb' },
    );
    expect(warnings.map(({ code }) => code)).toContain('BUILDING_IN_THE_WAY');
  });

  test('its ports give its markers and its boundary', async () => {
    const world = await load(onHills(hamlet()));
    for (const [port, tag] of [
      ['doors', 'door'],
      ['gates', 'gate'],
      ['square', 'square'],
    ]) {
      const { x, y, z } = world.value(`hamlet.${port}`).inBox(BOUNDS);
      const markers = tagged(withRole(world.things(BOUNDS), 'marker'), tag).map(({ position }) => position.join());
      expect(markers.length).toBeGreaterThan(0);
      expect(Array.from(x, (_, row) => [x[row], y[row], z[row]].join()).sort()).toEqual(markers.sort());
    }
    expect(world.value('hamlet.boundary').inBox(BOUNDS)).toMatchObject({ geometry: 'polygon', count: 1 });
  });

  test('an edit beyond it plans nothing again, and it changes no key far away', async () => {
    const far = [400, 400, 500, 500];
    const [small, large] = await Promise.all([60, 90].map((size) => load(onHills(hamlet({ size }), { bounds: null }))));
    expect(small.output.key(far)).toBe(large.output.key(far));
    expect(small.output.key(BOUNDS)).not.toBe(large.output.key(BOUNDS));
  });
});

describe('art direction', () => {
  const listed = async (more) => (await load(onHills(hamlet(more)))).things(BOUNDS);

  test("changing one slot's density moves nothing in earlier slots", async () => {
    const summary = (things, ...left) =>
      things
        .filter(({ tags }) => !left.includes(tags[0]))
        .map(({ id, position, rotation, scale }) => [id, position, rotation, scale]);
    const usual = await listed({});
    for (const slots of [['scatter_props'], ['side_road_props', 'scatter_props']]) {
      const changed = await listed({ densities: { [slots[0]]: 1 } });
      expect(tagged(changed, slots[0]).length).toBeGreaterThan(tagged(usual, slots[0]).length);
      expect(summary(changed, ...slots)).toEqual(summary(usual, ...slots));
    }
  });

  test('a density may be named as the plugin names it', async () => {
    expect(tagged(await listed({ densities: { IrregularProps: 0 } }), 'scatter_props')).toEqual([]);
  });

  test('counts are kept, and a drawn boundary holds everything', async () => {
    const boundary = [
      [-70, -40],
      [60, -55],
      [75, 30],
      [0, 10],
      [-50, 60],
    ];
    const things = await listed({ boundary, counts: { hut: 4 } });
    expect(withRole(things, 'building')).toHaveLength(4);
    const ring = [...boundary, boundary[0]].map(([x, z]) => [x, 0, z]);
    const inner = things.filter(({ role }) => role !== 'fence' && role !== 'marker');
    expect(inner.filter(({ position }) => !isWithin(ring, position))).toEqual([]);
  });

  test('two villages of the kit share their models', async () => {
    const town = (x) => ({ type: 'village', size: 90, center: [x, 0] });
    const world = await load(onHills({ west: town(-55), east: town(55) }));
    const [west, east] = ['west', 'east'].map((name) =>
      tagged(world.things(BOUNDS), 'chapel').find(({ node }) => node === name),
    );
    expect(west.asset.hash).toBe(east.asset.hash);
  });

  test.each([
    [{ densities: { scatter_prop: 1 } }, /densities.*scatter_props/s],
    [{ counts: { church: 1 } }, /counts.*Hut/s],
    [{ counts: { Hut: [3, 1] } }, /lower number/],
    [{ recipe: 'farm.json' }, /recipe for a farm/],
    [{ size: 5 }, /size/],
    [
      {
        boundary: [
          [0, 0],
          [10, 0],
          [20, 0],
        ],
      },
      /boundary/,
    ],
  ])('refuses %j', async (more, message) => {
    await expect(listed(more)).rejects.toThrow(message);
  });
});
