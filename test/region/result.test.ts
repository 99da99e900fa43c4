import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from '../../src/index.js';
import { generateScatterRegion, placeScatterRegion } from '../../src/region/index.js';
import { toUnrealTransform } from '../../src/region/unreal-frame.js';
import { joined, readThings } from '../support/glb.js';
import { HILLS, inMemory, inUnreal, RECIPES, requestFor, toUnreal } from './support.js';

const ask = (request, options = {}, files = {}) => generateScatterRegion(request, { ...inMemory(files), ...options });
const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const inSlot = ({ instances }, slot) => instances.filter((each) => each.slot === slot);

function expectCountsToAgree(result) {
  const { instances, instance_count: count } = result;
  const counts = {};
  for (const { slot } of instances) counts[slot] = (counts[slot] ?? 0) + 1;
  expect(result).toMatchObject({ success: true, errors: [], projection_attempts: count });
  expect(result.slot_counts).toEqual(counts);
  expect([instances.length, result.projection_hits + result.projection_misses]).toEqual([count, count]);
  expect(new Set(instances.map(({ id }) => id)).size).toBe(count);
  expect(new Set(instances.map(({ slot, mesh }) => `${slot}|${mesh}`)).size).toBe(result.component_count);
}

describe('a result', () => {
  test.each([
    [
      'village',
      ['Building1', 'Building1_local_props', 'ScatterRegion_props', 'fence', 'gate', 'road', 'side_road_props'],
    ],
    ['farm', ['crops', 'dirt', 'road', 'scarecrow']],
    ['cemetery', ['panteon', 'road', 'tombs']],
  ])("for a %s has the plugin's slots, in centimetres about its centre", async (type, slots) => {
    const request = requestFor(type, { center: [75_000, -37_000, 1_200] });
    const result = await ask(request);
    expectCountsToAgree(result);
    expect(Object.keys(result.slot_counts).sort()).toEqual(slots);
    expect(result).toMatchObject({ projection_misses: 0, warnings: [], recipe_row: `DA_${type}` });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);

    const { min, max, origin, extent } = result.bounds;
    for (const axis of [0, 1, 2]) {
      expect(origin[axis] - extent[axis]).toBeCloseTo(min[axis]);
      expect(origin[axis] + extent[axis]).toBeCloseTo(max[axis]);
    }
    for (const axis of [0, 1]) {
      expect(Math.abs(origin[axis] - request.center[axis])).toBeLessThan(15 * request.size_m);
      expect(extent[axis] / request.size_m).toSatisfy((half) => half > 30 && half < 60);
    }
    expect([min[2] > 1_100, min[2] < 1_205, max[2] > 1_350]).toEqual([true, true, true]);
    expect((await ask({ ...request, seed: 6 })).instances).not.toEqual(result.instances);
  });

  test.each(['Village', 'Farm', 'Cemetery'])('for the demo %s names only meshes that come with it', async (name) => {
    const recipe_asset = `/SeeleScatterRegions/Recipes/DA_${name}_Demo.DA_${name}_Demo`;
    const { result, built } = await placeScatterRegion({
      region_type: name,
      center: [0, 0, 0],
      size_m: 70,
      recipe_asset,
    });
    expectCountsToAgree(result);
    expect(result).toMatchObject({ recipe_row: `DA_${name}_Demo`, recipe_asset });
    const named = new Set([...result.instances, ...result.foundations].map(({ mesh }) => mesh));
    expect(Array.from(built.meshes(), (file) => file.name).sort()).toEqual([...named].sort());
  });

  test('has more than 28 houses on a large site, and no dirt at a density of 0', async () => {
    const files = {
      'homes.json': JSON.stringify({ building_slots: RECIPES.village.building_slots }),
      'bare.json': JSON.stringify(RECIPES.farm).replace('"dirt",', '"dirt","density":0,'),
    };
    const village = await ask(requestFor('village', { size_m: 300, recipe_asset: 'homes.json' }), {}, files);
    expect(village.slot_counts.Building1).toBeGreaterThan((0.8 * 300 * 300) / 1900);
    const farm = await ask(requestFor('farm', { recipe_asset: 'bare.json' }), {}, files);
    expect(Object.keys(farm.slot_counts).sort()).toEqual(['crops', 'road', 'scarecrow']);
  });
});

describe('on a world', () => {
  test('Unreal would put every mesh where the built file has it, on ground that is as it was', async () => {
    const { result, built } = await placeScatterRegion(requestFor('village'), { ...inMemory(), world: HILLS });
    expectCountsToAgree(result);
    const things = new Map(
      (await readThings(joined((await buildWorld(built.world)).chunks))).map((each) => [each.id, each]),
    );
    // Far corners of the files' boxes, as Unreal imports them.
    const own = {
      '/Game/Kit/House.House': [
        [10, 6, 27],
        [17, -1, 20],
        [17, 4, 25],
      ],
      '/Game/Kit/Rock.Rock': [
        [1, 0.6, 2],
        [3.5, 0, 3],
      ],
    };
    for (const { name, chunks } of built.meshes())
      own[name] = (await readThings(joined(chunks)))[0].vertices().slice(0, 3);
    const known = [...result.instances, ...result.foundations].filter(({ mesh }) => own[mesh]);
    expect(new Set(known.map(({ slot }) => slot))).toEqual(
      new Set(['Building1', 'ScatterRegion_props', 'road', 'foundation']),
    );
    const { min, max } = result.bounds;
    for (const { mesh, id, transform } of known) {
      const there = things.get(id).vertices().map(toUnreal);
      for (const point of own[mesh]) {
        const spawned = inUnreal(transform, toUnreal(point));
        expect(Math.min(...there.map((vertex) => apart(vertex, spawned))), id).toBeLessThan(0.1);
        expect(spawned.every((value, axis) => value > min[axis] - 0.1 && value < max[axis] + 0.1)).toBe(true);
      }
    }
    const heightmap = async (world) => joined((await buildWorld(world, { format: 'tif' })).chunks);
    expect((await heightmap(built.world)).equals(await heightmap(await loadWorld(HILLS)))).toBe(true);
  });

  test('the centre is read with Y as our z, and things stand on the ground whatever its Z', async () => {
    const [result, world] = [
      await ask(requestFor('cemetery', { center: [4_000, -3_000, 90_000] }), { world: HILLS }),
      await loadWorld(HILLS),
    ];
    expect(inSlot(result, 'tombs').length).toBeGreaterThan(50);
    for (const { transform } of inSlot(result, 'tombs')) {
      const [X, Y, Z] = transform.location;
      expect(Math.hypot(X - 4_000, Y + 3_000)).toBeLessThan(2_500);
      expect(Math.abs(Z - 100 * world.heightAt(X / 100, Y / 100))).toBeLessThan(15);
    }
  });

  test('no corner of a house is in water or on a cliff', async () => {
    const hills = { type: 'noise', wavelength: 110, octaves: 1, amplitude: 22 };
    const document = { ...HILLS, nodes: { hills, ground: { ...HILLS.nodes.ground, seaLevel: -4 } } };
    const [result, world] = [
      await ask(requestFor('village', { size_m: 170 }), { world: document }),
      await loadWorld(document),
    ];
    const corners = inSlot(result, 'Building1').flatMap(({ transform }) =>
      [
        [10, 0, 20],
        [17, 0, 20],
        [17, 0, 25],
        [10, 0, 27],
      ].map((corner) => inUnreal(transform, toUnreal(corner))),
    );
    expect(corners.length).toBeGreaterThan(0);
    for (const [X, Y] of corners) {
      const at = (x, z) => world.heightAt(X / 100 + x, Y / 100 + z);
      expect(at(0, 0)).toBeGreaterThan(-4);
      expect(Math.hypot(at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)) / 2).toBeLessThan(Math.tan(Math.PI / 6) + 0.03);
    }
  });

  test('missing the ground is a warning, and so is reaching past its edge', async () => {
    const missed = await ask(requestFor('cemetery', { center: [50_000, 0, 700] }), { world: HILLS });
    expectCountsToAgree(missed);
    expect(missed).toMatchObject({ projection_hits: 0, warnings: [expect.stringContaining('misses the land')] });
    expect(inSlot(missed, 'tombs')[0].transform.location[2]).toBeCloseTo(700);
    const cut = await ask(requestFor('cemetery', { center: [8_000, 0, 0] }), { world: HILLS });
    expect(cut).toMatchObject({ projection_misses: 0, warnings: [expect.stringContaining('keeps within')] });
    expect(cut.bounds.max[0]).toBeLessThan(9_050);
  });
});

describe('a transform', () => {
  const turned = (...radians) => ({
    position: [1, 2, 3],
    rotation: new Quaternion().setFromEuler(new Euler(...radians)).toArray(),
    scale: [2, 3, 4],
  });

  test('that turns our front from +z to +x has a yaw of -90, since Unreal is left-handed', () => {
    const { location, rotation, scale } = toUnrealTransform(turned(0, Math.PI / 2, 0), [0, 0, 0]);
    expect([location, scale, rotation.pitch, rotation.roll]).toEqual([[100, 300, 200], [2, 4, 3], 0, 0]);
    expect(rotation.yaw).toBeCloseTo(-90);
  });

  test.each([
    [0.3, 1.1, -2],
    [2.9, -0.4, 0.8],
    [0, 0.7, Math.PI / 2],
    [0, -2.2, -Math.PI / 2],
    [Math.PI, 0, 0],
  ])('moves a marker as ours does, by rotator and by quaternion (%f, %f, %f)', (...radians) => {
    const [pose, pivot] = [turned(...radians), [0.5, -1, 2]];
    const transform = toUnrealTransform(pose, pivot);
    for (const tip of [
      [1, 0, 0],
      [0, 2, 0],
      [0, 0, 3],
    ]) {
      const move = (point, { position, rotation, scale }) =>
        point
          .multiply(new Vector3(...scale))
          .applyQuaternion(new Quaternion(...rotation))
          .add(new Vector3(...position))
          .toArray();
      const ours = toUnreal(move(new Vector3(...tip).add(new Vector3(...pivot)), pose));
      const { location: position, quaternion: rotation, scale } = transform;
      expect(apart(inUnreal(transform, toUnreal(tip)), ours)).toBeLessThan(1e-4);
      expect(apart(move(new Vector3(...toUnreal(tip)), { position, rotation, scale }), ours)).toBeLessThan(1e-6);
    }
  });
});
