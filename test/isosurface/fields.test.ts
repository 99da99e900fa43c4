import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import {
  boxField,
  capsuleField,
  combineFields,
  cylinderField,
  marchingCubes,
  sphereField,
  torusField,
  tunnelField,
} from 'worldloom/isosurface';
import { CLOSED, cube, minus, randomPoint, seeds, survey, vertexOf } from './support.js';

const at = (field, [x, y, z]) =>
  field.sample({ x: Float64Array.of(x), y: Float64Array.of(y), z: Float64Array.of(z) })[0];
const pose = { center: [1.3, -0.4, 0.9], rotate: [20, 35, 50] };
const PI = Math.PI;

describe.each([
  ['ball', sphereField({ radius: 9, ...pose }), (4 / 3) * PI * 9 ** 3, 2],
  ['box', boxField({ size: [16, 8, 12], ...pose }), 16 * 8 * 12, 2],
  ['rounded box', boxField({ size: 14, rounding: 3, ...pose }), 8 ** 3 + 6 * 64 * 3 + 24 * PI * 9 + 36 * PI, 2],
  ['cylinder', cylinderField({ radius: 6, height: 15, ...pose }), PI * 36 * 15, 2],
  ['cone', cylinderField({ radius: 8, topRadius: 3, height: 14, ...pose }), (PI * (64 + 24 + 9) * 14) / 3, 2],
  ['torus', torusField({ radius: 8, tubeRadius: 4, ...pose }), 2 * PI * PI * 8 * 16, 0],
  [
    'capsule',
    capsuleField({
      radius: 4,
      through: [
        [-6, -3, 0],
        [-6, -3, 0],
        [6, 2, 0],
      ],
    }),
    PI * 16 * 13 + (4 / 3) * PI * 64,
    2,
  ],
])('a %s', (_, field, volume, euler) => {
  test('has its volume, and its values are distances to its surface', () => {
    const lattice = cube(-36, 73, 0.4);
    const mesh = marchingCubes({ lattice, values: field.sample(lattice) });
    const measured = survey([mesh]);
    expect(measured).toMatchObject({ ...CLOSED, euler });
    expect(Math.abs(measured.volume / volume - 1)).toBeLessThan(0.01);
    const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => vertexOf(mesh, vertex));
    for (const [, random] of seeds(8)) {
      const point = randomPoint(random, 11);
      const nearest = vertices.reduce((least, vertex) => Math.min(least, Math.hypot(...minus(vertex, point))), 99);
      expect(Math.abs(Math.abs(at(field, point)) - nearest)).toBeLessThan(0.45);
    }
  });
});

test('shapes turn about X, then Y, then Z, anticlockwise', () => {
  // The tip goes from +Y to +Z, then to +X, then to +Y again.
  const cone = (rotate) => cylinderField({ radius: 3, topRadius: 0, height: 10, rotate });
  expect(at(cone([90, 0, 0]), [0, 0, 5])).toBeCloseTo(0);
  expect(at(cone([90, 90, 0]), [6, 1, 0])).toBeCloseTo(Math.SQRT2);
  expect(at(cone([90, 90, 90]), [1, 6, 0])).toBeCloseTo(Math.SQRT2);
});

test('a blend rounds a join, and changes nothing farther from it', () => {
  const fields = [-4, 4].map((x) => sphereField({ radius: 5, center: [x, 0, 0] }));
  const value = (operation, blend, point) => at(combineFields({ operation, fields, blend }), point);
  expect(['union', 'intersection', 'difference'].map((name) => value(name, 0, [-3, 0, 0]))).toEqual([-4, 2, -2]);
  expect(['union', 'intersection', 'difference'].map((name) => value(name, 2, [-3, 0, 0]))).toEqual([-4, 2, -2]);
  expect(['union', 'intersection', 'difference'].map((name) => value(name, 2, [0, 3, 0]))).toEqual([-0.5, 0.5, 0.5]);
});

describe('no sample lies outside the interval of', () => {
  const a = { type: 'noise', dimensions: 3, wavelength: 20, octaves: 1, amplitude: 6 };
  const y = { type: 'coordinate', axis: 'y' };
  const ball = { type: 'sdf-sphere', radius: [30, 9, 17], ...pose };
  const inputs = ['ball', 'a', 'y'];
  const NODES = [
    ...['add', 'subtract', 'multiply', 'min', 'max'].map((type) => ({ type, inputs })),
    ...['sdf-union', 'sdf-difference', 'sdf-intersection'].map((type) => ({ type, inputs, blend: 7 })),
    { type: 'divide', inputs: ['ball', -3] },
    { type: 'abs', input: 'ball' },
    { type: 'power', input: 'ball', exponent: 1.5 },
    { type: 'blend', from: 'ball', to: 'y', amount: 'a' },
    { type: 'remap', input: 'ball', from: [9, -3], to: [1, 4], smooth: true },
    {
      type: 'curve',
      input: 'y',
      points: [
        [-9, 0],
        [0, 5],
        [1, -2],
        [20, 1],
      ],
    },
    { type: 'clamp', input: 'ball', min: 'a', max: 'y' },
    { type: 'terrace', input: 'y', offset: 'a' },
    { type: 'noise', fractal: 'ridged', wavelength: 9, amplitude: 'y' },
    {
      type: 'noise',
      basis: 'cellular',
      octaves: [
        { frequency: 0.1, weight: -3 },
        { frequency: 0.3, clamp: [4, 5] },
      ],
    },
    { type: 'circle', radius: 9, falloff: 9 },
    { type: 'sdf-box', size: [40, 3, 9], ...pose },
    { type: 'sdf-cylinder', radius: 2, topRadius: 20, ...pose },
    { type: 'sdf-torus', ...pose },
    {
      type: 'sdf-capsule',
      through: [
        [0, 0, 0],
        [30, 9, -20],
        [-9, 20, 0],
      ],
    },
    { type: 'sdf-ground', height: 'a' },
    { type: 'sdf-warp', input: 'ball', amplitude: 9, wavelength: 15 },
    { type: 'tunnels', spacing: 30, floor: 'a', chambers: 0.8 },
    { type: 'craters', radius: 20, size: 20, density: 1, octaves: 3 },
  ];
  test.each(NODES)('$type', async (it) => {
    const world = await loadWorld({ nodes: { a, y, ball, it }, output: 'it' });
    const field = world.value('it');
    for (const [seed, random] of seeds(60)) {
      const step = [0.3, 1.5, 6][seed % 3];
      const axes = randomPoint(random, 30).map((middle) => ({ start: Math.round(middle / step) - 3, count: 7, step }));
      const lattice = { x: axes[0], y: axes[1], z: axes[2] };
      const [min, max] = [0, 6].map((index) => axes.map(({ start }) => (start + index) * step));
      const values = field.sample(lattice);
      for (const [low, high] of [field.interval({ min, max }), field.interval({ min, max }, lattice)]) {
        expect(low).toBeGreaterThan(-Infinity);
        expect(Math.min(...values)).toBeGreaterThanOrEqual(low);
        expect(Math.max(...values)).toBeLessThanOrEqual(high);
      }
    }
  });
});

test.each([1, 2, 3])('a person can walk from any tunnel to the way out, seed %i', (seed) => {
  // Without loops, every junction leads on east or south and nowhere else.
  const field = tunnelField({ seed, loops: 0 });
  const [side, layers, step] = [200, 32, 0.25];
  const across = { start: -side / 2, count: side, step: 0.8 };
  const values = field.sample({ x: across, y: { start: -12, count: layers, step }, z: across });
  const floors = Array.from({ length: side * side }, (_, place) => {
    const isAir = (layer) => values[(Math.floor(place / side) * layers + layer) * side + (place % side)] < 0;
    let floor = 0;
    while (floor < layers - 8 && !isAir(floor)) floor++;
    return floor < layers - 8 && isAir(floor + 8) ? floor : undefined;
  });
  // Two metres of headroom on a square of 1.6 m, with no step above a quarter of a metre.
  const around = (place) => [place - 1, place + 1, place - side, place + side];
  const walkable = floors.map((floor, place) => around(place).every((next) => Math.abs(floors[next] - floor) <= 1));
  const reached = new Set(
    walkable.flatMap((ok, place) => (ok && Math.max(place % side, place / side) >= side - 3 ? [place] : [])),
  );
  for (const place of reached) for (const next of around(place)) if (walkable[next]) reached.add(next);
  const inner = walkable.flatMap((ok, place) => (ok && Math.min(place % side, place / side) > 50 ? [place] : []));
  expect(inner.length).toBeGreaterThan(1000);
  expect(inner.filter((place) => !reached.has(place)).length / inner.length).toBeLessThan(0.003);
});
