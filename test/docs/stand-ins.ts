// Files that the manual's examples name, and that a reader would bring.

import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { encode } from 'fast-png';
import { blocksToVox, writeVox } from '../../src/io/index.js';
import { BlockWorld } from '../../src/voxel/index.js';
import { ROOT } from '../support/needs.js';
import { asciiGrid, boxesGltf } from '../support/sample-files.js';

const SIDE = 33;
const box = () => boxesGltf([-1, 0, -1, 1, 3, 1]);
const codes = Uint16Array.from({ length: SIDE * SIDE }, (_, at) => 7 * at + 13 * (at % SIDE));

const BY_EXTENSION = {
  '.glb': box,
  '.gltf': box,
  '.png': () => encode({ width: SIDE, height: SIDE, channels: 1, depth: 16, data: codes }),
  '.asc': () => asciiGrid(SIDE, SIDE, 10, (column, row) => column + row / 2),
  '.vox': () => writeVox(blocksToVox(new BlockWorld().read([0, -200, 0], [4, 6, 4]))),
};
const BY_NAME = {
  'world.yaml': () => `
bounds: [-24, -24, 24, 24]
nodes:
  hills: { type: noise, wavelength: 200, amplitude: 3 }
  ground: { type: terrain, height: hills, cellSize: 2 }
  hut: { type: house, land: ground, size: [4, 4], brickSize: [1.2, 0.6] }
  stump: { type: cylinder }
  woods: { type: scatter, land: hut, spacing: 12, assets: [stump] }`,
  'from-unreal.json': () => '{ "edits": [{ "add": "marker", "at": [3, 3] }] }',
  'request.json': () =>
    '{ "center": [0, 0, 0], "size_m": 100, "recipe_asset": "/SeeleScatterRegions/Recipes/DA_Village_Demo" }',
};

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Makes each missing file that the text names. A document gets the example of its name, as `worldloom new` would give. */
export function supplyFiles(folder, text) {
  for (const [name] of text.matchAll(/\w[\w./-]*\.\w+/g)) {
    const path = join(folder, name);
    if (existsSync(path)) continue;
    const example = join(ROOT, 'examples', basename(name));
    const make = BY_NAME[name] ?? BY_EXTENSION[extname(name)];
    if (make) put(path, make());
    else if (name.endsWith('.yaml') && existsSync(example)) {
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(example, path);
    }
  }
}
