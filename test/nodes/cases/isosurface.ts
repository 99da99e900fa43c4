import { field, hills, patches } from './parts.js';

const pose = { center: [3, -2, 5], rotate: [10, 25, 40] };
const ball = { type: 'sdf-sphere', radius: [21, 14, 17], ...pose };
const alone = (it) => ({ nodes: { it, ground: { type: 'terrain', height: 'it' } }, output: 'ground' });
const boolean = (type) => [field({ type, inputs: ['hills', 'patches', 1.5], blend: 3 })];
const rock = { type: 'volume', field: 'ball', cellSize: 2.5 };
const grown = (type) => [{ nodes: { it: { type, height: 2, glow: 0.4, variants: 2 } } }];

export const CASES = {
  'sdf-sphere': [alone(ball)],
  'sdf-box': [alone({ type: 'sdf-box', size: [20, 9, 30], rounding: 2, ...pose })],
  'sdf-cylinder': [alone({ type: 'sdf-cylinder', radius: 9, topRadius: 3, height: 20, ...pose })],
  'sdf-torus': [alone({ type: 'sdf-torus', radius: 20, tubeRadius: 4, ...pose })],
  'sdf-capsule': [
    alone({
      type: 'sdf-capsule',
      radius: 2,
      through: [
        [0, 1, 0],
        [20, 5, 3],
        [9, -4, -30],
      ],
    }),
  ],
  'sdf-union': boolean('sdf-union'),
  'sdf-difference': boolean('sdf-difference'),
  'sdf-intersection': boolean('sdf-intersection'),
  'sdf-ground': [field({ type: 'sdf-ground', height: 'hills' })],
  'sdf-warp': [field({ type: 'sdf-warp', input: 'hills', amplitude: 5, wavelength: 30 })],
  tunnels: [field({ type: 'tunnels', spacing: 30, floor: 'patches', undulation: 1.5, chambers: 0.6 })],
  volume: [
    {
      nodes: {
        ball,
        patches,
        it: {
          ...rock,
          uvScale: 0.5,
          cover: [
            { name: 'rock', color: '#888888', strata: ['#aa8866'], thickness: 4 },
            { name: 'moss', color: '#448844', maxSlope: 50, amount: 'patches', sky: 'open' },
          ],
        },
      },
      edits: [{ dig: { center: [3, 12, 5], radius: 6, blend: 1.5, material: 'moss' } }],
    },
    {
      bounds: [2, 3, 40, 33],
      nodes: { hills, solid: { type: 'sdf-ground', height: 'hills' }, it: { ...rock, field: 'solid' } },
    },
  ],
  'volume-scatter': [
    {
      nodes: {
        ball: { ...ball, center: [5, 30, 30] },
        stone: rock,
        it: { type: 'volume-scatter', volume: 'stone', assets: ['dripstone'], spacing: 7, maxSlope: 170, tilt: 0.8 },
      },
    },
  ],
  crystal: grown('crystal'),
  mushroom: grown('mushroom'),
  dripstone: grown('dripstone'),
};
