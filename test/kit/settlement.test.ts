import { Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildWorld, defineNode, loadWorld } from '../../src/index.js';
import { cottageDesigns } from '../../src/kit/settlement/buildings/designs.js';
import { traditionOf } from '../../src/kit/settlement/buildings/traditions.js';
import { kitRecipe } from '../../src/kit/settlement/index.js';
import { Random } from '../../src/math/random.js';
import { assetSource } from '../../src/nodes/models/model.js';
import { meshFaults, trianglesOf } from '../plants/mesh-faults.js';
import { joined } from '../support/glb.js';
import { validateGltf } from '../support/validator.js';

const TYPES = ['village', 'farm', 'cemetery'];
const triangles = ([mesh]) => mesh.indices.length / 3;
const sizeOf = ({ extent: { min, max } }) => max.map((high, axis) => high - min[axis]);
const modelsOf = (recipe, entries) => entries.map(({ model }) => recipe.models[model]);
const cornersOf = ({ footprint }) =>
  Array.from({ length: footprint.length / 2 }, (_, at) => [footprint[2 * at], footprint[2 * at + 1]]);

function buildingsOf(recipe) {
  const entries = [...recipe.buildings.flatMap((slot) => slot.buildings), ...(recipe.densities.panteon?.entries ?? [])];
  return modelsOf(recipe, entries);
}

/** Gives the nearest front face that a ray meets: its distance and its colour. */
function caster({ positions, indices, attributes }) {
  const [a, b, c, hit] = [0, 1, 2, 3].map(() => new Vector3());
  return (from, along) => {
    const ray = new Ray(new Vector3(...from), new Vector3(...along));
    let [distance, vertex] = [Infinity, 0];
    for (let at = 0; at < indices.length; at += 3) {
      a.fromArray(positions, 3 * indices[at]);
      b.fromArray(positions, 3 * indices[at + 1]);
      c.fromArray(positions, 3 * indices[at + 2]);
      if (ray.intersectTriangle(a, b, c, true, hit) && hit.distanceTo(ray.origin) < distance)
        [distance, vertex] = [hit.distanceTo(ray.origin), indices[at]];
    }
    return {
      distance,
      color: attributes.COLOR_0 && [...attributes.COLOR_0.values.subarray(4 * vertex, 4 * vertex + 3)],
    };
  };
}

describe.each([
  ['village', 1],
  ['village', 'meadow'],
  ['farm', 1],
  ['farm', 2],
  ['farm', -77],
  ['cemetery', 1],
  ['cemetery', 2],
])('the kit of a %s with seed %s', (type, seed) => {
  test('every model is sound, stands centred on the ground, and has a form under 2,000 triangles', () => {
    for (const model of kitRecipe(type, seed).models) {
      const { name, levels, extent } = model;
      for (const [mesh] of levels) expect(meshFaults(mesh), name).toEqual([]);
      expect(triangles(levels[Math.min(1, levels.length - 1)]), name).toBeLessThan(2000);
      expect(extent.min[1], name).toBeCloseTo(0, 2);
      // A tree is centred on its trunk, wherever its roots run.
      for (const axis of model.rigid ? [0, 1] : []) {
        const places = cornersOf(model).map((corner) => corner[axis]);
        expect(Math.min(...places) + Math.max(...places), name).toBeCloseTo(0, 4);
      }
    }
  });

  test("a building's door is at the front of its footprint, at the foot of a wall, with nothing in the way", () => {
    const buildings = buildingsOf(kitRecipe(type, seed));
    expect(buildings.length).toBeGreaterThan(1);
    for (const building of buildings) {
      const { name, sockets, levels, collider } = building;
      expect(sockets, name).toEqual([{ name: 'door', position: [expect.any(Number), 0, expect.any(Number)], yaw: 0 }]);
      const [x, , z] = sockets[0].position;
      expect(Math.max(...cornersOf(building).map((corner) => corner[1])), name).toBeCloseTo(z, 1);
      for (const mesh of [levels[0][0], levels[1][0], collider]) {
        for (const height of [0.4, 1.8]) {
          const behind = caster(mesh)([x, height, z + 5], [0, 0, -1]).distance - 5;
          expect(behind, name).toBeGreaterThan(0.2);
          expect(behind, name).toBeLessThan(1.9);
        }
      }
    }
  });

  test('both levels of a building are closed to the eye, and agree in shape and in the colour of the roof', () => {
    for (const building of buildingsOf(kitRecipe(type, seed))) {
      const [fine, coarse] = building.levels.map(([mesh]) => caster(mesh));
      for (let turn = 0; turn < 6; turn++) {
        const [x, z] = [Math.sin(turn + 0.3), Math.cos(turn + 0.3)];
        const [near, far] = [fine, coarse].map((cast) => cast([20 * x, 0.75 + 0.04 * turn, 20 * z], [-x, 0, -z]));
        expect(near.distance, building.name).toBeLessThan(19);
        expect(Math.abs(near.distance - far.distance), building.name).toBeLessThan(0.6);
      }
      const [near, far] = [fine, coarse].map((cast) => cast([1.1, 40, 1.13], [0, -1, 0]));
      expect(near.distance, building.name).toBeLessThan(38);
      expect(Math.abs(near.distance - far.distance), building.name).toBeLessThan(0.6);
      const redness = ({ color: [red, green, blue] }) => red / (red + green + blue);
      expect(redness(near), building.name).toBeCloseTo(redness(far), 0.8);
    }
  });

  test('a fence is whole from end to end, and its gate lets the widest lane through', () => {
    const recipe = kitRecipe(type, seed);
    const [fence, gate] = modelsOf(recipe, [recipe.fence, recipe.gate]);
    const heights = Array.from({ length: 20 }, (_, at) => 0.05 * at + 0.02);
    const cast = caster(fence.levels[0][0]);
    for (const x of [fence.extent.min[0] + 0.03, 0.01, fence.extent.max[0] - 0.03])
      expect(heights.some((y) => cast([x, y, 5], [0, 0, -1]).distance < 6)).toBe(true);
    expect(sizeOf(gate)[0]).toBeGreaterThan(sizeOf(gate)[2]);
    expect(gate.extent.min[2] + gate.extent.max[2]).toBeCloseTo(0, 3);
    for (const mesh of [gate.levels[0][0], gate.collider]) {
      const across = trianglesOf(mesh).map(({ a, b, c }) => [a.x, b.x, c.x]);
      expect(across.filter((xs) => Math.min(...xs) < 2.25 && Math.max(...xs) > -2.25)).toEqual([]);
    }
  });
});

test('every slot is filled, at the densities of the interface', () => {
  const [village, farm, cemetery] = TYPES.map((type) => kitRecipe(type, 1));
  const slot = (density) => ({ density, entries: expect.arrayContaining([expect.anything()]) });
  expect(village.densities).toMatchObject({ side_road_props: slot(0.28), scatter_props: slot(0.65) });
  expect(farm.densities).toMatchObject({ dirt: slot(1), crops: slot(0.82), scarecrow: slot(0.5) });
  expect(cemetery.densities).toMatchObject({ tombs: slot(0.9), panteon: slot(0.5) });
  const singles = ({ buildings }) =>
    buildings.filter((each) => each.minCount === 1 && each.maxCount === 1).map(({ id }) => id);
  expect([singles(village), singles(farm)]).toEqual([['chapel'], ['farmhouse', 'barn']]);
  expect(village.models[village.centerpiece.model].name).toBe('well');
  for (const crop of modelsOf(farm, farm.densities.crops.entries)) expect(triangles(crop.levels[0])).toBeLessThan(300);
});

test('cottages differ in plan, height and roof, are of a size to live in, and stay light', () => {
  const village = kitRecipe('village', 1);
  const cottages = modelsOf(village, village.buildings.find(({ id }) => id === 'cottage').buildings);
  const kinds = (measure) => new Set(cottages.map((cottage) => String(measure(cottage)))).size;
  expect(kinds(({ hash }) => hash)).toBeGreaterThanOrEqual(16);
  expect(kinds((cottage) => sizeOf(cottage).map(Math.round))).toBeGreaterThanOrEqual(10);
  const roofOf = ({ levels }) => caster(levels[1][0])([1.1, 40, 1.13], [0, -1, 0]).color;
  expect(kinds((cottage) => Math.round((5 * roofOf(cottage)[1]) / roofOf(cottage)[0]))).toBeGreaterThanOrEqual(3);
  for (const side of cottages.flatMap(sizeOf)) {
    expect(side).toBeGreaterThan(5);
    expect(side).toBeLessThan(14);
  }
  const arrays = village.models.flatMap(({ levels: [[{ positions, indices, attributes }]] }) => [
    positions,
    indices,
    ...Object.values(attributes).map(({ values }) => values),
  ]);
  expect(arrays.reduce((sum, array) => sum + array.byteLength, 0)).toBeLessThan(20e6);
});

test('each way of building comes from some seed, and gives walls and roofs of several kinds', () => {
  const traditions = new Set(Array.from({ length: 30 }, (_, seed) => traditionOf(seed)));
  const commonest = (list) =>
    list.toSorted((a, b) => list.filter((x) => x === b).length - list.filter((x) => x === a).length)[0];
  const looks = [...traditions].map((tradition) => {
    const designs = cottageDesigns(new Random(1), tradition);
    const [walls, roofs] = ['finish', 'roofing'].map((key) => designs.map((design) => design[key]));
    expect(new Set(walls).size).toBeGreaterThanOrEqual(2);
    expect(new Set(roofs).size).toBeGreaterThanOrEqual(3);
    return `${commonest(walls)} ${commonest(roofs)}`;
  });
  expect(new Set(looks).size).toBe(5);
});

test('a seed gives the same kit whatever was made in between, and another seed gives another', () => {
  const hashes = ({ models }) => models.map(({ hash }) => hash);
  const first = kitRecipe('farm', 5);
  expect(kitRecipe('farm', 5)).toBe(first);
  for (let seed = 10; seed < 16; seed++) kitRecipe('cemetery', seed);
  const again = kitRecipe('farm', 5);
  expect(again === first).toBe(false);
  expect(hashes(again)).toEqual(hashes(first));
  expect(
    Buffer.from(again.models[0].levels[1][0].positions.buffer).equals(
      Buffer.from(first.models[0].levels[1][0].positions.buffer),
    ),
  ).toBe(true);
  expect(hashes(kitRecipe('farm', 6))[0]).not.toBe(hashes(first)[0]);
});

test('an unknown type or a bad seed is refused by name', () => {
  expect(() => kitRecipe('city')).toThrow(/type.*city.*village/);
  expect(() => kitRecipe('farm', 0.5)).toThrow(/seed is 0.5/);
});

test.each([0, 1])('level %d of every model passes the Khronos validator', async (lod) => {
  const models = TYPES.flatMap((type) => kitRecipe(type, 1).models);
  const kit = defineNode({
    type: 'kit',
    revision: 1,
    family: 'Models',
    help: 'One model of the kit.',
    output: 'asset',
    params: () => ({}),
    evaluate: (_, context) => assetSource(context, () => [models[Number(context.name.slice(1))]]),
  });
  const nodes = { land0: { type: 'terrain', height: 0, cellSize: 20 } };
  for (const at of models.keys()) {
    nodes[`m${at}`] = { type: 'kit' };
    nodes[`p${at}`] = { type: 'points', at: [[10 + 20 * (at % 10), 10 + 20 * Math.floor(at / 10)]] };
    nodes[`land${at + 1}`] = { type: 'place', land: `land${at}`, points: `p${at}`, assets: [`m${at}`] };
  }
  const world = await loadWorld({ bounds: [0, 0, 200, 200], nodes }, { nodes: [kit] });
  const { chunks, counts } = await buildWorld(world, { lod, colliders: true });
  expect(counts.prop).toBe(models.length);
  expect(await validateGltf(joined(chunks))).toEqual({ errors: [], warnings: [] });
});
