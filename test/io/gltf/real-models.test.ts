import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { countTriangles, extentOf } from '../../../src/values/mesh.js';
import { SHARED, testWith } from '../../support/needs.js';
import { validateGltf } from '../../support/validator.js';
import { assetOf, batchOf, write } from './fixtures.js';
import { expectSameTriangles, io, parseDocument, toMatrix, worldTriangles } from './oracle.js';

const MODELS = join(SHARED, 'data', 'models');

const ROWS = [
  [103, 2, -48, 0, 0.6, 0, 0.8, 1.5, 1.5, 1.5],
  [95, 0, -55, 0.5, 0.5, -0.5, 0.5, 1, -2, 0.5],
];

const listModels = () => readdirSync(MODELS, { recursive: true }).filter((name) => /\.(glb|gltf)$/.test(name));

function read(name) {
  const path = join(MODELS, name);
  return readModel(readFileSync(path), { readRelative: async (other) => readFileSync(join(dirname(path), other)) });
}

testWith('shared')('real models read to their known extents and triangle counts', async () => {
  const { files } = JSON.parse(readFileSync(join(MODELS, 'expected.json'), 'utf8'));
  expect(listModels().sort()).toEqual(Object.keys(files).sort());
  for (const [name, { min, max, triangles }] of Object.entries(files)) {
    const { model, warnings } = await read(name);
    const near = (values) => values.map((value) => expect.closeTo(value, 4));
    expect(extentOf(model.meshes), name).toEqual({ min: near(min), max: near(max) });
    expect(countTriangles(model.meshes), name).toBe(triangles);
    expect(warnings, name).toEqual([]);
  }
});

for (const [instancing, format] of [
  ['nodes', 'glb'],
  ['nodes', 'gltf'],
  ['gpu', 'glb'],
  ['gpu', 'gltf'],
]) {
  testWith('shared')(
    `real models keep their triangles, materials and textures as ${instancing} in a .${format}`,
    async () => {
      const placements = ROWS.map((row) => toMatrix(row.slice(0, 3), row.slice(3, 7), row.slice(7)));
      for (const name of listModels()) {
        const { model } = await read(name);
        const bytes = write([{ instances: [batchOf(assetOf(model), ROWS)] }], {
          origin: [100, 0, -50],
          instancing,
          format,
        });
        expect((await validateGltf(bytes)).errors, name).toEqual([]);
        const wanted = await worldTriangles(await io.read(join(MODELS, name)), placements);
        expectSameTriangles(await worldTriangles(await parseDocument(bytes)), wanted);
      }
    },
  );
}
