// For each node type, documents in which the node named `it` is of that type and does some work.

import { CASES as brush } from './cases/brush.js';
import { CASES as dungeons } from './cases/dungeons.js';
import { CASES as erosion } from './cases/erosion.js';
import { CASES as grammars } from './cases/grammars.js';
import { CASES as isosurface } from './cases/isosurface.js';
import { CASES as masonry } from './cases/masonry.js';
import { crate, field, ground, hills, land, lane, patches, shape, spots, step } from './cases/parts.js';
import { CASES as planets } from './cases/planets.js';
import { CASES as plants } from './cases/plants.js';
import { CASES as rivers } from './cases/rivers.js';
import { CASES as roads } from './cases/roads.js';
import { CASES as select } from './cases/select.js';
import { CASES as settlements } from './cases/settlements.js';
import { CASES as sites } from './cases/sites.js';
import { CASES as solids } from './cases/solids.js';
import { CASES as splines } from './cases/splines.js';
import { CASES as voxels } from './cases/voxels.js';
import { CASES as wfc } from './cases/wfc.js';

const folding = (type) => [field({ type, inputs: ['hills', 'patches', 1.5] })];

export const CASES = {
  ...brush,
  ...dungeons,
  ...erosion,
  ...grammars,
  ...isosurface,
  ...masonry,
  ...planets,
  ...voxels,
  ...plants,
  ...rivers,
  ...roads,
  ...select,
  ...settlements,
  ...sites,
  ...solids,
  ...splines,
  ...wfc,
  noise: [
    shape({
      type: 'noise',
      wavelength: 70,
      octaves: 4,
      persistence: 0.6,
      lacunarity: 2.3,
      fractal: 'ridged',
      warp: { amplitude: 9 },
    }),
    field({ type: 'noise', basis: 'cellular', dimensions: 3, jitter: 0.7, amplitude: 'patches' }),
    shape({
      type: 'noise',
      basis: 'perlin',
      octaves: [
        { frequency: [0.02, 0.05], weight: 3, clamp: [-1, 2] },
        { frequency: 0.2, enabled: false },
      ],
    }),
  ],
  heightmap: [shape({ type: 'heightmap', file: 'survey.asc', size: [130, 120], origin: [3, -2] })],
  mask: [
    shape({ type: 'mask', file: 'paint.asc', size: 70, center: [5, 0], outside: 0.5 }),
    { bounds: [-60, -60, 60, 60], ...shape({ type: 'mask', file: 'paint.asc' }) },
  ],
  add: folding('add'),
  subtract: folding('subtract'),
  multiply: folding('multiply'),
  divide: folding('divide'),
  min: folding('min'),
  max: folding('max'),
  abs: [field({ type: 'abs', input: 'hills' })],
  power: [field({ type: 'power', input: 'hills', exponent: 1.7 })],
  blend: [field({ type: 'blend', from: 'hills', to: 3, amount: 'patches' })],
  remap: [field({ type: 'remap', input: 'hills', from: [-3, 4], to: [10, 0], clamp: true, smooth: false })],
  curve: [
    field({
      type: 'curve',
      input: 'hills',
      points: [
        [-5, 0],
        [0, 1],
        [5, 9],
      ],
      smooth: true,
    }),
  ],
  clamp: [field({ type: 'clamp', input: 'hills', min: 'patches', max: 3 })],
  terrace: [field({ type: 'terrace', input: 'hills', step: 2, riser: 0.4, offset: 'patches' })],
  slope: [
    field({ type: 'slope', input: 'hills', radius: 1.5 }),
    {
      nodes: {
        hill: { type: 'circle', center: [59, 0], radius: 2, falloff: 3 },
        it: { type: 'slope', input: 'hill', radius: 9 },
      },
    },
  ],
  coordinate: [shape({ type: 'coordinate', axis: 'z' })],
  distance: [
    { nodes: { spots, it: { type: 'distance', to: 'spots', max: 6 } } },
    { nodes: { lane, it: { type: 'distance', to: 'lane', max: 25 } } },
  ],
  circle: [
    shape({ type: 'circle', center: [20, 20], radius: 9, falloff: 7 }),
    {
      params: { gap: { default: { $random: [8, 12] } } },
      nodes: {
        dots: { type: 'document', file: 'dots.yaml', gap: '$gap' },
        it: { type: 'circle', center: { from: 'dots', nearest: [20, 20], nth: 2 }, radius: { $integer: [6, 12] } },
      },
    },
  ],
  rectangle: [shape({ type: 'rectangle', center: [-30, 25], size: [20, 9], yaw: 30, falloff: 4 })],
  polygon: [
    shape({
      type: 'polygon',
      through: [
        [0, 0],
        [40, 5],
        [12, 12],
        [5, 40],
      ],
      falloff: 5,
    }),
  ],
  path: [shape({ ...lane, width: 5, falloff: 6 })],
  terrain: [
    { nodes: { hills, it: { ...ground, seaLevel: -2, uvScale: 0.5, tangents: true } } },
    field({
      type: 'terrain',
      height: 'hills',
      cellSize: [4, 2.5],
      cover: [
        { name: 'a', color: '#102030' },
        { name: 'b', color: '#e0d0c0', minSlope: 9, maxHeight: 3, amount: 'patches' },
      ],
    }),
  ],
  biomes: [
    land({ type: 'biomes', land: 'ground', lapse: 900, temperature: 5 }),
    land(
      {
        type: 'biomes',
        land: 'ground',
        wetness: 'patches',
        temperature: 'hills',
        biomes: [
          { name: 'a', color: '#102030' },
          { name: 'b', color: '#e0d0c0', minWetness: 0.3, maxTemperature: 2, blend: 2 },
        ],
      },
      { patches },
    ),
  ],
  cover: [
    land(
      { type: 'cover', land: 'zones', kinds: { forest: 1, meadow: 0.3 } },
      { zones: { type: 'biomes', land: 'ground' } },
    ),
  ],
  scatter: [
    land(
      { type: 'scatter', land: 'zones', cover: ['forest', 'heath'], assets: crate },
      { zones: { type: 'biomes', land: 'ground' } },
    ),
    land(
      {
        type: 'scatter',
        land: 'ground',
        spacing: 6,
        density: 'patches',
        maxSlope: 22,
        tilt: 0.5,
        assets: crate,
        floats: { phase: [0, 1] },
        exclude: [{ center: [30, 30], radius: 9 }],
      },
      { patches },
    ),
    land(
      {
        type: 'scatter',
        land: 'first',
        spacing: 4,
        role: 'prop',
        scale: [1, 2],
        assets: crate,
        exclude: [{ around: 'lane', radius: 3 }],
      },
      { lane, first: { type: 'scatter', land: 'ground', spacing: 12, assets: crate } },
    ),
    {
      bounds: [-60, -60, 60, 60],
      ...land({ type: 'scatter', land: 'ground', count: 40, maxSlope: 15, assets: crate }),
    },
    {
      nodes: {
        table: { type: 'model', file: 'table.gltf' },
        it: { type: 'scatter', mesh: 'table', spacing: 6, assets: crate },
      },
    },
  ],
  place: [
    land(
      {
        type: 'place',
        land: 'ground',
        points: 'spots',
        assets: crate,
        yaw: [0, 90],
        tags: ['a'],
        attributes: { b: 1 },
      },
      { spots },
    ),
  ],
  model: [shape({ type: 'model', file: 'crate.gltf', scale: 2 })],
  'grid-mesh': [
    field({ type: 'grid-mesh', size: [30, 20], subdivisions: 6, height: 'hills', uvScale: 0.5, tangents: true }),
  ],
  'poisson-points': [step({ type: 'poisson-points', spacing: 5 })],
  'grid-points': [step({ type: 'grid-points', size: [70, 55], cellSize: 6.1, center: [4, 4] })],
  points: [step({ type: 'points', at: [[1, 2], [1.5, 2.5], { at: [-30, 40], yaw: 45 }] })],
  'filter-density': [step({ type: 'filter-density', points: 'spots', density: 0.4 })],
  'filter-distance': [step({ type: 'filter-distance', points: 'spots', to: 'lane', min: 4, max: 20 }, { lane })],
  'choose-assets': [
    step({ type: 'choose-assets', points: 'spots', assets: [...crate, { file: 'crate.gltf', weight: 2 }], yaw: 30 }),
  ],
  prune: [
    step(
      { type: 'prune', points: 'chosen', gap: 7 },
      { chosen: { type: 'choose-assets', points: 'spots', assets: crate } },
    ),
  ],
  'look-at': [step({ type: 'look-at', points: 'spots', to: 'lane', maxDistance: 30, turn: 90 }, { lane })],
  jitter: [step({ type: 'jitter', points: 'spots', distance: 9, yaw: 20 })],
  project: [
    step(
      { type: 'project', points: 'spots', mesh: 'table', minHeight: 2 },
      { table: { type: 'model', file: 'table.gltf' } },
    ),
  ],
};
