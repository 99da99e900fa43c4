// Readers of the files that other programs write.

import assert from 'node:assert/strict';
import validator from 'gltf-validator';
import { buildWorld } from 'worldloom';
import * as io from 'worldloom/io';
import { assertFinite, buildWindow, buildWith, filesOf, load } from './use-world.mjs';

function soundRaster(raster) {
  assert.equal(raster.values.length, raster.width * raster.height);
  assertFinite(raster.values, 'a sample');
  assert((raster.spacing ?? []).every((metres) => metres > 0 && Number.isFinite(metres)));
  return raster;
}

export const heightmap = {
  read: async ({ name, bytes, settings }) => soundRaster(await io.readHeightmap(bytes, { name, ...settings })),
  use: buildWith(({ name, settings }) => ({ it: { type: 'heightmap', file: name, ...settings } })),
};

export const mask = {
  async read({ name, bytes }) {
    const raster = soundRaster(await io.readMask(bytes, { name }));
    assert(raster.values.every((value) => value >= 0 && value <= 1));
    return raster;
  },
};

const placing = ({ name }) => ({
  ground: { type: 'terrain', cellSize: 8 },
  spots: { type: 'points', at: [[1, 2]] },
  it: { type: 'place', land: 'ground', points: 'spots', assets: [{ file: name }] },
});

async function placeModel(input) {
  const glb = await buildWith(placing, { colliders: true })(input);
  const { messages } = (await validator.validateBytes(new Uint8Array(glb))).issues;
  // An image is passed on as it came.
  const errors = messages.filter(({ severity, code }) => severity === 0 && !code.startsWith('IMAGE_'));
  assert.equal(errors.length, 0, JSON.stringify(errors[0]));
}

export const model = {
  async read(input) {
    const reading = await io.readModel(input.bytes, { readRelative: filesOf(input) });
    for (const { positions, indices, attributes } of reading.model.meshes) {
      assertFinite(positions, 'a position');
      assert(indices.length % 3 === 0 && indices.every((index) => 3 * index < positions.length));
      for (const { size, values } of Object.values(attributes))
        assert.equal(values.length / size, positions.length / 3);
    }
    return reading;
  },
  use: placeModel,
};

export const vox = {
  read({ bytes }) {
    const reading = io.readVox(bytes);
    const { size, cells, blocks } = io.voxToBlocks(reading.scene);
    assert.equal(cells.length, size[0] * size[1] * size[2]);
    assert(cells.length > 1e6 || cells.every((code) => code <= blocks.length));
    return reading;
  },
  use: placeModel,
};

async function solveWith(input, source) {
  const world = await load({ nodes: { it: { type: 'wfc', size: [6, 5], ...source } } }, input);
  for (const format of ['png', 'tmx']) await buildWorld(world, { format });
}

export const grid = {
  async read(input) {
    const name = input.map ?? input.name;
    const read = filesOf(input);
    const reading = await io.readGrid(await read(name), { name, readFile: read });
    const { size, legend, cells } = reading.grid;
    assert.equal(
      cells.length,
      size.reduce((product, side) => product * side),
    );
    assert(cells.every((entry) => entry < legend.length));
    return reading;
  },
  async use(input, reading) {
    for (const format of ['tmx', 'tmj', 'png']) await io.writeGrid(reading.grid, { format });
    await solveWith(input, { sample: input.map ?? input.name, n: 2 });
  },
};

export const tileSet = {
  read: (input) => io.readTileSet(input.bytes, { name: input.name, readFile: filesOf(input) }),
  use: (input) => solveWith(input, { tileset: input.name }),
};

export const blockEdits = {
  read({ bytes }) {
    const { edits, seed, revisions } = io.readBlockEdits(bytes);
    return io.readBlockEdits(io.writeBlockEdits(edits, { seed, revisions }));
  },
  async use(input) {
    const it = { type: 'voxels', height: 4, voxelSize: 2, chunkSize: 16, edits: input.name };
    await buildWindow(await load({ nodes: { it } }, input));
  },
};
