import { shape } from './parts.js';

const block = { type: 'box', size: [1.5, 1.2, 0.9] };
const ball = { type: 'sphere', radius: 0.7, segments: 8, translate: [0.5, 0.3, 0.1] };
const crate = { type: 'model', file: 'crate.gltf' };
const placed = { scale: 1.5, rotate: [10, 20.5, 0], color: '#aa8866' };

const on = (input, it) => [{ nodes: { input, it: { input: 'input', ...it } }, output: 'it' }];
const both = (type, other = ball) => [
  { nodes: { block, other, it: { type, inputs: ['block', 'other'] } }, output: 'it' },
];
const square = (half) =>
  [-1, 1].flatMap((side) => [
    [side * half, side * half],
    [-side * half, side * half],
  ]);

export const CASES = {
  box: [shape({ ...block, ...placed, origin: 'corner' })],
  sphere: [shape(ball)],
  cylinder: [shape({ type: 'cylinder', height: 2, segments: 7 })],
  cone: [shape({ type: 'cone', topRadius: 0.2, segments: 7 })],
  capsule: [shape({ type: 'capsule', radius: 0.4, segments: 7 })],
  torus: [shape({ type: 'torus', tubeRadius: 0.2, segments: 7, tubeSegments: 5 })],
  stairs: [shape({ type: 'stairs', steps: 3, rise: 0.2 })],
  extrude: [
    shape({
      type: 'extrude',
      outline: square(3),
      holes: [
        [
          [0.1, 0.1],
          [0.9, 0.2],
          [0.3, 0.8],
        ],
      ],
    }),
  ],
  revolve: [
    shape({
      type: 'revolve',
      profile: [
        [0.5, 0.1],
        [0.9, 0.7],
        [0.3, 1.4],
      ],
      closed: true,
      angle: 200,
      segments: 5,
    }),
  ],
  transform: on(crate, { type: 'transform', origin: 'center', scale: [1, -2.5, 1], rotate: [0, 30, 0] }),
  mirror: on(ball, { type: 'mirror', at: -1.5, keep: true }),
  array: on(block, { type: 'array', count: 3, turn: 25, offset: [0, 1.5, 0] }),
  join: both('join', crate),
  union: both('union'),
  difference: both('difference'),
  intersection: both('intersection'),
  hull: on(ball, { type: 'hull' }),
  subdivide: on(block, { type: 'subdivide', edgeLength: 0.7 }),
  displace: on(block, { type: 'displace', amplitude: 0.1, wavelength: 2.5, variants: 2 }),
  smooth: on(ball, { type: 'smooth', iterations: 2 }),
  simplify: on(ball, { type: 'simplify', ratio: 0.5 }),
  weld: on(crate, { type: 'weld', tolerance: 0.01 }),
  normals: on(ball, { type: 'normals', creaseAngle: 80 }),
  'box-uvs': on(block, { type: 'box-uvs', uvScale: 0.5 }),
  tangents: on(ball, { type: 'tangents' }),
  paint: on(ball, { type: 'paint', patchColor: '#554433', moss: 0.4 }),
  collider: on(ball, { type: 'collider', tolerance: 0.05 }),
  rock: [shape({ type: 'rock', size: 0.7, variants: 1 })],
  boulder: [shape({ type: 'boulder', variants: 1 })],
};
