// Small worlds of plain boxes, which are quick to make and to read back.
import { encode } from 'fast-png';
import { boxesGltf } from '../support/sample-files.js';

function painted(gltf, more) {
  const json = JSON.parse(gltf);
  Object.assign(json.meshes[0].primitives[0], { material: 0 });
  return { ...json, ...more };
}

function texturedCrate() {
  const png = encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 255), channels: 3 });
  const json = painted(boxesGltf([0, 0, 0, 3, 3, 3]), {
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: `data:image/png;base64,${Buffer.from(png).toString('base64')}` }],
  });
  json.accessors.push({ bufferView: 0, componentType: 5126, type: 'VEC2', count: 36 });
  json.meshes[0].primitives[0].attributes.TEXCOORD_0 = 1;
  return json;
}

const red = { materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } }] };

export const FILES = {
  // Red, so that it is known from the ground.
  'tree.gltf': JSON.stringify(painted(boxesGltf([-0.2, 0, -0.2, 0.2, 3, 0.2], [-2, 3, -2, 2, 7, 2]), red)),
  'painted.gltf': JSON.stringify(texturedCrate()),
};

/** Hills with woods. `nodes` adds to or changes its nodes. */
export function hills(more = {}, nodes = {}) {
  const own = {
    hills: { type: 'noise', wavelength: 150, octaves: 5, amplitude: 18 },
    ground: { type: 'terrain', height: 'hills', cellSize: 4 },
    woods: { type: 'scatter', land: 'ground', spacing: 12, assets: [{ file: 'tree.gltf', scale: [0.8, 1.2] }] },
  };
  const merged = Object.entries({ ...own, ...nodes }).map(([name, node]) => [name, { ...own[name], ...node }]);
  return { version: 1, seed: 3, bounds: [-96, -96, 96, 96], nodes: Object.fromEntries(merged), ...more };
}

/** With a sea, a road, a house of bricks, textured props and markers. */
export const HAMLET = hills(
  { bounds: [-70, -90, 101, 64] },
  {
    hills: { amplitude: 9 },
    ground: { seaLevel: -4 },
    lane: {
      type: 'road',
      land: 'ground',
      through: [
        [-60, -70],
        [90, 50],
      ],
      width: 4,
      maxGrade: 0.2,
    },
    hall: { type: 'house', land: 'lane', center: [-20, 20], size: [5, 4] },
    woods: { land: 'hall' },
    crates: { type: 'scatter', land: 'woods', spacing: 30, role: 'prop', assets: [{ file: 'painted.gltf' }] },
    spots: { type: 'poisson-points', spacing: 50 },
    spawns: { type: 'place', land: 'crates', points: 'spots' },
  },
);

const lumps = { type: 'noise', dimensions: 3, wavelength: 30, octaves: 2, amplitude: 3 };

export const VOLUMES = {
  blocks: {
    bounds: [-20, -16, 16, 12],
    nodes: {
      hills: { type: 'noise', wavelength: 40, amplitude: 6 },
      it: { type: 'voxels', height: 'hills', chunkSize: 8, detailLevels: 3, trees: [], plants: [] },
    },
  },
  smooth: {
    nodes: {
      ball: { type: 'sdf-sphere', radius: [66, 5, 6], center: [3, 12, 15] },
      lumps,
      shape: { type: 'subtract', inputs: ['ball', 'lumps'] },
      it: { type: 'volume', field: 'shape', cellSize: 1 },
      crate: { type: 'model', file: 'crate.gltf' },
      crates: { type: 'volume-scatter', volume: 'it', assets: ['crate'], spacing: 8 },
    },
  },
  planet: { nodes: { lumps, it: { type: 'planet', radius: 40, cellSize: 0.89, height: 'lumps', seaLevel: -1 } } },
};
