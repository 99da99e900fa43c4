import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld } from '../../src/index.js';
import { rejection } from '../support/files.js';
import { joined, readThings, withRole } from '../support/glb.js';
import { validateGltf } from '../support/validator.js';

const FORK = 'angle = 90\nwidth = 0.2\naxiom: F(2)[+F(3)[&F~(0.5)]]F{.-f.-f.}';
const BUSH = 'n = 6\nA\nA -> [&F~A]/(120)[&F~A]/(120)[&F~A] : 0.6\nA -> F[&F~A]/(150)[&F~A] : 0.4';

const near = (values) => values.map((value) => expect.closeTo(value, 4));
const worldOf = (it, output = 'it', options = {}) =>
  loadWorld({ nodes: { it: { type: 'lsystem', ...it } }, output }, options);
const variantsOf = async (it, options) => (await worldOf(it, 'it', options)).value('it', 'asset').variants();
const built = async (world, format) => joined((await buildWorld(world, { format })).chunks);
const byId = (things) => things.toSorted((a, b) => a.id.localeCompare(b.id));
const trianglesOf = ({ levels }) => levels.map(([mesh]) => mesh.indices.length / 3);

test('a grammar is the same as a block, a list, a table or a file', async () => {
  const block = 'axiom: A(1)\np1: A(x) : x < 4 -> F(x)[+A(x+1)]A(x+1)';
  const file = Buffer.from(`\ufeff${block.replace('\n', '\r\n').replace('->', '→')}`, 'utf16le');
  const forms = [
    'rules: |\n      axiom: A(1)\n      p1: A(x) : x < 4 -> F(x)[+A(x+1)]A(x+1)',
    'rules:\n      - axiom: A(1)\n      - A(x) : x < 4 -> F(x)[+A(x+1)]A(x+1)',
    'axiom: A(1)\n    rules:\n      n: 4\n      "A(x) : x < 4": F(x)[+A(x+1)]A(x+1)',
    'file: plant.txt',
  ];
  const [{ hash }] = await variantsOf({ rules: block });
  for (const form of forms) {
    const world = await parseWorld(`nodes:\n  it:\n    type: lsystem\n    ${form}`, { readFile: async () => file });
    expect(
      world
        .value('it', 'asset')
        .variants()
        .map((asset) => asset.hash),
      form,
    ).toEqual([hash]);
  }
});

test.each([
  [{ rules: ['axiom: F', 'F -> F[F'] }, 'nodes.it.rules[1]', 'line 2, column 7, in "F -> F[F"'],
  [{ rules: 'F -> FF', axiom: 'F]' }, 'nodes.it.axiom', 'column 2'],
  [{ axiom: '0', rules: { 0: 10 } }, 'nodes.it.rules.0', 'in quotes'],
  [{ rules: '#define rate 2\nF(rate)', constants: { rat: 1 } }, 'nodes.it.constants.rat', 'Did you mean "rate"?'],
  [{ file: 'bad.txt' }, 'nodes.it.file', 'bad.txt: line 2, column 2'],
  [{ rules: 'F\nF -> FF', steps: 40 }, 'nodes.it.rules', 'at step 25'],
  [{ rules: 'F\nF -> FFFFFFFFFF', steps: 5, wobble: 1 }, 'nodes.it.rules', 'in 5 variants'],
  [{ rules: 'A\nA -> AB' }, 'nodes.it.rules', 'draws nothing'],
  [{ rules: '+(90)F', height: 2 }, 'nodes.it.rules', 'lies flat'],
])('a fault in %j points at its place', async (it, path, words) => {
  const { details, message } = await rejection(variantsOf(it, { readFile: async () => Buffer.from('F\nF(1 -> F') }));
  expect(details.path).toBe(path);
  expect(message).toContain(words);
});

describe('outputs', () => {
  test('the mesh is valid glTF with colours and wind weights that rise from the root', async () => {
    const bytes = await built(await worldOf({ rules: FORK }), 'glb');
    expect((await validateGltf(bytes)).errors).toEqual([]);
    const [plant] = await readThings(bytes);
    const [primitive] = plant.primitives;
    expect(primitive.listSemantics()).toContain('COLOR_0');
    const sways = plant
      .vertices()
      .map(([, y], vertex) => [y, primitive.getAttribute('_WIND').getElement(vertex, [])[0]]);
    for (const [y, sway] of sways) expect(sway === 0).toBe(y === 0);
    expect(Math.max(...sways.map(([, sway]) => sway))).toBe(1);
  });

  test('instances run from joint to joint, and share their meshes', async () => {
    const bytes = await built(await worldOf({ rules: FORK }, 'it.instances'), 'glb');
    expect((await validateGltf(bytes)).errors).toEqual([]);
    const things = byId(await readThings(bytes));
    const span = ({ position, matrix }) => [...position, ...position.map((value, axis) => value + matrix[4 + axis])];
    const branches = withRole(things, 'branch');
    expect(branches.map(span)).toEqual(
      [
        [0, 0, 0, 0, 2, 0],
        [0, 2, 0, -3, 2, 0],
        [-3, 2, 0, -3, 2, -1],
        [0, 2, 0, 0, 3, 0],
      ].map(near),
    );
    expect(new Set(branches.map(({ node }) => node.getMesh())).size).toBe(1);
    expect(Math.max(...branches[0].vertices().map(([x, , z]) => Math.hypot(x, z)))).toBeCloseTo(0.1, 5);
    const [polygons, leaf] = withRole(things, 'leaf');
    expect(span(leaf)).toEqual(near([-3, 2, -1, -3, 2, -1.5]));
    expect(leaf.matrix.slice(8, 11)).toEqual(near([-0.25, 0, 0]));
    expect(polygons.vertices()).toEqual(
      [
        [0, 3, 0],
        [1, 3, 0],
        [1, 2, 0],
      ].map(near),
    );
  });

  test("instances take the user's own models", async () => {
    const nodes = {
      twig: { type: 'lsystem', rules: 'F(4)' },
      it: { type: 'lsystem', rules: FORK, leafAsset: 'twig' },
    };
    const things = (await loadWorld({ nodes, output: 'it.instances' })).things([-9, -9, 9, 9]);
    expect(withRole(things, 'leaf').map(({ asset, scale }) => [asset.name, ...scale])).toEqual([
      ['twig-1', 0.125, 0.125, 0.125],
    ]);
  });

  test('the skeleton is a line for each branch, and a marker at each joint', async () => {
    const world = await worldOf({ rules: FORK }, 'it.skeleton');
    const { features } = JSON.parse(await built(world, 'json'));
    const [trunk, limb, ...others] = withRole(features, 'branch');
    expect(others).toEqual([]);
    expect(trunk.points).toEqual([
      [0, 0, 0],
      [0, 2, 0],
      [0, 3, 0],
    ]);
    expect(limb).toMatchObject({ parent: trunk.id, attributes: { order: 1 }, widths: near([0.2, 0.2, 0.2]) });
    expect(limb.points).toEqual([
      [0, 2, 0],
      [-3, 2, 0],
      [-3, 2, -1],
    ]);
    expect(byId(withRole(features, 'joint')).map(({ attributes }) => attributes.parentJoint)).toEqual([-1, 0, 1, 2, 1]);
    expect(withRole(await readThings(await built(world, 'glb')), 'joint')).toHaveLength(5);
    const paths = world.value('it.paths', 'shapes').inBox([-9, -9, 9, 9]);
    expect([[...paths.starts], [...paths.y]]).toEqual([
      [0, 3, 6],
      [0, 2, 3, 2, 2, 2],
    ]);
  });
});

test('variants differ, have the height asked for, and get lighter by level within the same outline', async () => {
  const variants = await variantsOf({ rules: BUSH, height: 2, variants: 3 });
  expect(new Set(variants.map(({ extent }) => extent.max.join())).size).toBe(3);
  for (const asset of variants) {
    expect(asset.extent.max[1]).toBeCloseTo(2, 1);
    const [fine, middle, coarse] = trianglesOf(asset);
    expect([middle < 0.8 * fine, coarse < 0.7 * middle]).toEqual([true, true]);
    const top = Math.max(...asset.levels[2][0].positions.filter((_, at) => at % 3 === 1));
    expect(Math.abs(top - 2)).toBeLessThan(0.3);
  }
  expect((await variantsOf({ rules: BUSH, height: 2, variants: 1 }))[0].hash).toBe(variants[0].hash);
});

test.each(['F[+F][-F]', 'F(0.3)|F(2)+F', 'f(5)F'])('%s stands on the ground when scattered', async (rules) => {
  const nodes = {
    it: { type: 'lsystem', rules },
    ground: { type: 'terrain', height: 3, cellSize: 10 },
    field: { type: 'scatter', land: 'ground', spacing: 8, assets: ['it'] },
  };
  const plants = withRole(
    await readThings(await built(await loadWorld({ bounds: [0, 0, 30, 30], nodes }), 'glb')),
    'plant',
  );
  expect(plants.length).toBeGreaterThan(4);
  for (const plant of plants) expect(Math.min(...plant.vertices().map(([, y]) => y))).toBeCloseTo(3, 1);
});

test('a weeping plant keeps its trunk on the ground, and claims only that', async () => {
  const [{ extent, footprintRadius }] = await variantsOf({ rules: '!(0.2)F(3)[+(90)F+(90)F(3.5)]F' });
  expect([extent.min[1], extent.max[1], footprintRadius]).toEqual(near([-0.5, 4, 0.1]));
});

test.each([
  ['fern', 0.75],
  ['grass', 0.68],
  ['flowers', 0.45],
])('%s is life size, light, rooted, and the same plant at every level', async (type, height) => {
  for (const asset of (await loadWorld({ seed: 2, nodes: { it: { type, variants: 4 } } }))
    .value('it', 'asset')
    .variants()) {
    expect([asset.extent.min[1], asset.extent.max[1]]).toEqual([expect.closeTo(0, 1), expect.closeTo(height, 2)]);
    expect(asset.footprintRadius).toBeGreaterThan(0.02);
    expect(asset.footprintRadius).toBeLessThan(0.2);
    const [fine, middle, coarse] = trianglesOf(asset);
    expect([fine <= 400, middle < fine / 2, coarse <= 30]).toEqual([true, true, true]);
    const [finest, ...coarser] = asset.levels.map(([{ positions }]) =>
      Array.from({ length: positions.length / 3 }, (_, vertex) => positions.subarray(3 * vertex, 3 * vertex + 3)),
    );
    const strays = coarser
      .flat()
      .map(([x, y, z]) => Math.min(...finest.map((to) => Math.hypot(to[0] - x, to[1] - y, to[2] - z))));
    expect(Math.max(...strays)).toBeLessThan(0.17 * height);
  }
});

test('digits and words with no rule draw when they are listed', async () => {
  const [plain] = await variantsOf({ rules: 'F[+F~]F' });
  const [listed] = await variantsOf({ rules: '1[+twig leaf]1', stemSymbols: [1, 'twig'], leafSymbols: ['leaf'] });
  expect(listed.hash).toBe(plain.hash);
});

test("a list's item may be a symbol and its successor", async () => {
  const [text] = await variantsOf({ rules: 'n = 2\nF\nF -> F[+F]F' });
  const [pairs] = await variantsOf({ rules: [{ n: 2 }, { w: 'F' }, { F: 'F[+F]F' }] });
  expect(pairs.hash).toBe(text.hash);
});
