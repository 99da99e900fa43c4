// Farms and cemeteries, judged by geometry of the tests' own against the formulas of their sites.

import { describe, expect, test } from 'vitest';
import { planCemetery, planFarm } from '../../src/settlement/index.js';
import { entry, model, roadPast, siteOf, TERRAINS } from './village-support.js';

const MODELS = [
  model('house', [9, 6, 7], [-4, -3, 4, 3], [{ name: 'door', position: [4, 0, 1], yaw: 90 }]),
  model('cart', [3, 1.4, 1.6]),
  model('fence', [2.5, 1.1, 0.15]),
  model('gate', [4.5, 2, 0.3]),
  model('dirt', [3, 0.1, 4]),
  model('wheat', [0.8, 1, 0.8]),
  model('maize', [1.2, 2, 0.9], [-0.1, -0.1, 0.1, 0.1]),
  model('scarecrow', [1.6, 2, 0.4], [-0.2, -0.2, 0.2, 0.2]),
  model('stone', [0.8, 1, 0.3]),
  model('slab', [1, 0.5, 2]),
  model('vault', [4, 4, 5]),
];
const SLOTS = {
  farm: { dirt: [entry(4)], crops: [entry(5, 0.9, 1.1), entry(6)], scarecrow: [entry(7)] },
  cemetery: { tombs: [entry(8, 0.9, 1.2), entry(9)], panteon: [entry(10, 0.9, 1.1)] },
};
const PLANNERS = { farm: planFarm, cemetery: planCemetery };

function plan(type, { densities = {}, recipe = {}, ...options } = {}) {
  const slots = Object.entries(SLOTS[type]).map(([id, entries]) => [id, { density: densities[id] ?? 1, entries }]);
  const house = { id: 'House', weight: 1, buildings: [entry(0)], localProps: [entry(1)], minCount: 1, maxCount: 2 };
  const usual = { type, models: MODELS, buildings: type === 'farm' ? [house] : [], fence: entry(2), gate: entry(3) };
  return PLANNERS[type]({
    seed: 1,
    center: [0, 0],
    size: type === 'farm' ? 90 : 60,
    recipe: { ...usual, densities: Object.fromEntries(slots), ...recipe },
    ...options,
  });
}

const inSlot = ({ placements }, slot) => placements.filter((each) => each.slot === slot);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const sides = (ring) => ring.map((a, at) => [a, ring[(at + 1) % ring.length]]);
const angleBetween = (a, b, period) => Math.abs(((((a - b) % period) + 1.5 * period) % period) - period / 2);

function footOf({ model, at, yaw, scale }) {
  const [sine, cosine] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  return [0, 2, 4, 6].map((corner) => {
    const [x, z] = [MODELS[model].footprint[corner] * scale[0], MODELS[model].footprint[corner + 1] * scale[2]];
    return [at[0] + x * cosine + z * sine, at[1] + z * cosine - x * sine];
  });
}

function within(ring, [x, z]) {
  const crosses = ([a, b]) => a[1] > z !== b[1] > z && x < a[0] + ((b[0] - a[0]) * (z - a[1])) / (b[1] - a[1]);
  return sides(ring).filter(crosses).length % 2 === 1;
}

/** The widest gap along the normal of a side: never more than the true one, and negative if they overlap. */
function gapBetween(first, second) {
  const gaps = [...sides(first), ...sides(second)].map(([a, b]) => {
    const reach = (ring) => ring.map(([x, z]) => (x * (b[1] - a[1]) - z * (b[0] - a[0])) / apart(a, b));
    const [one, two] = [reach(first), reach(second)];
    return Math.max(Math.min(...one) - Math.max(...two), Math.min(...two) - Math.max(...one));
  });
  return Math.max(...gaps);
}

function stripsOf({ points, width }) {
  return points.slice(1).map((b, at) => {
    const a = points[at];
    const [x, z] = [((b[1] - a[1]) * width) / 2 / apart(a, b), ((a[0] - b[0]) * width) / 2 / apart(a, b)];
    return [a, b].map((p) => [p[0] + x, p[1] + z]).concat([b, a].map((p) => [p[0] - x, p[1] - z]));
  });
}

function faultsOf(result, terrain, roads = []) {
  const faults = [];
  const things = result.placements.map((each) => {
    const foot = footOf(each);
    return { ...each, foot, reach: Math.max(...foot.map((corner) => apart(corner, each.at))) };
  });
  const strips = [...result.lanes, ...roads].flatMap((lane) => stripsOf(lane).map((strip) => ({ lane, strip })));
  things.sort((a, b) => a.at[0] - a.reach - (b.at[0] - b.reach));
  things.forEach((thing, index) => {
    const fault = (what) => faults.push(`${thing.slot} ${thing.place} ${what}`);
    if (thing.foot.some((corner) => terrain.toWater?.(...corner) < 0)) fault('is wet');
    for (let next = index + 1; things[next]?.at[0] - things[next]?.reach < thing.at[0] + thing.reach; next++) {
      const other = things[next];
      if (apart(thing.at, other.at) > thing.reach + other.reach) continue;
      const pair = [thing.slot, other.slot].sort().join();
      if (['crops,dirt', 'dirt,scarecrow', 'fence,fence', 'fence,gate'].includes(pair)) continue;
      if (gapBetween(thing.foot, other.foot) < -1e-6) fault(`overlaps ${other.slot}`);
    }
    if (thing.role === 'fence') return;
    if (!thing.foot.every((corner) => within(result.boundary, corner))) fault('is outside');
    const [x, z] = thing.at;
    const { height } = terrain;
    if (Math.hypot(height(x + 1, z) - height(x - 1, z), height(x, z + 1) - height(x, z - 1)) / 2 > 0.6)
      fault('is steep');
    for (const { lane, strip } of strips) {
      if (apart(strip[0], thing.at) > thing.reach + 8 || (thing.slot === 'House' && lane.kind === 'path')) continue;
      if (gapBetween(thing.foot, strip) < 0) fault(`is on ${lane.id}`);
    }
  });
  if (new Set(things.map(({ slot, place }) => `${slot}/${place}`)).size < things.length) faults.push('places repeat');
  for (const { id, parent, points, kind } of result.lanes) {
    const from = [...result.lanes, ...roads].find((lane) => lane.id === parent);
    const joined = from ? from.points.some((at) => apart(at, points[0]) < 1.6) : kind === 'main';
    if (!joined) faults.push(`${id} is cut off`);
    if (kind === 'path' && points.some((at) => terrain.toWater?.(...at) < 0)) faults.push(`${id} is wet`);
  }
  return faults;
}

describe.each([
  ['farm', 'crops'],
  ['cemetery', 'tombs'],
])('a %s', (type, filling) => {
  const grounds = { ...TERRAINS, crags: (seed) => ({ height: (x, z) => 9 * Math.sin(x / 12 + seed) + z / 20 }) };
  const cases = Object.keys(grounds).flatMap((name) => [1, 2, 3].map((seed) => [name, seed, [20, 55, 100][seed - 1]]));
  test.each(cases)('fits %s ground, with seed %i and size %i', (name, seed, size) => {
    const terrain = grounds[name](seed);
    const result = plan(type, { seed, size, site: siteOf(terrain) });
    expect(faultsOf(result, terrain)).toEqual([]);
    expect(Math.max(...result.boundary.map((corner) => apart(corner, [0, 0])))).toBeCloseTo(size / 2);
    if (name === 'crags' || (name === 'river' && size < 40)) return;
    if (type === 'farm' && size > 50) expect(inSlot(result, 'House').length).toBe(1);
    expect(inSlot(result, filling).length).toBeGreaterThan((size * size) / 150);
    expect(result.markers.filter(({ kind }) => kind === 'gate').length).toBeGreaterThan(0);
  });

  test('takes a road that passes through as its way in', () => {
    const road = roadPast(2, 6);
    const points = Array.from({ length: 401 }, (_, at) => [road.points[3 * at], road.points[3 * at + 2]]);
    const result = plan(type, { site: siteOf(TERRAINS.flat(0), { roads: [road] }) });
    expect(faultsOf(result, TERRAINS.flat(0), [{ id: road.id, points, width: 5 }])).toEqual([]);
    expect(result.lanes.map(({ kind }) => kind)).not.toContain('main');
    expect(result.lanes.map(({ parent }) => parent)).toContain(road.id);
  });

  test('keeps within a drawn boundary that is not convex, and within the bounds', () => {
    const boundary = [
      [-40, -40],
      [40, -40],
      [40, 0],
      [0, 0],
      [0, 40],
      [-40, 40],
    ];
    const drawn = plan(type, { boundary });
    expect(faultsOf(drawn, TERRAINS.flat(0))).toEqual([]);
    expect(inSlot(drawn, filling).length).toBeGreaterThan(300);
    const cut = plan(type, { site: siteOf(TERRAINS.flat(0), { bounds: [-10, -100, 100, 100] }) });
    expect(Math.min(...cut.placements.map(({ at }) => at[0]))).toBeGreaterThan(-10);
    expect(inSlot(cut, filling).length).toBeGreaterThan(50);
  });

  test('takes its layout from the seed alone', () => {
    const plans = [1, 2, 3, 4, 5, 6].map((seed) => plan(type, { seed, size: 130, densities: { [filling]: 0.01 } }));
    expect(new Set(plans.map(({ lanes }) => lanes.map(({ id }) => id).join())).size).toBeGreaterThan(2);
    expect(plan(type, { seed: '1', size: 130, densities: { [filling]: 0.01 } })).toEqual(plans[0]);
  });

  test.each(Object.keys(SLOTS[type]))('only thins %s as its density falls, down to none', (slot) => {
    const [full, half, none] = [1, 0.5, 0].map((density) => plan(type, { densities: { [slot]: density } }));
    // Crops and scarecrows come after the dirt that they stand in.
    const later = slot === 'dirt' ? ['crops', 'scarecrow'] : [];
    const rest = (result) => ({
      ...result,
      areas: slot === 'dirt' ? [] : result.areas,
      placements: result.placements.filter((each) => each.slot !== slot && !later.includes(each.slot)),
    });
    expect([rest(half), rest(none)]).toEqual([rest(full), rest(full)]);
    const all = new Set(inSlot(full, slot).map((each) => JSON.stringify(each)));
    expect(inSlot(half, slot).filter((each) => !all.has(JSON.stringify(each)))).toEqual([]);
    expect(Math.abs(inSlot(half, slot).length - all.size / 2)).toBeLessThan(1 + 0.1 * all.size);
    expect([all.size > 1, inSlot(none, slot)]).toEqual([true, []]);
  });

  test('places nothing under water, and says why', () => {
    const site = { heights: ({ x }) => x.map(() => 0), waterLevels: ({ x }) => x.map(() => 1) };
    const { placements, warnings } = plan(type, { site });
    expect([placements, warnings[0].code]).toEqual([[], 'NO_ACCESS']);
  });

  test.each([[{ size: 19 }], [{ size: 1001 }], [{ center: [0] }], [{ recipe: { type: 'village' } }]])(
    'refuses %j',
    (bad) => {
      expect(() => plan(type, bad)).toThrow(expect.objectContaining({ code: 'INVALID_VALUE' }));
    },
  );
});

describe('on a farm', () => {
  const farm = plan('farm', { size: 120 });
  const fields = (result) =>
    result.areas
      .filter(({ kind }) => kind === 'field')
      .map(({ outline }) => inSlot(result, 'crops').filter(({ at }) => within(outline, at)));

  /** The direction from each plant to the next in its row, in degrees. */
  function rowDirections(crops) {
    const byPlace = new Map(crops.map((crop) => [`${crop.place}`, crop]));
    return crops.flatMap(({ place: [field, column, row], at }) => {
      const next = byPlace.get(`${[field, column + 1, row]}`)?.at;
      return next ? [(Math.atan2(next[1] - at[1], next[0] - at[0]) * 180) / Math.PI] : [];
    });
  }

  test('two carts can pass on the roads, and each door has a path', () => {
    const roads = farm.lanes.filter(({ kind }) => kind !== 'path');
    expect(roads.length).toBeGreaterThan(1);
    for (const { width } of roads) expect(width).toBeGreaterThanOrEqual(5);
    const doors = farm.markers.filter(({ kind }) => kind === 'door');
    expect([doors.length, farm.wanted]).toEqual([1, 1]);
    expect(Math.min(...farm.lanes.map(({ points }) => apart(points.at(-1), doors[0].at)))).toBeLessThan(1e-6);
    expect(inSlot(farm, 'House_local_props').length).toBeGreaterThan(0);
  });

  test('each field has straight rows of one crop, and not all alike', () => {
    const all = fields(farm);
    expect([all.length > 3, all.flat().length]).toEqual([true, inSlot(farm, 'crops').length]);
    for (const crops of all) {
      expect(new Set(crops.map(({ model }) => model)).size).toBe(1);
      expect(new Set(rowDirections(crops).map((degrees) => degrees.toFixed(3))).size).toBe(1);
    }
    expect(new Set(all.map(([{ model }]) => model)).size).toBe(2);
    expect(new Set(all.map((crops) => rowDirections(crops)[0].toFixed(3))).size).toBe(2);
  });

  test.each([1, 2, 3])('rows follow the contours of a slope (seed %i)', (seed) => {
    const boundary = [
      [-40, -40],
      [40, -40],
      [40, 40],
      [-40, 40],
    ];
    const directions = rowDirections(
      inSlot(plan('farm', { seed, boundary, site: siteOf(TERRAINS.slope(seed)) }), 'crops'),
    );
    expect(directions.length).toBeGreaterThan(500);
    const contour = (seed * 180) / Math.PI + 90;
    expect(Math.max(...directions.map((degrees) => angleBetween(degrees, contour, 180)))).toBeLessThan(21);
  });

  test('crops stand on top of the dirt, or on the ground if there is none', () => {
    const tiles = inSlot(farm, 'dirt').map(footOf);
    const lifts = inSlot(farm, 'crops')
      .filter((_, index) => index % 23 === 0)
      .map(({ at, lift }) => [tiles.some((tile) => within(tile, at)), lift]);
    expect(lifts.filter(([tiled]) => tiled).length).toBeGreaterThan(0.9 * lifts.length);
    for (const [tiled, lift] of lifts) expect(lift).toBeCloseTo(tiled ? 0.09 : 0, 6);
    const bare = plan('farm', { densities: { dirt: 0 } });
    expect(
      new Set(
        fields(bare)
          .flat()
          .map(({ lift }) => lift),
      ),
    ).toEqual(new Set([0]));
  });

  test('scarecrows stand far apart', () => {
    const places = inSlot(farm, 'scarecrow').map(({ at }) => at);
    expect(places.length).toBeGreaterThan(3);
    expect(Math.min(...places.flatMap((a, at) => places.slice(at + 1).map((b) => apart(a, b))))).toBeGreaterThan(11.9);
  });

  test('even tiny models on the greatest size come to a bounded number', () => {
    const tiny = (model) => ({ density: 1, entries: [entry(model, 0.001)] });
    const result = plan('farm', { size: 1000, recipe: { densities: { dirt: tiny(4), crops: tiny(5) } } });
    const sown = inSlot(result, 'dirt').length + inSlot(result, 'crops').length;
    expect([sown > 100_000, sown <= 150_000]).toEqual([true, true]);
  });
});

describe('in a cemetery', () => {
  const cemetery = plan('cemetery', { size: 80 });
  const tombs = inSlot(cemetery, 'tombs');

  test('tombs stand in rows and face the gate', () => {
    const [gate] = cemetery.markers;
    for (const { yaw } of tombs) expect(angleBetween(yaw, gate.yaw, 360)).toBeLessThan(5);
    const way = [Math.sin((tombs[0].yaw * Math.PI) / 180), Math.cos((tombs[0].yaw * Math.PI) / 180)];
    const stones = tombs.filter(({ model }) => model === 8);
    for (const { at } of stones) {
      const near = stones.filter((other) => apart(other.at, at) < 6);
      const ahead = near.map((other) => Math.abs((other.at[0] - at[0]) * way[0] + (other.at[1] - at[1]) * way[1]));
      expect(ahead.filter((metres) => metres > 0.3 && metres < 2.5)).toEqual([]);
    }
  });

  test('memorials have clear ground around them, and a way before them', () => {
    const memorials = inSlot(cemetery, 'panteon').map(footOf);
    const strips = cemetery.lanes.flatMap(stripsOf);
    expect(memorials.length).toBeGreaterThan(3);
    for (const foot of memorials) {
      expect(Math.min(...tombs.map((tomb) => gapBetween(foot, footOf(tomb))))).toBeGreaterThan(1.45);
      const front = [0, 1].map((axis) => (foot[2][axis] + foot[3][axis]) / 2);
      expect(Math.min(...strips.flat().map((corner) => apart(corner, front)))).toBeLessThan(3);
    }
  });

  test('trees stand mostly by the boundary, and their density moves no tomb', () => {
    const slots = (density) => ({
      tombs: { density: 1, entries: SLOTS.cemetery.tombs },
      scatter_props: { density, entries: [entry(1)] },
    });
    const [few, many] = [0.2, 1].map((density) => plan('cemetery', { recipe: { densities: slots(density) } }));
    expect(inSlot(few, 'tombs')).toEqual(inSlot(many, 'tombs'));
    expect(inSlot(many, 'scatter_props').filter(({ at }) => apart(at, [0, 0]) > 17).length).toBeGreaterThan(9);
    expect(faultsOf(many, TERRAINS.flat(0))).toEqual([]);
  });

  test('too many graves are refused before any is dug', () => {
    const boundary = [
      [0, 0],
      [1500, 0],
      [1500, 1500],
      [0, 1500],
    ];
    expect(() => plan('cemetery', { boundary })).toThrow(/graves in one cemetery is past the limit of 400,000/);
  });
});
