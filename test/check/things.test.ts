import { describe, expect, test } from 'vitest';
import { Random } from 'worldloom/math';
import { rayCaster } from '../rivers/river-faults.js';
import { assetOf, block, boxAsset, CRATE, faultsOf, found, plantedWorld, strip } from './planting.js';

const one = (thing, rest = {}) => found({ ...rest, things: [{ id: 'it', ...thing }, ...(rest.things ?? [])] });

describe('floating and buried', () => {
  test.each([
    [0.049, []],
    [0.052, ['FLOATING it 0.052']],
    [-0.049, []],
    [-0.052, ['BURIED it 0.052']],
  ])('a crate %d m above level ground', async (y, faults) => {
    expect(await one({ at: [3, y, 4] })).toEqual(faults);
  });

  test('a fault has an id, coordinates, figures and a message', async () => {
    expect(await faultsOf({ things: [{ id: 'it', at: [3, 1, 4] }] })).toEqual([
      {
        code: 'FLOATING',
        id: 'it/0,0/0',
        role: 'prop',
        node: 'own',
        at: [3, 1, 4],
        measured: 1,
        allowed: 0.05,
        message: 'The prop it/0,0/0 floats 1 m above what is beneath it.',
      },
    ]);
  });

  test('a thing with no height does not pass', async () => {
    await expect(one({ at: [0, Number.NaN, 0] })).rejects.toThrow('it/0,0/0 has a transform that is not all finite');
  });

  test('on a slope it must sink to its lowest corner, and no further', async () => {
    const slope = { height: (x) => 0.5 * x };
    expect(await one({ at: [0, 0, 0] }, slope)).toEqual(['FLOATING it 0.5']);
    expect(await one({ at: [0, -0.46, 0] }, slope)).toEqual([]);
    expect(await one({ at: [0, -0.46, 0], yaw: 45 }, slope)).toEqual(['FLOATING it 0.247']);
    expect(await one({ at: [0, -0.6, 0] }, slope)).toEqual(['BURIED it 0.1']);
    expect(await one({ at: [0, 0, 0], pitch: (Math.atan(0.5) * 180) / Math.PI }, slope)).toEqual([]);
  });

  test('a pit between the corners counts, but not between the legs of what is built', async () => {
    const pit = { height: (x, z) => (x === 0 && z === 0 ? -0.3 : 0) };
    const legs = [-2, 1.8].flatMap((x) => block([x, 0, 0], [x + 0.2, 2, 0.2]));
    const gate = assetOf(...legs, ...block([-2, 1, 0], [2, 1.2, 0.2]));
    expect(await one({ at: [0, 0, 0], scale: [2, 1, 2] }, pit)).toEqual(['FLOATING it 0.3']);
    expect(await one({ at: [0, 0, 0], asset: gate, role: 'fence' }, pit)).toEqual([]);
    expect(await one({ at: [1.9, 0, 0], asset: gate, role: 'fence' }, pit)).toEqual(['FLOATING it 0.3']);
  });

  test("a building's base is its lowest twentieth, whatever footprint it claims", async () => {
    const porch = (y) => ({
      ...assetOf(...block([-1, 0, -1], [1, 10, 1]), ...block([1, y, -1], [4, y + 1, 1])),
      footprint: CRATE.footprint.map((value) => value / 10),
    });
    const ledge = { height: (x) => (x > 1 ? -1 : 0) };
    expect(await one({ at: [0, 0, 0], asset: porch(0.52), role: 'building' }, ledge)).toEqual([]);
    expect(await one({ at: [0, 0, 0], asset: porch(0.48), role: 'building' }, ledge)).toEqual(['FLOATING it 1']);
  });

  test('a thing may sink as far as the footprint that it declares requires', async () => {
    const wide = { asset: { ...CRATE, footprint: CRATE.footprint.map((value) => 2 * value) }, role: 'fence' };
    const slope = { height: (x) => 0.5 * x };
    expect(await one({ ...wide, at: [0, -1, 0] }, slope)).toEqual([]);
    expect(await one({ ...wide, at: [0, -1.1, 0] }, slope)).toEqual(['BURIED it 0.1']);
  });

  test.each([
    [0.009, []],
    [0.012, ['BURIED it 0.012']],
  ])('ground %d m above a floor', async (bump, faults) => {
    const height = (x, z) => (x === 0 && z === 0 ? bump : 0);
    expect(await one({ at: [0.3, 0, 0], role: 'building' }, { height })).toEqual(faults);
  });

  test('a foundation must carry the whole base, and reach the ground', async () => {
    const on = (min, max) =>
      one(
        { at: [0, 1, 0], role: 'building' },
        { height: (x) => 0.3 * x, pieces: [{ id: 'plinth', role: 'foundation', quads: block(min, max) }] },
      );
    expect(await on([-1, -0.4, -1], [1, 0.96, 1])).toEqual([]);
    expect(await on([-1, -0.4, -1], [1, 0.94, 1])).toEqual(['FLOATING it 0.06']);
    expect(await on([-0.5, -0.4, -1], [1, 1, 1])).toEqual(['FLOATING it 1.3']);
    expect(await on([-1, 0, -1], [1, 1, 1])).toEqual(['FLOATING plinth 0.255']);
  });

  test('things may stand on other things, on dirt and on bridges, or be held', async () => {
    const dirt = { id: 'dirt', at: [0, 0, 0], asset: boxAsset(4, 0.2, 4), tags: ['dirt'] };
    const bridge = { seaLevel: 1, pieces: [{ id: 'deck', role: 'bridge', quads: [strip([-9, 3], [9, 3], -2, 2)] }] };
    expect(await one({ at: [0, 2, 0] }, { things: [{ id: 'under', at: [0, 0, 0] }] })).toEqual([]);
    expect(await one({ at: [0, 0.1, 0], role: 'plant' }, { things: [dirt] })).toEqual([]);
    expect(await one({ at: [0, 0.3, 0], role: 'plant' }, { things: [dirt] })).toEqual(['FLOATING it 0.1']);
    expect(await one({ at: [0, 3, 0] }, bridge)).toEqual([]);
    expect(await one({ at: [0, 0.5, 0] }, { pieces: bridge.pieces })).toEqual(['FLOATING it 0.5']);
    expect(await one({ at: [0, 7, 0], held: true })).toEqual([]);
  });

  test('on a model, its triangles are the ground', async () => {
    const nodes = {
      slab: { type: 'box', size: [10, 2, 10] },
      spot: { type: 'points', at: [[4, 4]] },
      scene: { type: 'place', mesh: 'slab', points: 'spot' },
    };
    expect(await one({ at: [0, 2.04, 0] }, { nodes })).toEqual([]);
    expect(await one({ at: [0, 2.06, 0] }, { nodes })).toEqual(['FLOATING it 0.06']);
    expect(await one({ at: [0, 1.9, 0] }, { nodes })).toEqual(['BURIED it 0.1']);
    expect(await one({ at: [4.5, 2, 0] }, { nodes })).toEqual(['FLOATING it 2']);
  });

  test.each([0, -1e7])('the gap is that which dense rays find on rough ground at %d', async (center) => {
    const random = new Random(1, 'crates');
    const height = (x, z) => Math.sin(1.3 * (x - center)) * Math.cos(0.9 * (z - center));
    const things = Array.from({ length: 16 }, (_, at) => ({
      id: `crate${at}`,
      at: [center + (at % 4) * 6 - 9 + random.between(0, 1), 2, center + (at >> 2) * 6 - 9],
      yaw: random.between(0, 360),
      scale: [random.between(0.2, 1.5) * (at % 3 ? 1 : -1), 1, random.between(0.2, 1.5)],
    }));
    const planted = { height, center, half: 16, things };
    const world = await plantedWorld(planted);
    const source = world.tiles();
    const groundAt = rayCaster(source.tiles(world.bounds).flatMap((tile) => source.meshes(tile)));
    const faults = await faultsOf(planted);
    for (const { id, at, yaw, scale } of things) {
      const [sin, cos] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
      const gaps = Array.from({ length: 41 * 41 }, (_, ray) => {
        const [x, z] = [((ray % 41) / 20 - 1) * scale[0], (Math.floor(ray / 41) / 20 - 1) * scale[2]];
        return 2 - groundAt(at[0] + x * cos + z * sin, at[2] - x * sin + z * cos)[0];
      });
      const beyond = faults.find((fault) => fault.id === `${id}/0,0/0`).measured - Math.max(...gaps);
      expect(beyond).toBeGreaterThan(-0.001);
      expect(beyond).toBeLessThan(0.04);
    }
  });
});

describe('overlaps', () => {
  const beside = (thing) => one(thing, { things: [{ id: 'big', at: [0, 0, 0], scale: [2, 1, 2] }] });

  test('footprints may overlap by 5 cm', async () => {
    expect(await beside({ at: [2.951, 0, 0] })).toEqual([]);
    expect(await beside({ at: [2.948, 0, 0] })).toEqual(['OVERLAP it 0.052']);
  });

  test('corners count, and the room beside them does not', async () => {
    expect(await beside({ at: [2.9, 0, 2.9] })).toEqual(['OVERLAP it 0.1']);
    expect(await beside({ at: [2.8, 0, 2.8], yaw: 45 })).toEqual([]);
  });

  test('a tree is judged by its trunk', async () => {
    const asset = assetOf(...block([-0.2, 0, -0.2], [0.2, 6, 0.2]), ...block([-3, 1, -3], [3, 6, 3]));
    expect(await beside({ at: [2.3, 0, 0], asset, role: 'plant' })).toEqual([]);
    expect(await beside({ at: [2.1, 0, 0], asset, role: 'plant' })).toEqual(['OVERLAP it 0.1']);
  });

  test('a brick house has its true outline, and a wall its thickness', async () => {
    const outline = [
      [0, 0],
      [12, 0],
      [12, 5],
      [5, 5],
      [5, 12],
      [0, 12],
    ];
    const nodes = {
      home: { type: 'house', land: 'ground', outline },
      dyke: {
        type: 'wall',
        land: 'home',
        through: [
          [-10, -9],
          [-10, 9],
        ],
        thickness: 1,
      },
    };
    expect(await one({ at: [6.5, 0, 6.5] }, { nodes })).toEqual([]);
    expect(await one({ at: [5.8, 0, 9] }, { nodes })).toEqual(['OVERLAP it 0.2']);
    expect(await one({ at: [-8.6, 0, 0] }, { nodes })).toEqual(['OVERLAP it 0.1']);
  });
});

describe('water and roads', () => {
  const shore = { height: (x) => Math.min(0.1 * x, 1), seaLevel: 0 };

  test('any corner in water is flooded, unless that is allowed', async () => {
    expect(await one({ at: [0.92, 0, 0] }, shore)).toEqual([]);
    expect(await one({ at: [0.88, 0, 0] }, shore)).toEqual(['FLOODED it 0.012']);
    expect(await one({ at: [-5, -0.6, 0], underwater: true }, shore)).toEqual([]);
    expect(await one({ at: [-5, 1, 0], held: true }, shore)).toEqual([]);
    expect(await one({ at: [-5, -0.2, 0], held: true }, shore)).toEqual(['FLOODED it 0.2']);
  });

  test('a footprint may reach 5 cm onto a road, and a gate may span it', async () => {
    const road = { pieces: [{ id: 'lane', role: 'road', quads: [strip([-20, 0.02], [20, 0.02])] }] };
    expect(await one({ at: [0, 0, 1.951] }, road)).toEqual([]);
    expect(await one({ at: [0, 0, 1.948] }, road)).toEqual(['ON_ROAD it 0.052']);
    expect(await one({ at: [0, 0, 0], scale: [0.02, 1, 0.02], role: 'plant' }, road)).toEqual(['ON_ROAD it 0.021']);
    const across = { at: [0, 0, 0], asset: boxAsset(0.2, 1, 4), role: 'fence' };
    expect(await one(across, road)).toEqual([expect.stringContaining('ON_ROAD it')]);
    expect(await one({ ...across, tags: ['gate'] }, road)).toEqual([]);
  });

  test('a thing may stand under a bridge, but not through it', async () => {
    const bridge = { pieces: [{ id: 'deck', role: 'bridge', quads: [strip([-9, 3], [9, 3], -2, 2)] }] };
    expect(await one({ at: [0, 0, 0] }, bridge)).toEqual([]);
    expect(await one({ at: [0, 0, 0], scale: [1, 2, 1] }, bridge)).toEqual([expect.stringContaining('ON_ROAD it')]);
  });
});

describe('fences', () => {
  const asset = boxAsset(3, 1, 0.1);
  const panel = (id, x, z = 0, yaw = 0) => ({ id, at: [x, 0, z], yaw, asset, role: 'fence' });
  const pair = (second, rest = {}) => found({ ...rest, things: [panel('a', 0), second] });

  test.each([
    [3.049, []],
    [3.052, ['FENCE_GAP a 0.052']],
    [9, ['FENCE_GAP a 6']],
    [2.7, []],
    [0.5, ['OVERLAP b 0.1']],
  ])('panels of 3 m, %d m apart', async (x, faults) => {
    expect(await pair(panel('b', x))).toEqual(faults);
  });

  test('corners join, crossings overlap, and rows side by side have no gap', async () => {
    expect(await pair(panel('b', 1.5, 1.5, 90))).toEqual([]);
    expect(await pair(panel('b', 1.7, 1.5, 90))).toEqual(['FENCE_GAP a 0.15']);
    expect(await pair(panel('b', 0, 0, 90))).toEqual([expect.stringContaining('OVERLAP')]);
    expect(await pair(panel('b', 0, 4))).toEqual([]);
  });

  test('a fence must meet a gate, even one that stands open', async () => {
    const gate = (x) => ({ ...panel('gate', x), asset: boxAsset(4, 1, 3), tags: ['gate'] });
    expect([await pair(gate(3.54)), await pair(gate(3.7))]).toEqual([[], ['FENCE_GAP a 0.2']]);
  });

  test('a stream or a road accounts for a gap', async () => {
    const lane = { id: 'lane', role: 'road', quads: [strip([3, 0.02], [6, 0.02], -9, 9)] };
    expect(await pair(panel('b', 9), { pieces: [lane] })).toEqual([]);
    expect(await pair(panel('b', 9), { height: (x) => (x === 4 ? -1 : 0), seaLevel: -0.5 })).toEqual([]);
    const shore = (off) => ({ height: (_, z) => (z > off ? -1 : 0), seaLevel: -0.3 });
    expect(await pair(panel('b', 9), shore(0))).toEqual([]);
    expect(await pair(panel('b', 9), shore(1))).toEqual(['FENCE_GAP a 6']);
  });
});
