import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld } from 'worldloom';
import { rejection } from '../support/files.js';
import { gapsUnder, groundOf, joined, readThings, withRole } from '../support/glb.js';
import { ROOT } from '../support/needs.js';
import { boxesGltf, memoryFiles } from '../support/sample-files.js';
import { validateGltf } from '../support/validator.js';
import { measure, trianglesOf } from './measure.js';

/** A box without its last two triangles. */
const lidless = boxesGltf([0, 0, 0, 1, 1, 1]).replace('"count":36', '"count":30');
const readFile = memoryFiles({ 'lidless.gltf': lidless });

async function build(document, options = {}) {
  const world = await (typeof document === 'string' ? parseWorld : loadWorld)(document, { readFile, ...options });
  const { chunks, counts } = await buildWorld(world);
  return { bytes: joined(chunks), counts, things: await readThings(joined(chunks)) };
}

test('the pillar is one watertight solid with crossing openings', async () => {
  const { things } = await build(readFileSync(join(ROOT, 'examples/pillar.yaml'), 'utf8'));
  expect(things.map(({ role }) => role)).toEqual(['solid']);
  // Two tunnels that cross make three handles.
  expect(measure(things[0].triangles())).toMatchObject({ faults: 0, euler: 2 - 2 * 3 });
});

test("a user's model is an operand where its file put it, and its overlapping parts count once", async () => {
  const { things, bytes } = await build(
    `nodes:
      model: { type: model, file: pair.gltf }
      drill: { type: box, size: [0.5, 9, 0.5], translate: [11.5, -4, 1] }
      drilled: { type: difference, inputs: [model, drill] }
      mapped: { type: tangents, input: drilled }`,
    { readFile: memoryFiles({ 'pair.gltf': boxesGltf([10, -1, 0, 12, 1, 2], [11, 0, 0.5, 14, 2, 1.5]) }) },
  );
  expect(measure(things[0].triangles())).toMatchObject({ faults: 0, euler: 0, volume: expect.closeTo(13 - 0.75, 4) });
  expect(Math.min(...things[0].vertices().map(([x]) => x))).toBeCloseTo(10, 5);
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
});

test('scattered solids have variants, and each has a collider in its place', async () => {
  const { things, counts, bytes } = await build(`
    bounds: [0, 0, 20, 20]
    nodes:
      ground: { type: terrain }
      ring: { type: torus, segments: 8, tubeSegments: 4 }
      rough: { type: displace, input: ring, variants: 3, edgeLength: 1 }
      hard: { type: collider, input: rough }
      rings: { type: scatter, land: ground, spacing: 3, assets: [hard], role: prop }`);
  const [props, colliders] = [withRole(things, 'prop'), withRole(things, 'collider')];
  expect(new Set(props.map(({ node }) => node.getMesh())).size).toBe(3);
  expect([colliders.length, counts.collider]).toEqual([props.length, props.length]);
  for (const prop of props) {
    const collider = colliders.find(({ id }) => id === prop.id.replace('/', '/collider/'));
    expect(measure(collider.triangles())).toMatchObject({ faults: 0, euler: 2 });
    const corners = prop.vertices();
    for (const [x, y, z] of collider.vertices())
      expect(
        Math.min(...corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y, corner[2] - z))),
      ).toBeLessThan(1e-5);
  }
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
});

test.each([
  [
    'a: { type: box }\n  b: { type: model, file: lidless.gltf }\n  it: { type: union, inputs: [a, b] }',
    /^line 4: node "it", inputs\[1\]: "b" is not closed: 4 of .* from \[\d, \d, 1\] to \[\d, \d, 1\]/,
  ],
  ['a: { type: box }\n  it: { type: difference, inputs: [a, a] }', /node "it", inputs: nothing is left: .*"a"/],
  ['a: { type: box }\n  it: { type: subdivide, input: a, levels: 10 }', /node "it": 12,582,912 triangles/],
  ['a: { type: sphere }\n  it: { type: array, input: a, count: 9000 }', /node "it": 8,640,000 .* Lower the count/],
  [
    'a: { type: capsule, height: 0.5 }\n  it: { type: hull, input: a }',
    /^line 2: node "a", height: .* twice the radius/,
  ],
  ['it: { type: extrude, outline: [[0, 0], [1, 1], [1, 0], [0, 1]] }', /node "it", outline: .* crosses/],
])('an error points at its cause: %#', async (nodes, message) => {
  expect((await rejection(build(`nodes:\n  ${nodes}`))).message).toMatch(message);
});

test('a collider leaves its model as it was, levels of detail and all', async () => {
  const world = await parseWorld('nodes: { it: { type: collider, input: rock } }');
  const [[plain], [hard]] = ['rock', 'it'].map((name) => world.value(name).variants());
  expect({ ...hard, collider: undefined, hash: plain.hash }).toEqual(plain);
  expect(hard.hash).not.toBe(plain.hash);
});

describe.each([
  ['rock', [0.3, 0.8], 150],
  ['boulder', [1.2, 2.3], 1000],
])('%s', (name, [low, high], most) => {
  test('has different closed variants at life size, each with ever lighter levels', async () => {
    const variants = (await loadWorld({ seed: name, nodes: { it: { type: name } } })).value('it').variants();
    const volumes = variants.map(({ extent, levels }) => {
      expect(extent.max[1]).toSatisfy((height) => height > low && height < high);
      const [fine, middle, coarse] = levels.map(([mesh]) => trianglesOf(mesh));
      expect([fine.length < most, middle.length < fine.length / 1.8, coarse.length < middle.length / 1.8]).toEqual([
        true,
        true,
        true,
      ]);
      for (const level of [middle, coarse])
        expect(measure(level).volume / measure(fine).volume).toSatisfy((share) => share > 0.6 && share < 1.2);
      expect([fine, middle, coarse].map((level) => measure(level).faults)).toEqual([0, 0, 0]);
      return measure(fine).volume;
    });
    expect(new Set(volumes).size).toBe(6);
  });

  test('on a slope of 25 degrees neither floats nor vanishes', async () => {
    const { things } = await build(`
      bounds: [0, 0, 14, 14]
      nodes:
        east: { type: coordinate, axis: x }
        ramp: { type: multiply, inputs: [east, 0.466] }
        ground: { type: terrain, height: ramp }
        stones: { type: scatter, land: ground, spacing: 4, assets: [${name}], role: prop }`);
    const [ground, stones] = [groundOf(things), withRole(things, 'prop')];
    expect(stones.length).toBeGreaterThan(4);
    for (const stone of stones) {
      expect(Math.max(...gapsUnder(stone, ground))).toBeLessThan(0.05);
      const [heights, shown] = [([, y]) => y, ([x, y]) => y - 0.466 * x].map((read) => stone.vertices().map(read));
      expect(Math.max(...shown)).toBeGreaterThan(0.45 * (Math.max(...heights) - Math.min(...heights)));
    }
  });
});

test.each([
  ['fern', true],
  ['rock', false],
])('a painted %s is double-sided: %s', async (input, both) => {
  const { things } = await build({ nodes: { it: { type: 'paint', input } } });
  expect(things[0].node.getMesh().listPrimitives()[0].getMaterial().getDoubleSided()).toBe(both);
});

test.each([
  'a: { type: box, color: #ff0000 }',
  'a: { type: box, color: #ff0000 }\n  # Next.\n  b: { type: hull, input: a }',
  'a: { type: tree, leafColor: ["#00ff00", #ff0000] }\n',
])('a colour with no quotes is named as the cause: %j', async (nodes) => {
  expect((await rejection(build(`nodes:\n  ${nodes}`))).message).toContain('put the colour #ff0000 in quotes');
});
