import { describe, expect, test } from 'vitest';
import { planVillage } from '../../src/settlement/index.js';
import { mean } from '../support/arithmetic.js';
import { apart, faultsOf, footprintOf, inside, placed, toLine } from './village-faults.js';
import { entry, roadPast, siteOf, TERRAINS, villageRecipe } from './village-support.js';

const seedsTo = (count: number) => Array.from({ length: count }, (_, seed) => seed + 1);
const housesOf = (plan) => plan.placements.filter(({ role }) => role === 'building');
const slotOf = (plan, name) => plan.placements.filter(({ slot }) => slot === name);
const marked = (plan, name) => plan.markers.filter(({ kind }) => kind === name);

/** Plans a village, and holds it to every rule. */
function village(seed: number, more = {}, terrain = TERRAINS.flat(seed), site = {}) {
  const options = { seed, center: [0, 0], size: 150, recipe: villageRecipe(), site: siteOf(terrain, site), ...more };
  const plan = planVillage(options);
  expect(faultsOf(plan, options, terrain)).toEqual([]);
  return plan;
}

describe.each(Object.keys(TERRAINS))('on %s ground', (kind) => {
  test.each(seedsTo(5))('seed %i gives a sound village with its houses and one church', (seed) => {
    const plan = village(seed, {}, TERRAINS[kind](seed));
    expect(plan.wanted).toBeGreaterThanOrEqual(12);
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(0.8 * plan.wanted);
    expect(plan.warnings).toEqual([]);
    expect(slotOf(plan, 'Church')).toHaveLength(1);
    expect(marked(plan, 'square')).toHaveLength(1);
    expect(Math.max(...plan.boundary.map((corner) => apart(corner, [0, 0])))).toBeLessThan(75.001);
  });
});

describe('the layout', () => {
  const plans = seedsTo(12).map((seed) => planVillage({ seed, center: [0, 0], size: 150, recipe: villageRecipe() }));
  const streetsOf = (plan) => plan.lanes.filter(({ kind }) => kind !== 'path');

  test('differs in topology from seed to seed', () => {
    const shapes = plans.map((plan) => {
      const lanes = streetsOf(plan);
      return [lanes.length, lanes.filter(({ joins }) => joins).length, marked(plan, 'gate').length, plan.areas[0].kind];
    });
    expect(new Set(shapes.map(String)).size).toBeGreaterThanOrEqual(8);
    expect(new Set(shapes.map((shape) => shape[3]))).toEqual(new Set(['green', 'square']));
  });

  test('has houses that face a lane or the square', () => {
    for (const plan of plans) {
      const fronts = [...streetsOf(plan).map(({ points }) => points), plan.areas[0].outline];
      for (const house of slotOf(plan, 'Home')) {
        const near = (z) => Math.min(...fronts.map((line) => toLine(placed(house, 0, z), line)));
        if (!inside(placed(house, 0, 7), plan.areas[0].outline)) expect(near(7)).toBeLessThan(near(3) - 1);
      }
    }
  });

  test('is densest at the square, where the church and the well stand', () => {
    for (const plan of plans) {
      const [{ at: square }] = marked(plan, 'square');
      const away = housesOf(plan).map(({ at }) => apart(at, square));
      const within = (from, to) => away.filter((far) => far >= from && far < to).length / (to * to - from * from);
      expect(within(0, 40)).toBeGreaterThan(1.3 * within(40, 75));
      expect(apart(slotOf(plan, 'Church')[0].at, square)).toBeLessThan(mean(away));
      expect(inside(slotOf(plan, 'centerpiece')[0].at, plan.areas[0].outline)).toBe(true);
    }
  });

  test('deals out the variants of a building by their weights', () => {
    const [home] = villageRecipe().buildings;
    const buildings = [
      { ...home, buildings: [entry(0, 1, 1, { weight: 3 }), entry(1), entry(3, 1, 1, { weight: 0 })] },
    ];
    const models = housesOf(village(4, { houses: 20, recipe: villageRecipe(1, { buildings }) })).map(
      ({ model }) => model,
    );
    expect([0, 1, 3].map((wanted) => models.filter((model) => model === wanted).length)).toEqual([15, 5, 0]);
  });

  test('keeps twins apart if there are variants enough', () => {
    const recipe = villageRecipe();
    const models = [...recipe.models, ...seedsTo(8).map(() => recipe.models[0])];
    const variants = seedsTo(8).map((at) => entry(models.length - at));
    const buildings = [{ ...recipe.buildings[0], buildings: variants, localProps: [] }];
    for (const seed of seedsTo(4)) {
      const houses = housesOf(
        planVillage({ seed, center: [0, 0], size: 200, recipe: { ...recipe, models, buildings } }),
      );
      const twins = houses.filter((a) => houses.some((b) => a !== b && a.model === b.model && apart(a.at, b.at) < 14));
      expect([houses.length > 35, twins]).toEqual([true, []]);
    }
  });

  test.each(['flat', 'river'])('fences the gardens on %s ground, and leaves every path open', (kind) => {
    const buildings = villageRecipe().buildings.map((slot) => ({ ...slot, gardenFences: [entry(6), entry(10)] }));
    const recipe = villageRecipe(1, { buildings });
    const plan = village(2, { recipe }, TERRAINS[kind](2));
    const pieces = plan.placements.filter(({ role, model }) => role === 'prop' && [6, 10].includes(model));
    const houses = housesOf(plan);
    const own = houses.map((house) => pieces.filter(({ parent }) => plan.placements[parent] === house));
    expect(own.flat()).toHaveLength(pieces.length);
    expect(own.filter((each) => each.length >= 6).length).toBeGreaterThan(0.6 * houses.length);
    for (const [at, each] of own.entries()) {
      expect(new Set(each.map(({ model }) => model)).size).toBeLessThan(2);
      for (const piece of each) expect(toLine(piece.at, footprintOf(houses[at], recipe))).toBeLessThan(16);
    }
    const bare = planVillage({
      seed: 2,
      center: [0, 0],
      size: 150,
      recipe: villageRecipe(),
      site: siteOf(TERRAINS[kind](2)),
    });
    expect([houses, plan.lanes]).toEqual([housesOf(bare), bare.lanes]);
  });

  test('stands square props within the square, facing its middle', () => {
    const densities = { square_props: { density: 1, entries: [entry(5), entry(9)] } };
    const plan = village(1, { form: 'street', recipe: villageRecipe(1, { densities }) });
    const [well] = slotOf(plan, 'centerpiece');
    const props = slotOf(plan, 'square_props');
    expect(props.length).toBeGreaterThan(4);
    for (const prop of props) {
      expect(inside(prop.at, plan.areas[0].outline)).toBe(true);
      expect(apart(placed(prop, 0, 1), well.at)).toBeLessThan(apart(prop.at, well.at) - 0.5);
    }
  });

  test('keeps local props by their own building', () => {
    for (const plan of plans) {
      const props = slotOf(plan, 'Home_local_props');
      expect(props.length).toBeGreaterThan(slotOf(plan, 'Home').length);
      for (const { at, parent } of props) expect(apart(at, plan.placements[parent].at)).toBeLessThan(17);
    }
  });

  test.each(seedsTo(3))('rings a green with lanes when asked to, seed %i', (seed) => {
    const plan = village(seed, { form: 'green' });
    const gaps = plan.areas[0].outline.map((at) =>
      Math.min(...streetsOf(plan).map(({ points }) => toLine(at, points))),
    );
    expect(plan.areas[0].kind).toBe('green');
    expect(Math.max(...gaps)).toBeLessThan(3);
  });

  test('is plain data that repeats', () => {
    expect(planVillage({ seed: 1, center: [0, 0], size: 150, recipe: villageRecipe() })).toEqual(
      structuredClone(plans[0]),
    );
  });
});

describe('the number of houses', () => {
  test('has no cap', () => {
    const plan = planVillage({ seed: 1, center: [0, 0], size: 1000, recipe: villageRecipe() });
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(1000 ** 2 / 1900);
    expect(slotOf(plan, 'centerpiece').length).toBeGreaterThan(2);
    expect(housesOf(plan).filter(({ at }) => apart(at, [0, 0]) > 300).length).toBeGreaterThan(60);
  });

  test.each(seedsTo(3))('is five for huts in the smallest village, seed %i', (seed) => {
    const plan = village(seed, { size: 20, recipe: villageRecipe(0.25) });
    expect(plan.wanted).toBe(5);
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(4);
  });

  test.each([0, 3, 38])('can be set to %i, though the church is always built', (houses) => {
    const plan = village(2, { houses });
    expect(plan.wanted).toBe(Math.max(houses, 1));
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(0.8 * plan.wanted);
    expect(housesOf(plan).length).toBeLessThanOrEqual(plan.wanted);
  });

  test('keeps within the least and greatest count of each building', () => {
    const [home, church, barn] = villageRecipe().buildings;
    const buildings = [
      { ...home, maxCount: 6 },
      { ...church, weight: 0, minCount: 2, maxCount: 9 },
      { ...barn, maxCount: 4 },
    ];
    const plan = village(1, { recipe: villageRecipe(1, { buildings }) });
    expect(['Home', 'Church', 'Barn'].map((slot) => slotOf(plan, slot).length)).toEqual([6, 2, 4]);
    expect(plan.warnings).toEqual([]);
  });

  test('is counted in a warning when there is no room', () => {
    const plan = village(1, { size: 20 });
    expect(plan.warnings).toMatchObject([
      { code: 'SHORTFALL', wanted: 5, placed: housesOf(plan).length },
      { code: 'SHORTFALL', wanted: 1, placed: 0, slot: 'Church' },
    ]);
  });

  test.each([
    ['a lake', { height: () => -3, toWater: () => -9 }],
    ['a slope of 35 degrees', { height: (x) => 0.7 * x }],
  ])('is none on %s', (_, terrain) => {
    const plan = planVillage({ center: [0, 0], size: 80, recipe: villageRecipe(), site: siteOf(terrain) });
    expect(housesOf(plan)).toEqual([]);
    expect(plan.warnings[0]).toMatchObject({ wanted: 5, placed: 0 });
  });
});

describe('what is there', () => {
  test.each(seedsTo(4))('a road becomes the main street, with a gate at each end, seed %i', (seed) => {
    const road = roadPast(seed, 5 * seed);
    const plan = village(seed, {}, undefined, { roads: [road] });
    const line = Array.from(road.widths, (_, at) => [road.points[3 * at], road.points[3 * at + 2]]);
    expect(plan.lanes.every(({ kind, parent }) => kind !== 'main' && parent)).toBe(true);
    expect(slotOf(plan, 'gate').filter(({ at }) => toLine(at, line) < 0.01)).toHaveLength(2);
  });

  test.each(seedsTo(2))('a road that only skirts it is joined by the main lane, seed %i', (seed) => {
    const boundary = [
      [-70, -70],
      [70, -70],
      [70, 70],
      [-70, 70],
    ];
    expect(village(seed, { boundary }, undefined, { roads: [roadPast(0, 53)] }).lanes[0]).toMatchObject({
      kind: 'main',
      parent: 'highway',
    });
  });

  test.each([58, 62, 66, 70, 74])('a road %i m from the centre leaves no hole in the fence', (aside) => {
    expect(marked(village(aside, {}, undefined, { roads: [roadPast(aside, aside)] }), 'gate')).not.toEqual([]);
  });

  test.each(seedsTo(3))('nothing stands in a tower or a wall, or past the bounds, seed %i', (seed) => {
    const toBuilt = (x, z) => Math.min(Math.hypot(x - 8, z) - 12, Math.max(Math.abs(x + 30) - 0.4, 10 - z));
    const clearances = ({ x, z }, most) => Float64Array.from(x, (_, at) => Math.min(toBuilt(x[at], z[at]), most));
    const plan = village(seed, {}, undefined, { clearances, bounds: [-200, -40, 200, 200] });
    const points = [
      ...plan.placements.flatMap((thing) => footprintOf(thing, villageRecipe())),
      ...plan.lanes.flatMap((lane) => lane.points),
    ];
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(12);
    expect(points.filter(([x, z]) => toBuilt(x, z) < 0 || z < -40)).toEqual([]);
  });
});

describe('art direction', () => {
  const ell = [
    [-70, -70],
    [70, -70],
    [70, 0],
    [0, 0],
    [0, 70],
    [-70, 70],
  ];

  test.each(seedsTo(4))('a drawn boundary is fenced to its corners, far from the origin, seed %i', (seed) => {
    const boundary = (seed % 2 ? ell : ell.toReversed()).map(([x, z]) => [x + 3e7, z - 1e6]);
    const plan = village(seed, {
      boundary,
      center: [3e7 + 20, 20 - 1e6],
      recipe: villageRecipe(1, { fence: entry(10) }),
    });
    expect(plan.boundary.toSorted()).toEqual(boundary.toSorted());
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(13);
    const posts = slotOf(plan, 'fence').flatMap(({ ends }) => ends);
    expect(boundary.filter((corner) => posts.some((post) => apart(post, corner) < 1e-6))).toHaveLength(6);
  });

  test.each([
    ['side_road_props', ['side_road_props', 'scatter_props']],
    ['scatter_props', ['scatter_props']],
  ])('the density of %s moves nothing earlier, and more only adds', (slot, later) => {
    const { densities } = villageRecipe();
    const [none, some, all] = [0, 0.4, 1].map((density) => {
      const recipe = villageRecipe(1, { densities: { ...densities, [slot]: { ...densities[slot], density } } });
      return village(3, { recipe }, TERRAINS.river(3));
    });
    const earlier = (plan) => ({ ...plan, placements: plan.placements.filter((thing) => !later.includes(thing.slot)) });
    expect(earlier(some)).toEqual(earlier(none));
    expect(earlier(all)).toEqual(earlier(none));
    expect(slotOf(none, slot)).toEqual([]);
    expect(slotOf(some, slot).length).toBeGreaterThan(5);
    expect(slotOf(all, slot).length).toBeGreaterThan(slotOf(some, slot).length);
    expect(slotOf(all, slot).slice(0, slotOf(some, slot).length)).toEqual(slotOf(some, slot));
  });

  test.each(seedsTo(2))('a long, narrow boundary gets a street along it, seed %i', (seed) => {
    const plan = village(seed, {
      boundary: [
        [0, 0],
        [400, 0],
        [400, 28],
        [0, 28],
      ],
    });
    expect(housesOf(plan).length).toBeGreaterThanOrEqual(0.8 * plan.wanted);
  });

  test('the square grows to hold a large centerpiece', () => {
    const recipe = villageRecipe(1, { centerpiece: entry(8, 5) });
    const plan = village(2, { recipe });
    const corners = footprintOf(slotOf(plan, 'centerpiece')[0], recipe);
    expect(corners.every((corner) => inside(corner, plan.areas[0].outline))).toBe(true);
  });

  test('tiles of a road model cover the lanes where they are dry', () => {
    const [recipe, terrain] = [villageRecipe(1, { road: entry(11) }), TERRAINS.river(2)];
    const plan = village(2, { recipe }, terrain);
    const tiles = slotOf(plan, 'road');
    const feet = tiles.map((tile) => footprintOf(tile, recipe));
    const dry = plan.lanes.flatMap(({ points }) => points.slice(1, -1)).filter((at) => terrain.toWater(...at) > 1.5);
    expect(dry.filter(([x, z]) => !feet.some((foot) => inside([x + 1e-4, z + 1e-4], foot)))).toEqual([]);
    expect(tiles.filter(({ at }) => terrain.toWater(...at) < 0)).toEqual([]);
  });
});

const withHome = (change) => ({
  recipe: villageRecipe(1, { buildings: [{ ...villageRecipe().buildings[0], ...change }] }),
});

test.each([
  [{ size: 19 }, 'size is 19'],
  [{ size: Number.NaN }, 'size is NaN'],
  [{ center: [0] }, 'center is [0]'],
  [{ seed: 1.5 }, 'seed is 1.5'],
  [{ houses: -1 }, 'houses is -1'],
  [{ form: 'grid' }, 'form is "grid"'],
  [
    {
      boundary: [
        [0, 0],
        [50, 50],
        [50, 0],
        [0, 50],
      ],
    },
    'crosses',
  ],
  [
    {
      boundary: [
        [0, 0],
        [5000, 0],
        [0, 50],
      ],
    },
    '5000 m wide',
  ],
  [{ recipe: undefined }, 'a recipe for a village'],
  [{ recipe: villageRecipe(1, { type: 'farm' }) }, 'a recipe for a village'],
  [{ recipe: villageRecipe(1, { fence: entry(99) }) }, 'recipe.fence.model is 99'],
  [{ recipe: villageRecipe(1e5) }, 'm wide once scaled'],
  [{ recipe: villageRecipe(0) }, 'scaleMin[0] is 0'],
  [{ recipe: villageRecipe(1, { densities: { scatter_props: { density: 2, entries: [] } } }) }, 'density is 2'],
  [withHome({ minCount: 3, maxCount: 2 }), 'maxCount is 2'],
  [{ site: siteOf({ height: () => Number.NaN }) }, 'site.heights must give'],
])('bad options %# are refused by name', (change, message) => {
  const plan = () => planVillage({ center: [0, 0], size: 60, recipe: villageRecipe(), ...change });
  expect(plan).toThrow(message);
  expect(plan).toThrow(expect.objectContaining({ name: 'WorldloomError' }));
});
