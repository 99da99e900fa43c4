import { join } from 'node:path';
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, it } from 'vitest';
import { checkWorld } from '../../src/check/index.js';
import { buildWorld, loadWorld } from '../../src/index.js';
import { rejection } from '../support/files.js';
import { joined, readThings, withRole } from '../support/glb.js';
import { SHARED, testWith } from '../support/needs.js';
import { isFree, reader, SIDES, stepsFrom } from './oracle.js';

const SIZE = [20, 15];
const open = (params, nodes = {}, more = {}) =>
  loadWorld({ seed: 3, nodes: { ...nodes, keep: { type: 'dungeon', size: SIZE, props: 1, ...params } }, ...more });
const build = async (world, options) => joined((await buildWorld(world, options)).chunks);
const gridOf = async (world) => JSON.parse(await build(world, { format: 'json' }));
const thingsOf = async (world) => readThings(await build(world, { format: 'glb', colliders: true }));
const placeOf = ([x, y], cell) => [(x + 0.5 - SIZE[0] / 2) * cell, (y + 0.5 - SIZE[1] / 2) * cell];

function treeOf(things) {
  const positions = Float32Array.from(things.flatMap((thing) => thing.triangles()).flat(2));
  return new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)));
}

/** Walks every edge of the grid in the GLB. `slack` is how far, in cells, a wall may be from its edge. */
async function disagreements(world, { cell = 2, slack = 0.06, roofed = false }) {
  const [grid, things] = [await gridOf(world), await thingsOf(world)];
  const name = reader(grid);
  const colliders = treeOf(withRole(things, 'collider'));
  const shell = things.filter(({ id }) => !/\/(prop|arch|hung|door)\//.test(id));
  const [solid, seen] = [treeOf(withRole(shell, 'collider')), treeOf(withRole(shell, 'wall'))];
  const faults = [];
  for (const at of stepsFrom(grid, grid.entrance, isFree).queue) {
    const [x, z] = placeOf(at, cell);
    const cast = (tree, ...way) =>
      tree.raycastFirst(new Ray(new Vector3(x, 1.1, z), new Vector3(...way)), DoubleSide)?.distance;
    if (!(Math.abs(cast(solid, 0, -1, 0) - 1.1) < 0.07)) faults.push(`no floor at ${at}`);
    if (roofed !== cast(solid, 0, 1, 0) > 0.9) faults.push(`the ceiling is wrong at ${at}`);
    for (const [east, south] of SIDES) {
      const beyond = name(at[0] + east, at[1] + south);
      const stairs = ['entrance', 'exit'].includes(name(...at));
      for (const tree of beyond === 'wall' ? (stairs ? [solid] : [solid, seen]) : [])
        if (!(Math.abs(cast(tree, east, 0, south) / cell - 0.5) < slack)) faults.push(`no wall beside ${at}`);
      for (let step = 0; step < 4 && isFree(beyond); step++)
        for (const y of [0.5, 1, 1.4]) {
          const centre = new Vector3(x + (east * step * cell) / 4, y, z + (south * step * cell) / 4);
          if (
            colliders.intersectsSphere({
              center: centre,
              radius: 0.4,
              intersectsBox: (box) => box.distanceToPoint(centre) <= 0.4,
            })
          )
            faults.push(`no way from ${at}`);
        }
    }
  }
  return faults;
}

describe('the GLB agrees with the grid, and a walker passes', () => {
  it.each([
    [{}, {}],
    [
      { cellSize: 1.5, wallHeight: 2.4, ceiling: true, corridorWidth: 2, roomSize: [3, 4] },
      { cell: 1.5, slack: 0.07, roofed: true },
    ],
    [{ style: 'caves' }, { slack: 0.3 }],
    [
      { style: 'caves', cellSize: 1.5, wallHeight: 2.4, ceiling: true, rock: 0.56 },
      { cell: 1.5, slack: 0.3, roofed: true },
    ],
  ])('with the built-in look and %j', async (params, expected) => {
    expect(await disagreements(await open(params), expected)).toEqual([]);
  });

  it('with modules in metres that set the cell, whichever way they lie', async () => {
    const box = (...size) => ({ type: 'box', size });
    const nodes = { panel: box(0.3, 3.5, 3), slab: box(3, 0.25, 3), huge: box(7, 1, 4), post: box(2, 2, 2) };
    const models = {
      wall: 'panel',
      floor: 'slab',
      ceiling: 'slab',
      corner: 'post',
      door: 'panel',
      torch: 'huge',
      props: 'huge',
    };
    expect(await disagreements(await open({ models }, nodes), { cell: 3, slack: 1e-4, roofed: true })).toEqual([]);
  });

  testWith('shared')('with other people’s models, whose props keep within their cells', async () => {
    const files = (...names) => names.map((name) => ({ file: join(SHARED, 'data/models', name), scale: 4 }));
    const props = files(
      'kenney-graveyard/crypt.glb',
      'kaykit-medieval/building_well_red.gltf',
      'kenney-nature/tree_oak.glb',
    );
    const world = await open({
      cellSize: 2,
      models: { props, door: files('kenney-graveyard/ironFenceBorderGate.glb')[0] },
    });
    expect(await disagreements(world, {})).toEqual([]);
    const placed = withRole(await thingsOf(world), 'prop').filter(({ id }) => id.startsWith('keep/prop/'));
    expect(placed.length).toBeGreaterThan(20);
    for (const prop of placed) {
      const [x, z] = placeOf(prop.id.split('/')[2].split(',').map(Number), 2);
      const own = new Box3(new Vector3(x - 1, -1e-4, z - 1), new Vector3(x + 1, 3.001, z + 1));
      expect(prop.vertices().every((vertex) => own.containsPoint(new Vector3(...vertex)))).toBe(true);
    }
  });
});

it('gives markers the same ids and places in the grid and in 3D', async () => {
  const world = await open({ tags: ['level-1'] });
  const [grid, things] = [await gridOf(world), await thingsOf(world)];
  const markers = new Map(withRole(things, 'marker').map((marker) => [marker.id, marker]));
  expect(new Set(things.map(({ id }) => id)).size).toBe(things.length);
  expect(grid.legend[grid.cells[0]]).toBe('wall');
  expect([...markers.keys()].sort()).toEqual(
    [...grid.rooms, ...grid.doors, ...grid.markers].map(({ id }) => id).sort(),
  );
  for (const { id, at } of [...grid.doors, ...grid.markers]) {
    const [x, z] = placeOf(at, 2);
    expect(markers.get(id).position).toEqual([x, 0, z].map((value) => expect.closeTo(value, 5)));
  }
  expect(world.find(world.bounds, { allTags: ['exit', 'level-1'] }).map(({ id }) => id)).toEqual([grid.markers[1].id]);
});

describe('check', () => {
  const ground = {
    hills: { type: 'noise', amplitude: 6, wavelength: 90 },
    ground: { type: 'terrain', height: 'hills' },
  };

  it.each(['rooms', 'caves'])('finds nothing in %s, alone or turned on a land', async (style) => {
    const onLand = await open({ style, land: 'ground', yaw: 25 }, ground, { bounds: [-50, -50, 50, 50] });
    for (const world of [await open({ style }), onLand]) expect((await checkWorld(world)).faults).toEqual([]);
  });

  it('finds the rooms beyond a crate that was put in a corridor', async () => {
    const grid = await gridOf(await open({ loops: 0 }));
    const blocked = grid.doors[0].at;
    const crate = { type: 'box', size: [1.4, 1, 1.4] };
    const edits = [{ add: 'crate', asset: 'crate', at: placeOf(blocked, 2) }];
    const { faults } = await checkWorld(await open({ loops: 0 }, { crate }, { edits, output: 'keep' }));
    grid.cells[blocked[0] + SIZE[0] * blocked[1]] = grid.legend.indexOf('prop');
    const walk = stepsFrom(grid, grid.entrance, isFree);
    const lost = grid.rooms.filter(({ at, size }) => walk.to(at.map((start, axis) => start + (size[axis] >> 1))) < 0);
    expect(lost.length).toBeGreaterThan(0);
    const found = faults.filter(({ code, id }) => code === 'BLOCKED' && id.includes('/room/'));
    expect(found.map(({ id }) => id).sort()).toEqual(lost.map(({ id }) => id).sort());
  });
});

it('warns of the rooms that no corridor fitted, and of no others', async () => {
  const warningsOf = async (params) => {
    const world = await open({ size: [120, 120], props: 0, ...params });
    const { warnings } = await buildWorld(world, { format: 'json' });
    return { warnings, grid: await gridOf(world) };
  };
  expect((await warningsOf({})).warnings).toEqual([]);
  const { warnings, grid } = await warningsOf({ roomSize: [3, 5], corridorWidth: 3 });
  expect(warnings).toMatchObject([{ code: 'ROOMS_LOST', placed: grid.rooms.length }]);
  expect(warnings[0].wanted).toBeGreaterThan(grid.rooms.length);
});

it('names the parameter that cannot be met, and refuses caves too large to model', async () => {
  const error = await rejection(open({ roomSize: [14, 16] }));
  expect(error.details.path).toBe('nodes.keep.roomSize');
  expect(error.message).toMatch(/13 or under/);
  const vast = await open({ style: 'caves', size: [330, 330], props: 0 });
  expect((await rejection(build(vast, { format: 'glb' }))).code).toBe('LIMIT_EXCEEDED');
});
