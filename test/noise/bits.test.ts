import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { createNoise, sampleNoise } from '../../src/noise/index.js';
import { toPositions } from '../../src/values/samples.js';
import { axis, bitsOf, KINDS, randomOptions } from './cases.js';
import { twinNoise } from './twin.js';

const DISTANCES = [0, -300, 2e7, -1e9, 9.9e9];

function randomAxis(random, count) {
  const step = random.between(0.05, 3);
  return axis(Math.round(DISTANCES[random.integer(0, 4)] / step) - random.integer(0, count), count, step);
}

describe.each(KINDS)('%s', (name, kind) => {
  test('matches the scalar twin to the bit', () => {
    const random = new Random(name, 'twin');
    for (let trial = 0; trial < 40; trial++) {
      const options = randomOptions(random, kind);
      const lattice = { x: randomAxis(random, 7), y: randomAxis(random, 2), z: randomAxis(random, 3) };
      const { x, y, z } = toPositions(lattice);
      const expected = x.map((_, index) => twinNoise(options, [x[index], y[index], z[index]]));
      expect(bitsOf(sampleNoise(lattice, options)), JSON.stringify(options)).toEqual(bitsOf(expected));
    }
  });

  test.each([1, 3, 64, 255, 257, 601])('a lattice %i wide equals its points and its tiles', (width) => {
    const random = new Random(name, `tiles ${width}`);
    for (let trial = 0; trial < 4; trial++) {
      const options = randomOptions(random, kind);
      const y = trial % 2 ? randomAxis(random, 3) : undefined;
      const lattice = { x: randomAxis(random, width), y, z: randomAxis(random, Math.ceil(700 / width)) };
      const whole = sampleNoise(lattice, options);
      expect(bitsOf(sampleNoise(toPositions(lattice), options))).toEqual(bitsOf(whole));

      const [column, row] = [random.integer(0, width - 1), random.integer(0, lattice.z.count - 1)];
      const from = ({ start, count, step }, skipped) => axis(start + skipped, count - skipped, step);
      const tile = sampleNoise({ x: from(lattice.x, column), y, z: from(lattice.z, row) }, options);
      const part = whole.filter((_, index) => index % width >= column && index >= row * width * (y?.count ?? 1));
      expect(bitsOf(tile)).toEqual(bitsOf(part));
    }
  });

  test('single positions equal a batch, however two noises interleave', () => {
    const random = new Random(name, 'single');
    const options = [0, 1].map(() => ({ ...randomOptions(random, kind), octaves: 3 }));
    const noises = options.map((each) => createNoise(each));
    const flat = { x: randomAxis(random, 5), z: randomAxis(random, 2) };
    const solid = { ...flat, y: axis(7, 1, 1.5) };
    const { x, z } = toPositions(flat);
    for (const index of x.keys()) {
      for (const [which, noise] of noises.entries()) {
        expect(noise.at(x[index], z[index])).toBe(sampleNoise(flat, options[which])[index]);
        expect(noise.at(x[index], 10.5, z[index])).toBe(noise.sample(solid)[index]);
      }
    }
  });
});

test('neither a refused call nor the largest plan leaves anything behind for the next', () => {
  const lattice = { x: axis(0, 9, 1), y: axis(0, 9, 1), z: axis(0, 9, 1) };
  const options = { dimensions: 3, fractal: 'ridged', octaves: 3 } as const;
  const before = sampleNoise(lattice, options);
  expect(() => sampleNoise({ ...lattice, x: axis(0, 9, Number.NaN) }, { seed: 5 })).toThrow();
  sampleNoise(lattice, { dimensions: 3, octaves: 32, lacunarity: 1, warp: { amplitude: 1e3, octaves: 32 } });
  expect(bitsOf(sampleNoise(lattice, options))).toEqual(bitsOf(before));
});

// Released worlds depend on these. If one fails, fix the code, never the hash.
test('the output is frozen', () => {
  const lattice = { x: axis(-20, 41, 0.7), y: axis(-1, 3, 5), z: axis(4e9 - 9, 19, 0.25) };
  const digestOf = (kind) => {
    const hash = createHash('sha256');
    for (const fractal of ['fbm', 'ridged', 'billow']) {
      const options = { ...kind, fractal, seed: 7, wavelength: 9 };
      hash.update(sampleNoise(lattice, { ...options, octaves: 4, amplitude: 60, warp: { amplitude: 3 } }));
      hash.update(sampleNoise(lattice, { ...options, octaves: [{ frequency: [0.1, 0.3], clamp: [-0.5, 0.9] }] }));
    }
    return hash.digest('hex').slice(0, 16);
  };
  expect(Object.fromEntries(KINDS.map(([name, kind]) => [name, digestOf(kind)]))).toEqual({
    'cellular cell 2D': 'f9c47a1130bab088',
    'cellular cell 3D': 'ab2360b0fde698d4',
    'cellular distance 2D': '3684db2bbf6701d4',
    'cellular distance 3D': '10dff0f98d7af196',
    'cellular edge 2D': 'ee62d0efba7a788d',
    'cellular edge 3D': '08e90f598423dd3b',
    'perlin 2D': '3742475c138a7e19',
    'perlin 3D': 'ae5e64a6caf87c28',
    'simplex 2D': '61e924ee3833a527',
    'simplex 3D': 'b0002eea5b7c2edc',
    'value 2D': '0caef420291b271f',
    'value 3D': '7375e4786b19e276',
  });
});
