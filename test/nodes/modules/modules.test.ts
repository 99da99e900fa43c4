import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkWorld } from '../../../src/check/index.js';
import { loadWorld } from '../../../src/index.js';
import { rejection } from '../../support/files.js';
import { groundOf, surfaceOf, withRole } from '../../support/glb.js';
import { SHARED, testWith } from '../../support/needs.js';
import { validateGltf } from '../../support/validator.js';
import { boundsOf, built, cellOf, tileAt } from './support.js';

const SIDES = { south: [0, 1], east: [1, 0], north: [0, -1], west: [-1, 0] };
const cube = { type: 'box', size: 2 };
const faultsOf = async (document) => (await checkWorld(await loadWorld(document))).faults;

describe('turned modules', () => {
  // A pipe that leaves by the north and the east, with a knob that shows its hand.
  const pipes = (shift) => ({
    north: { type: 'box', size: [0.4, 0.4, 1], translate: [shift, 0, shift - 0.5] },
    east: { type: 'box', size: [1, 0.4, 0.4], translate: [shift + 0.5, 0, shift] },
    knob: { type: 'box', size: [0.1, 0.9, 0.1], translate: [shift, 0, shift - 0.6] },
    slab: { type: 'box', size: [2, 0.1, 2], translate: [shift, 0, shift] },
    bend: { type: 'join', inputs: ['north', 'east', 'knob', 'slab'] },
    it: {
      type: 'wfc',
      size: [7, 6],
      tiles: {
        bare: { model: 'slab', sockets: 'none', weight: 2 },
        bend: { model: 'bend', turns: 4, mirror: true, sockets: { sides: 'none', north: 'pipe', east: 'pipe' } },
      },
    },
  });

  test.each([
    ['the middle', 0],
    ['a corner', 1],
    ['the far corner', -1],
    ['nowhere near', 30],
  ])('meet as their sockets say, with their pivots at %s', async (_, shift) => {
    const { bytes, things, grid } = await built({ seed: shift, nodes: pipes(shift) });
    expect((await validateGltf(bytes)).errors).toEqual([]);
    expect(things).toHaveLength(42);
    expect(new Set(things.map(({ node }) => node.getMesh())).size).toBe(3);
    const top = surfaceOf(
      things.flatMap((thing) => thing.triangles()),
      1,
    );
    let pipesMet = 0;
    for (const thing of things) {
      const [column, row] = cellOf(thing.id);
      const [x, z] = [2 * column - 6, 2 * row - 5];
      expect(thing.position).toEqual([x, 0, z]);
      for (const [east, south] of Object.values(SIDES)) {
        const [inside, beyond] = [0.95, 1.05].map((far) => top(x + far * east, z + far * south)?.height);
        if (beyond !== undefined) expect(beyond).toBeCloseTo(inside, 5);
        if (beyond > 0.3) pipesMet++;
      }
      const turn = Number(tileAt(grid, column, row).split(' ')[1]);
      if (Number.isNaN(turn)) continue;
      // North, turned anticlockwise, and then mirrored from west to east.
      const [east, south] = [SIDES.north, SIDES.west, SIDES.south, SIDES.east][turn % 4];
      expect(top(x + 0.6 * east * (turn > 3 ? -1 : 1), z + 0.6 * south).height).toBeCloseTo(0.9, 5);
      const volume = thing.triangles().reduce((sum, [a, b, c]) => {
        const area = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
        return sum + (area * (a[1] + b[1] + c[1])) / 6;
      }, 0);
      expect(volume).toBeCloseTo(0.16 + 0.16 + 0.009 + 0.4, 4);
    }
    expect(pipesMet).toBeGreaterThan(20);
  });
});

testWith('shared')('a real kit keeps a fence on the edge of its cell, at any scale', async () => {
  const file = (name) => ({ file: join(SHARED, 'data/models', name) });
  const house = {
    model: file('kenney-city/building-small-a.glb'),
    parts: [{ model: file('kenney-graveyard/ironFence.glb'), on: Object.keys(SIDES), beside: ['outside'] }],
  };
  const { things } = await built({ nodes: { it: { type: 'wfc', size: [3, 2], scale: 5, tiles: { house } } } });
  expect(things).toHaveLength(6 + 10);
  const { min, max } = boundsOf(things.find(({ id }) => id === 'it/2,1/0'));
  expect([...min, ...max].map((value) => Math.round(100 * value) / 100)).toEqual([2.5, 0, 0, 7.5, 4.75, 5]);
  expect(boundsOf(things.find(({ id }) => id === 'it/east/2,1/0')).max[0]).toBeCloseTo(5 + 5 * 0.4525, 3);
});

describe('on a land', () => {
  const block = { model: 'cube', role: 'building' };
  const hillside = (more, terrain = {}) => ({
    bounds: [-50, -50, 50, 50],
    nodes: {
      cube,
      east: { type: 'coordinate', axis: 'x' },
      slope: { type: 'multiply', inputs: ['east', 0.3] },
      bumps: { type: 'noise', wavelength: 30, amplitude: 1 },
      height: { type: 'add', inputs: ['slope', 'bumps'] },
      ground: { type: 'terrain', height: 'height', cellSize: 2, ...terrain },
      before: { type: 'scatter', land: 'ground', spacing: 5, role: 'prop', scale: 0.2, assets: ['cube'] },
      it: { type: 'wfc', land: 'before', size: [20, 6], center: [3, -4], yaw: 25, tiles: { block }, ...more },
      after: { type: 'scatter', land: 'it', spacing: 5, role: 'prop', scale: 0.2, assets: ['cube'] },
    },
  });

  test.each(['level', 'foundation'])('every module rests, and nothing else is on its ground: %s', async (footing) => {
    const { things, warnings } = await built(hillside({ footing }));
    expect(warnings).toEqual([]);
    const ground = groundOf(things);
    const stone = withRole(things, 'foundation').flatMap((thing) => thing.triangles());
    const [foundation, sole] = [stone, stone.map((each) => each.map(([x, y, z]) => [x, -y, z]))].map((triangles) =>
      surfaceOf(triangles, 2),
    );
    const modules = withRole(things, 'building');
    expect(modules).toHaveLength(120);
    let onStone = 0;
    for (const module of modules) {
      const [middleX, floor, middleZ] = module.position;
      for (const [cornerX, , cornerZ] of module.vertices()) {
        const [x, z] = [0.98 * cornerX + 0.02 * middleX, 0.98 * cornerZ + 0.02 * middleZ];
        const { height } = ground(x, z);
        expect(height).toBeLessThan(floor);
        if (floor - height < 0.05) continue;
        onStone++;
        expect(floor - foundation(x, z).height).toBeLessThan(0.05);
        expect(-sole(x, z).height).toBeLessThan(height);
      }
    }
    expect(onStone).toBeGreaterThan(0);
    const roofs = surfaceOf(
      modules.flatMap((thing) => thing.triangles()),
      2,
    );
    const props = withRole(things, 'prop');
    expect(props.length).toBeGreaterThan(200);
    expect(props.filter(({ position: [x, , z] }) => roofs(x, z))).toEqual([]);
    expect(await faultsOf(hillside({ footing }))).toEqual([]);
  });

  test('a later road goes round it', async () => {
    const document = hillside({});
    document.nodes.after = {
      type: 'road',
      land: 'it',
      through: [
        [0, -45],
        [5, 45],
      ],
      width: 3,
      maxGrade: 0.4,
    };
    const { things } = await built(document);
    const roofs = surfaceOf(
      withRole(things, 'building').flatMap((thing) => thing.triangles()),
      2,
    );
    const road = withRole(things, 'road').flatMap((thing) => thing.vertices());
    expect(road.length).toBeGreaterThan(100);
    expect(road.filter(([x, , z]) => roofs(x, z))).toEqual([]);
  });

  test('it warns of water unless that is meant, and stands clear of it', async () => {
    const { things, warnings } = await built(hillside({}, { seaLevel: 2 }));
    expect(warnings.map(({ code }) => code)).toEqual(['GRID_IN_WATER']);
    expect(withRole(things, 'building')[0].position[1]).toBeGreaterThan(3);
    expect((await built(hillside({ underwater: true }, { seaLevel: 2 }))).warnings).toEqual([]);
  });

  test('it warns of an earlier road, and check finds the modules on it', async () => {
    const document = hillside({});
    document.nodes.before = {
      type: 'road',
      land: 'ground',
      through: [
        [3, -45],
        [3, 45],
      ],
      width: 3,
    };
    expect((await built(document)).warnings.map(({ code }) => code)).toContain('GROUND_TAKEN');
    expect((await faultsOf(document)).map(({ code }) => code)).toContain('ON_ROAD');
  });
});

describe.each([
  ['alone', {}, {}],
  ['on a land', { ground: { type: 'terrain', height: 7 } }, { land: 'ground' }],
])('check, %s', (_, nodes, site) => {
  const stack = (...cells) => ({
    bounds: [-20, -20, 20, 20],
    nodes: {
      ...nodes,
      cube,
      it: {
        type: 'wfc',
        size: [5, 3, 3],
        yaw: 45,
        tiles: { air: {}, block: { model: 'cube', weight: 0 } },
        constraints: cells.map((at) => ({ type: 'fix', tiles: 'block', at })),
        ...site,
      },
    },
  });

  test('passes a module that is held from its side', async () => {
    expect(await faultsOf(stack([0, 1, 0], [0, 1, 1], [1, 1, 1], [2, 1, 1]))).toEqual([]);
  });

  test('finds modules that hold only each other', async () => {
    const faults = await faultsOf(stack([0, 1, 0], [0, 1, 1], [2, 1, 1], [2, 1, 2]));
    expect(faults.map(({ code, id }) => `${code} ${id}`).sort()).toEqual(['FLOATING it/2,1/1', 'FLOATING it/2,1/2']);
    expect(faults[0].measured).toBeCloseTo(2, 1);
  });
});

test('a field decides where a constraint holds, wherever the grid stands', async () => {
  const constraints = [{ type: 'fix', tiles: 'block', where: 'east', levels: 1 }];
  const tiles = { air: {}, block: { model: 'cube', weight: 0 } };
  const it = { type: 'wfc', size: [4, 6, 2], center: [2, 50], yaw: 90, tiles, constraints };
  const { things } = await built({ nodes: { cube, east: { type: 'coordinate', axis: 'x' }, it } });
  expect(things).toHaveLength(16);
  expect(things.every(({ position: [x, y] }) => x > 0 && y === 2)).toBe(true);
});

test.each([
  [{ tiles: { a: { parts: [{ model: 'cube', on: ['east'], beside: ['outsde'] }] } } }, /no tile "outsde".*outside/],
  [{ tiles: { a: { parts: [{ model: 'cube', beside: ['a'] }] } } }, /"beside" needs "on"/],
  [{ tiles: { a: { model: 'cube', sockets: 'wall' } }, joins: ['wal'] }, /no socket "wal".*wall/],
  [{ tiles: { a: { model: 'cube', role: 'plant' } } }, /needs a cellSize/],
  [{ tiles: { a: {} }, cellSize: [1, 2, 1] }, /one length/],
  [{ tiles: { a: {} }, scale: 2 }, /scale.*no tile has a model/],
  [{ tiles: { a: { role: 'wall' }, b: { model: 'cube' } } }, /role.*no model/],
  [{ kit: 'town' }, /two levels or more/],
  [{ kit: 'town', size: [4, 4, 4], cellSize: 3 }, /cellSize.*Use scale/],
  [{ tiles: { a: {} }, constraints: [{ type: 'ban', tiles: 'a', levels: 1 }] }, /goes with "where"/],
  [
    { tiles: { a: {} }, constraints: ['a', 'b'].map((tiles) => ({ type: 'fix', tiles, where: 'east' })) },
    /constraints\[1\].*no tile named "b"/,
  ],
  [
    { tiles: { a: {} }, constraints: ['fix', 'ban'].map((type) => ({ type, tiles: 'a', where: 'east' })) },
    /constraints\[1\]: .* which constraints\[1\] rules out/,
  ],
])('it refuses %j', async (it, message) => {
  const nodes = { cube, east: { type: 'coordinate', axis: 'x' }, it: { type: 'wfc', size: [4, 4], ...it } };
  expect((await rejection(built({ nodes, output: 'it' }))).message).toMatch(message);
});
