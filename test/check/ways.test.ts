import { describe, expect, test } from 'vitest';
import { block, faultsOf, found, strip } from './planting.js';

const codes = async (planted, options?) => (await faultsOf(planted, options)).map(({ code }) => code);
const paving = (id, quad, label = {}) => ({ id, role: 'road', quads: [quad], ...label });

describe('doors', () => {
  const door = (y = 0, x = 0, id = 'door') => ({ id, role: 'marker', tags: ['door'], at: [x, y, 0] });
  const gate = { id: 'gate', role: 'marker', tags: ['gate'], at: [20, 0, 0] };
  const level = (id, from, to, y = 0.02, label = {}) => paving(id, strip([from, y], [to, y], -0.5, 0.5), label);

  test('a path must start at the door and reach a gate', async () => {
    const by = (...pieces) => found({ things: [door(), gate], pieces });
    expect(await by(level('path', 0.9, 20))).toEqual([]);
    expect(await by(level('path', 1.1, 20))).toEqual(['NO_PATH door 0']);
    expect(await by(level('path', 0, 10), level('lane', 10.1, 20))).toEqual([]);
    expect(await by(level('path', 0, 10), level('lane', 10.3, 20))).toEqual(['NO_PATH door 12.813']);
  });

  test("another node's road will do, and so will the edge of the world", async () => {
    const by = (...pieces) => codes({ things: [door()], pieces });
    expect(await by(level('path', 0, 10), level('lane', 10, 15))).toEqual(['NO_PATH']);
    expect(await by(level('path', 0, 10), level('lane', 10, 15, 0.02, { node: 'highway' }))).toEqual([]);
    expect(await by(level('path', 0, 40))).toEqual([]);
  });

  test.each([
    [0.49, []],
    [0.51, ['NO_PATH']],
  ])('a step of %d m', async (step, faults) => {
    const pieces = [level('path', 0, 10), level('deck', 10, 20, 0.02 + step, { role: 'bridge' })];
    expect(await codes({ things: [door(), gate], pieces })).toEqual(faults);
    expect(await codes({ things: [door(0.02 + step), gate], pieces: [level('path', 0, 20)] })).toEqual(faults);
  });

  test('steps lead down from a high door', async () => {
    const quads = [0, 1, 2].flatMap((step) =>
      block([0.5 * step, -0.1, -0.5], [0.5 * step + 0.5, 1.2 - 0.4 * step, 0.5]),
    );
    const pieces = [{ id: 'steps', role: 'foundation', quads }, level('path', 1.5, 20)];
    expect(await codes({ things: [door(1.2), gate], pieces })).toEqual([]);
  });

  test('a way is not mistaken for another just under it', async () => {
    const [path, deck] = [level('path', 0, 10), level('deck', 10, 20, 1.3, { role: 'bridge' })];
    const steps = [level('low', 8, 9, 0.45), level('high', 9, 10, 0.9)];
    expect(await codes({ things: [door(), gate], pieces: [path, ...steps, deck] })).toEqual([]);
    const things = [door(0.9, 0, 'above'), door(0, 5, 'below'), gate];
    const pieces = [level('gallery', 0, 20, 0.9, { role: 'bridge' }), level('path', 4, 10)];
    expect(await found({ things, pieces })).toEqual(['NO_PATH below 7.813']);
  });

  test('every door of a lane that is cut off is listed', async () => {
    const things = [door(0, 0, 'a'), door(0, 5, 'b'), door(0, 14, 'c'), door(0, 16, 'd'), gate];
    expect(await found({ things, pieces: [level('path', 0, 10), level('lane', 12, 20)] })).toEqual([
      'NO_PATH a 12.813',
      'NO_PATH b 12.813',
    ]);
  });
});

describe('roads', () => {
  const line = (grade, attributes = {}) => ({
    id: 'lane',
    role: 'road',
    width: 2,
    attributes,
    points: [-10, 10].map((x) => [x, grade * x, 0]),
  });

  test.each([
    [0.104, []],
    [0.107, ['TOO_STEEP lane 0.107']],
  ])('a surface that climbs at %d, on a plan that keeps its limit of 0.1', async (grade, faults) => {
    const pieces = [paving('piece', strip([-10, 0.02 - 10 * grade], [10, 0.02 + 10 * grade]))];
    expect(await found({ height: (x) => grade * x, pieces, plan: [line(0.1, { maxGrade: 0.1 })] })).toEqual(faults);
  });

  test('a hole is an open seam', async () => {
    const pieces = [paving('west', strip([-10, 0.02], [0, 0.02])), paving('east', strip([0.5, 0.02], [10, 0.02]))];
    expect(await found({ pieces, plan: [line(0)] })).toEqual(['OPEN_SEAM lane 0.5']);
  });

  test.each([
    [{ height: (x, z) => (x === 3 && z === 0 ? 0.009 : 0) }, 0, []],
    [{ height: (x, z) => (x === 3 && z === 0 ? 0.012 : 0) }, 0, ['BURIED piece 0.012']],
    [{ seaLevel: 0.029 }, 0.02, []],
    [{ seaLevel: 0.032 }, 0.02, ['FLOODED piece 0.012']],
    [{}, 0.29, []],
    [{}, 0.31, ['FLOATING piece 0.31']],
  ])('a surface lies on dry ground: %#', async (land, y, faults) => {
    expect(await found({ ...land, pieces: [paving('piece', strip([-10, y], [10, y]))] })).toEqual(faults);
  });

  test('a wall must leave headroom over a road', async () => {
    const under = (y) => {
      const wall = { id: 'wall', role: 'wall', quads: block([0, y, -3], [1, 4, 3]) };
      return found({ pieces: [paving('piece', strip([-10, 0], [10, 0])), wall], plan: [line(0)] });
    };
    expect([await under(1.81), await under(1.7), await under(-1)]).toEqual([
      [],
      ['ON_ROAD wall 0.1'],
      ['ON_ROAD wall 1.8'],
    ]);
  });
});

describe('rivers', () => {
  const river = (points, ...quads) =>
    found({
      height: () => -2,
      pieces: [{ id: 'surface', role: 'water', quads }],
      plan: [{ id: 'river', role: 'water', width: 2, points: points.map((x) => [x, 0, 0]) }],
    });

  test.each([
    [0.009, []],
    [0.012, ['RIVER_RISES river 0.012']],
  ])('a rise of %d m over 45 m', async (rise, faults) => {
    const quads = [
      strip([-30, 1], [-25, 0]),
      strip([-25, 0], [-20, 0]),
      strip([-20, 0], [25, rise]),
      strip([25, rise], [30, rise]),
    ];
    expect(await river([-30, 30], ...quads)).toEqual(faults);
  });

  test('the plan tells which way it runs, and a hole is an open seam', async () => {
    expect(await river([-10, 10], strip([-10, 1], [10, 0]))).toEqual([]);
    expect(await river([10, -10], strip([-10, 1], [10, 0]))).toEqual(['RIVER_RISES river 0.95']);
    expect(await river([-10, 10], strip([-10, 0], [0, 0]), strip([2, 0], [10, 0]))).toEqual(['OPEN_SEAM river 2']);
  });
});

test.each([
  [0.0009, 0],
  [0.003, 2],
])('tiles of ground that part by %d m', async (step, seams) => {
  const change = (land) => {
    const heights = (lattice) => land.surface.heights(lattice).map((y) => y + (lattice.x.start < -2 ? step : 0));
    return { ...land, surface: Object.assign(Object.create(land.surface), { heights }) };
  };
  const faults = await faultsOf({ change });
  expect(faults.map(({ code, at, measured }) => [code, at[0], measured])).toEqual(
    Array(seams).fill(['OPEN_SEAM', 0, step]),
  );
});

describe('brickwork', () => {
  const nodes = {
    dyke: {
      type: 'wall',
      land: 'ground',
      through: [
        [-20, -10],
        [20, -10],
      ],
      height: 5,
    },
    keep: { type: 'tower', land: 'dyke', center: [12, -10] },
    home: { type: 'house', land: 'keep', center: [15, 12] },
    lane: {
      type: 'road',
      land: 'home',
      through: [
        [-8, -28],
        [-8, 28],
      ],
      width: 3,
      maxGrade: 0.3,
    },
  };
  const height = (x, z) => 0.15 * x + 0.1 * z;
  /** Moves the ground's triangles, which the bricks know nothing of. */
  const shifted = (by) => (land) => {
    const works = land.works
      .filter(({ buildings }) => buildings)
      .map((each) => ({
        ...each,
        buildings: { ...each.buildings, structures: (box, _, bounds) => each.buildings.structures(box, land, bounds) },
      }));
    const heights = (lattice) => land.surface.heights(lattice).map((y) => y + by);
    return { ...land, works, surface: Object.assign(Object.create(land.surface), { heights }) };
  };
  const kinds = async (planted) =>
    [...new Set((await faultsOf(planted)).map(({ code, node }) => `${code} ${node}`))].sort();

  test('footings, an arch over a road and a tower in a wall all fit', async () => {
    expect(await found({ height, nodes })).toEqual([]);
  });

  test('footings that stop short float, and ground over a floor buries it', async () => {
    const { lane: _, ...bricks } = nodes;
    expect(await kinds({ height, nodes: bricks, change: shifted(-1) })).toEqual([
      'FLOATING dyke',
      'FLOATING home',
      'FLOATING keep',
    ]);
    expect(await kinds({ height, nodes: bricks, change: shifted(0.5) })).toEqual(['BURIED home', 'BURIED keep']);
  });

  test('a house in water or on a road does not', async () => {
    const home = { type: 'house', land: 'lane', center: [-8, 0] };
    expect(await kinds({ nodes: { lane: { ...nodes.lane, land: 'ground' }, home } })).toEqual(['ON_ROAD home']);
    expect(await kinds({ seaLevel: 0.1, nodes: { home: { ...home, land: 'ground' } } })).toEqual(['FLOODED home']);
  });
});
