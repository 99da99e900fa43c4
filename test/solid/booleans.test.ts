import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, expect, test, vi } from 'vitest';
import { parseWorld } from 'worldloom';
import { contentHash, Random } from 'worldloom/math';
import { box, capsule, cone, cylinder, loadBooleans, Solid, sphere, torus } from 'worldloom/solid';
import { run } from '../support/cli.js';
import { ROOT } from '../support/needs.js';
import { attributeOf, expectClosed, measureSolid, polygonArea, trianglesOf, worstNormal } from './measure.js';

let beforeLoading: unknown;
let wasm: WebAssembly.Exports;

beforeAll(async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  (await parseWorld('nodes: { it: { type: hull, input: boulder } }')).value('it').variants();
  beforeLoading = {
    started: instantiate.mock.calls.length,
    thrown: await (async () => box().union(box()))().catch(String),
  };
  await loadBooleans();
  wasm = (await instantiate.mock.results[0].value).instance.exports;
});

const cube = box({ size: 2, origin: 'corner' });
const rod = cylinder({ radius: 0.5, height: 4, segments: 12 }).translate([1, -1, 1]);

test('nothing is loaded until it is asked for, and a boolean before that says what to do', () => {
  expect(beforeLoading).toEqual({ started: 0, thrown: expect.stringContaining('await loadBooleans()') });
});

test('booleans run where code may not be made from text, as under a content security policy', async () => {
  const script = `import { box, loadBooleans } from 'worldloom/solid';
    await loadBooleans();
    console.log(box({ size: 2 }).difference(box({ size: 2 }).translate([1, 0, 0])).volume);`;
  const flags = ['--disallow-code-generation-from-strings', '--input-type=module', '--eval', script];
  const { stdout, stderr } = await run(process.execPath, flags, { cwd: ROOT });
  expect([stderr, Number(stdout)]).toEqual(['', 4]);
});

test.each([
  ['union', () => cube.union(cube.translate([1, 1, 1])), { volume: 15 }],
  ['difference', () => cube.difference(cube.translate([1, 1, 1])), { volume: 7 }],
  ['intersection', () => cube.intersection(cube.translate([1, 1, 1]), cube.translate([0.5, -0.5, 0])), { volume: 0.5 }],
  ['a bore', () => cube.difference(rod), { volume: 8 - 2 * polygonArea(0.5, 12), genus: 1 }],
  ['a cavity', () => cube.difference(box().translate([1, 0.5, 1])), { volume: 7, shells: 2 }],
  ['faces that touch', () => cube.union(cube.translate([2, 0, 0])), { volume: 16 }],
  [
    'a cut flush with two faces',
    () => cube.difference(box({ size: [1, 2, 1] }).translate([1, 0, 1])),
    { volume: 6, genus: 1 },
  ],
  ['itself', () => cube.union(cube), { volume: 8 }],
  ['an array that overlaps itself', () => cube.array({ count: 3, offset: [1, 0.5, 0] }).union(), { volume: 18 }],
  ['mirrored halves', () => cube.mirror({ keep: true }).union(), { volume: 16 }],
  [
    'hollow copies that overlap',
    () =>
      cube
        .difference(box().translate([1, 0.5, 1]))
        .array({ count: 2, offset: [0.25, 0, 0] })
        .union(),
    { volume: 9 - 0.75, shells: 2 },
  ],
  [
    'an island in a cavity',
    () =>
      cube
        .difference(box().translate([1, 0.5, 1]))
        .union(box({ size: 0.5 }).translate([1, 0.75, 1]))
        .union(),
    { volume: 7.125, shells: 3 },
  ],
  [
    'far from the origin',
    () => cube.translate([3e7, 0, 0]).difference(rod.translate([3e7, 0, 0])),
    { volume: 8 - 2 * polygonArea(0.5, 12), genus: 1 },
  ],
  ['an empty operand', () => cube.intersection(cube.translate([9, 0, 0])).union(cube), { volume: 8 }],
  [
    'a lens of two spheres',
    () => sphere({ radius: 1, segments: 64 }).intersection(sphere({ radius: 1, segments: 64 }).translate([1, 0, 0])),
    { volume: (5 * Math.PI) / 12, within: 0.01 },
  ],
])('watertight, with the analytic volume: %s', (_, make, expected) => {
  const result = make();
  expectClosed(result, expected);
  expect(worstNormal(result.toMesh())).toBeGreaterThan(0.9);
});

test.each([1, 2, 3])('the three agree with one another on rough, turned solids, seed %i', (seed) => {
  const random = new Random(seed);
  const [a, b] = [torus({ segments: 16, tubeSegments: 8 }), box({ size: 0.8 })].map((solid) =>
    solid
      .origin('center')
      .displace({ seed })
      .rotate([0, 1, 2].map(() => random.between(0, 360))),
  );
  const [first, second, either, both, only] = [a, b, a.union(b), a.intersection(b), a.difference(b)].map(measureSolid);
  expect([either.faults, both.faults, only.faults]).toEqual([0, 0, 0]);
  expect(both.volume).toBeGreaterThan(0.01);
  expect(either.volume).toBeCloseTo(first.volume + second.volume - both.volume, 5);
  expect(only.volume).toBeCloseTo(first.volume - both.volume, 5);
});

test('edges that cross exactly leave no triangle without area', () => {
  const post = cone({ radius: 0.505, topRadius: 0.425, height: 2.1, segments: 24 });
  const flute = capsule({ radius: 0.085, height: 1.66, segments: 8 }).transform({
    rotate: [-2.1, 0, 0],
    translate: [0, 0.22, 0.51],
  });
  expectClosed(post.difference(flute.array({ count: 12, turn: 30 })));
});

test('materials, UVs and colours stay with their faces', () => {
  const material = { name: 'brick' };
  const plain = cube.boxUvs().paint('#ffffff').toMesh();
  const model = Solid.from({ ...plain, groups: [{ ...plain.groups[0], material }] });
  const mesh = model.difference(rod.paint('#ff0000')).toMesh();
  const [colors, uvs] = [attributeOf(mesh, 'COLOR_0'), attributeOf(mesh, 'TEXCOORD_0')];
  expect(mesh.groups.map((group) => group.material.name)).toEqual(['brick', 'solid']);
  for (const [at, triangle] of trianglesOf(mesh).entries()) {
    const lining = triangle.every(([x, , z]) => Math.hypot(x - 1, z - 1) < 0.51);
    expect([3 * at >= mesh.groups[1].start, colors[at][0][1]]).toEqual(lining ? [true, 0] : [false, 65535]);
    if (triangle.every(([, y]) => y === 2))
      expect(uvs[at]).toEqual(triangle.map(([x, , z]) => [expect.closeTo(x, 5), expect.closeTo(z, 5)]));
  }
});

test('a model that is inside out is turned', () => {
  const { attributes: _, ...mesh } = cube.toMesh();
  expectClosed(Solid.from({ ...mesh, attributes: {}, indices: mesh.indices.toReversed() }).intersection(rod), {
    volume: 2 * polygonArea(0.5, 12),
  });
});

test('an open mesh is refused, with the operand and an edge of the gap', () => {
  const mesh = cube.toMesh();
  const lidless = trianglesOf(mesh).flatMap((triangle, at) =>
    triangle.every(([, y]) => y === 2) ? [] : [...mesh.indices.subarray(3 * at, 3 * at + 3)],
  );
  const open = Solid.from({ ...mesh, indices: Uint16Array.from(lidless), groups: [{ start: 0, count: 30 }] });
  expect(() => rod.union(cube, open)).toThrow(
    /^Operand 3 of the union is not closed: 4 of .* from \[\d, 2, \d\] to \[\d, 2, \d\]/,
  );
});

test('the result does not depend on what was computed before', () => {
  const carve = () =>
    contentHash(cube.difference(rod.scale([0.3, 1, 0.3]).array({ count: 9, offset: [0.17, 0, 0.1] })).toMesh());
  const hashes = [3, 9, 20, 5].map((segments) => sphere({ segments }).union(rod, cube) && carve());
  expect(new Set(hashes).size).toBe(1);
});

test('repeated calls leak no WebAssembly memory', () => {
  const script = readFileSync(createRequire(import.meta.url).resolve('manifold-3d/manifold.js'), 'utf8');
  const [malloc, free] = ['malloc', 'free'].map(
    (name) => wasm[new RegExp(`\\(_${name}=wasmExports\\["(\\w+)"\\]`).exec(script)[1]],
  );
  // How many small blocks fit below a fixed address: whatever is never freed takes the place of some.
  const ceiling = Object.values(wasm).find((each) => each instanceof WebAssembly.Memory).buffer.byteLength;
  const room = () => {
    const blocks = [];
    do blocks.push(malloc(24));
    while (blocks.at(-1) < ceiling);
    for (const block of blocks) free(block);
    return blocks.length;
  };
  const rounds = (count) => {
    for (let round = 0; round < count; round++)
      cube
        .union(rod.array({ count: 2 }))
        .difference(rod)
        .intersection(cube);
  };
  rounds(2);
  const before = room();
  rounds(40);
  expect(before - room()).toBeLessThan(10);
  // The measure sees even one small block a round.
  for (let round = 0; round < 40; round++) malloc(24);
  expect(before - room()).toBeGreaterThan(30);
});
