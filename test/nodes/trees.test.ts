import { WebIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld } from '../../src/index.js';
import { extentOf } from '../../src/values/index.js';
import { meshFaults, trianglesOf } from '../plants/mesh-faults.js';
import { rejection } from '../support/files.js';
import { joined } from '../support/glb.js';
import { validateGltf } from '../support/validator.js';

const worldOf = (it) => loadWorld({ seed: 4, nodes: { it } });
const variantsOf = async (it) => (await worldOf(it)).value('it', 'asset').variants();

test.each([
  ['oak', 11, [8, 14]],
  ['pine', 15, [5, 10]],
  ['birch', 13, [4, 8]],
  ['willow', 10, [8, 15]],
  ['palm', 10, [5, 10]],
  ['dead-tree', 8, [4, 10]],
  ['bush', 1.5, [1.5, 3.2]],
])('each %s is life size and light, keeps its size by level, and repeats no face', async (type, height, widths) => {
  const variants = await variantsOf({ type, variants: 5 });
  expect(new Set(variants.map((asset) => asset.extent.max.join())).size).toBe(5);
  for (const { extent, levels, footprintRadius } of variants) {
    const width = (extent.max[0] - extent.min[0] + extent.max[2] - extent.min[2]) / 2;
    expect([extent.min[1], extent.max[1]]).toEqual([0, expect.closeTo(height, 4)]);
    expect([width > widths[0], width < widths[1], footprintRadius < (type === 'bush' ? 1.6 : 1.1)], `${width}`).toEqual(
      [true, true, true],
    );
    for (const [level, [mesh]] of levels.entries()) {
      expect(meshFaults(mesh)).toEqual([]);
      expect(mesh.indices.length / 3).toBeLessThanOrEqual([2500, 500, 100, 40][level]);
      expect(Math.abs(extentOf([mesh]).max[1] / height - 1)).toBeLessThan(0.2);
      // Blender drops such a face, and then draws the whole tree black.
      const faces = trianglesOf(mesh).map(({ a, b, c }) => `${[a, b, c].map((at) => `${at.toArray()}`).sort()}`);
      expect(new Set(faces).size).toBe(faces.length);
    }
  }
});

test('a tree with only a preset is that species, and more variants change none of the first', async () => {
  const hashes = async (it) => (await variantsOf(it)).map((asset) => asset.hash);
  const three = await hashes({ type: 'tree', preset: 'willow', variants: 3 });
  expect(await hashes({ type: 'willow', variants: 2 })).toEqual(three.slice(0, 2));
});

test.each([2500, 120_000])('a tree of %d triangles reaches glTF whole, with colours and wind', async (triangles) => {
  const world = await worldOf({ type: 'tree', triangles, variants: 1, leafColor: '#ff0000', barkColor: '#0000ff' });
  const [[mesh]] = world.value('it', 'asset').variants()[0].levels;
  const bytes = joined((await buildWorld(world)).chunks);
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
  const [primitive] = (await new WebIO().readBinary(new Uint8Array(bytes))).getRoot().listMeshes()[0].listPrimitives();
  const positions = primitive.getAttribute('POSITION').getArray();
  const indices = primitive.getIndices().getArray();
  expect([positions.length / 3 > 65535, indices.length]).toEqual([triangles > 65535, mesh.indices.length]);
  expect(primitive.getMaterial().getDoubleSided()).toBe(true);

  // An index that wrapped round would join a leaf to wood, and leave the last vertices unused.
  const colors = primitive.getAttribute('COLOR_0').getArray();
  const wind = primitive.getAttribute('_WIND').getArray();
  const isLeaf = (vertex) => colors[4 * vertex] > 0;
  expect(indices.every((vertex, at) => isLeaf(vertex) === isLeaf(indices[at - (at % 3)]))).toBe(true);
  expect(indices.every((vertex) => isLeaf(vertex) === wind[2 * vertex + 1] > 0)).toBe(true);
  expect(indices.includes(positions.length / 3 - 1)).toBe(true);
  expect(indices.length / 3).toBeGreaterThan(0.75 * triangles);
});

test.each([
  ['preset: brich', 'Did you mean "birch"?'],
  ['hieght: 4', 'Did you mean "height"?'],
  ['droop: [0, 3]', 'droop'],
  ['leafColor: green', 'a colour is "#rrggbb"'],
  ['triangles: [100, 500]', 'the finest level first'],
  ['levels: 4, branches: 50', 'Lower levels or branches.'],
  ['variants: 32, triangles: [500000, 400000]', 'Lower variants or triangles.'],
])('{ %s } is refused on loading, at its line', async (params, words) => {
  const error = await rejection(parseWorld(`version: 1\nnodes:\n  elm: { type: tree, ${params} }\n`));
  expect(error).toMatchObject({ message: expect.stringContaining(words), details: { line: 3, node: 'elm' } });
});
