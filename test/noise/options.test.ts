import { createNoise2D, createNoise3D } from 'simplex-noise';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { createNoise, sampleNoise } from '../../src/noise/index.js';
import { WorldloomError } from '../../src/values/problem.js';
import { rangeOf, toPositions } from '../../src/values/samples.js';
import { mean } from '../support/arithmetic.js';
import { axis, correlation, differences, square } from './cases.js';

const GROUND = square(40, 3, -20);
const largestGap = (a, b) => rangeOf(a.map((value, index) => Math.abs(value - b[index])))[1];

describe('options', () => {
  test('a count is the list of its octaves, with weights that sum to one', () => {
    const octaves = [16, 4, 1].map((weight, index) => ({ frequency: 3 ** index / 50, weight: weight / 21 }));
    const counted = sampleNoise(GROUND, { wavelength: 50, octaves: 3, persistence: 0.25, lacunarity: 3, amplitude: 9 });
    expect(largestGap(counted, sampleNoise(GROUND, { octaves, amplitude: 9 }))).toBeLessThan(1e-5);
  });

  test.each(['fbm', 'ridged', 'billow'] as const)('disabling a %s octave leaves the others alone', (fractal) => {
    const only = (...kept) => {
      const octaves = [0, 1, 2].map((index) => ({ frequency: 0.3, weight: 2, enabled: kept.includes(index) }));
      return sampleNoise(GROUND, { fractal, octaves });
    };
    const [first, second, third] = [only(0), only(1), only(2)];
    expect(only(0, 2)).toEqual(first.map((value, index) => value + third[index]));
    expect(Math.abs(correlation(first, second))).toBeLessThan(0.1);
    expect(rangeOf(only())).toEqual([0, 0]);
  });

  test('a clamp applies after the weight and before the amplitude', () => {
    const values = sampleNoise(GROUND, { amplitude: 10, octaves: [{ frequency: 0.1, weight: 8, clamp: [-1, 2] }] });
    expect(rangeOf(values)).toEqual([-10, 20]);
  });

  test.each([2, 3] as const)('in %iD, each frequency stretches its own axis', (dimensions) => {
    const lattice = (x, y, z) => ({ x: axis(-4, 9, x), y: axis(-4, 9, y), z: axis(-4, 9, z) });
    const stretched = sampleNoise(lattice(1, 1, 1), { dimensions, octaves: [{ frequency: [2, 0, 0.25] }] });
    expect(stretched).toEqual(sampleNoise(lattice(2, 0, 0.25), { dimensions, octaves: [{ frequency: 1 }] }));
  });

  test('2D ignores y, and 3D without y lies at y = 0', () => {
    const at = (y) => ({ ...GROUND, y: axis(y, 1, 1) });
    expect(sampleNoise(at(50))).toEqual(sampleNoise(GROUND));
    expect(sampleNoise(at(0), { dimensions: 3 })).toEqual(sampleNoise(GROUND, { dimensions: 3 }));
    expect(sampleNoise(at(50), { dimensions: 3 })).not.toEqual(sampleNoise(GROUND, { dimensions: 3 }));
  });

  test('7 and "7" are one seed', () => {
    expect(sampleNoise(GROUND, { seed: 7 })).toEqual(sampleNoise(GROUND, { seed: '7' }));
  });

  test.each([2, 3] as const)('a %iD wavelength gives features the size of those of simplex-noise', (dimensions) => {
    const random = new Random(1);
    const peer = (dimensions === 2 ? createNoise2D : createNoise3D)(() => random.next());
    const lattice = { x: axis(0, 4000, 1), z: axis(0, 30, 77) };
    const { x, z } = toPositions(lattice);
    const crossings = (values) => mean(differences(values.map(Math.sign), 4000).map(Math.abs));
    const theirs = crossings(x.map((_, index) => peer(x[index] / 20, z[index] / 20, z[index] / 31)));
    expect(Math.abs(crossings(sampleNoise(lattice, { dimensions, wavelength: 20 })) / theirs - 1)).toBeLessThan(0.2);
  });

  test('a warp moves positions by no more than its amplitude', () => {
    // Distance noise that varies only along x changes by at most 2 for each wavelength moved.
    const options = { basis: 'cellular', octaves: [{ frequency: [0.01, 0] }] } as const;
    const moved = largestGap(
      sampleNoise(GROUND, options),
      sampleNoise(GROUND, { ...options, warp: { amplitude: 5, wavelength: 9 } }),
    );
    expect(moved).toBeLessThan(0.1);
    expect(moved).toBeGreaterThan(0.03);
    expect(sampleNoise(GROUND, { warp: { amplitude: 0 } })).toEqual(sampleNoise(GROUND));
  });

  test('out is overwritten and returned, and nothing beside it is touched', () => {
    const backing = new Float32Array(1602).fill(99);
    const out = backing.subarray(1, 1601);
    expect(sampleNoise(GROUND, {}, out)).toBe(out);
    expect([...backing]).toEqual([99, ...sampleNoise(GROUND), 99]);
  });

  test('no samples give no values, at once', () => {
    expect(sampleNoise({ x: axis(0, 0, 1), y: axis(0, 1e9, 1), z: axis(0, 1e9, 1) }).length).toBe(0);
    expect(sampleNoise({ x: new Float64Array(0), z: new Float64Array(0) }).length).toBe(0);
  });
});

function expectRefusal(call, code, message) {
  expect(call).toThrow(WorldloomError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
}

describe('bad input', () => {
  test.each([
    [null, 'INVALID_VALUE', 'options is null'],
    [{ wavelenght: 5 }, 'UNKNOWN_KEY', 'no key "wavelenght". Use seed, basis'],
    [{ seed: 0.5 }, 'INVALID_VALUE', 'seed is 0.5'],
    [{ basis: 'worley' }, 'INVALID_VALUE', '"worley". It must be one of "simplex", "perlin"'],
    [{ dimensions: 4 }, 'INVALID_VALUE', 'one of 2, 3'],
    [{ wavelength: 0 }, 'INVALID_VALUE', 'wavelength is 0'],
    [{ wavelength: '5' }, 'INVALID_VALUE', 'wavelength is "5"'],
    [{ amplitude: Number.NaN }, 'INVALID_VALUE', 'amplitude is NaN'],
    [{ persistence: -1 }, 'INVALID_VALUE', 'from 0 to 100'],
    [{ lacunarity: Infinity }, 'INVALID_VALUE', 'lacunarity is Infinity'],
    [{ jitter: 1.1 }, 'INVALID_VALUE', 'from 0 to 1'],
    [{ octaves: 2.5 }, 'INVALID_VALUE', 'a whole number from 1 to 32'],
    [{ octaves: 33 }, 'INVALID_VALUE', 'octaves is 33'],
    [{ octaves: Array(33).fill({ frequency: 1 }) }, 'INVALID_VALUE', 'at most 32'],
    [{ octaves: [{ frequency: 1 }, {}] }, 'MISSING_VALUE', 'octaves[1].frequency is missing'],
    [{ octaves: [{ frequency: [1] }] }, 'INVALID_VALUE', 'frequency is [1]'],
    [{ octaves: [{ frequency: 1, clamp: [1, 0] }] }, 'INVALID_VALUE', 'clamp is [1, 0]'],
    [{ warp: {} }, 'MISSING_VALUE', 'warp.amplitude'],
    [{ warp: { amplitude: 1, octaves: 0 } }, 'INVALID_VALUE', 'warp.octaves is 0'],
  ])('options %#', (options, code, message) => {
    expectRefusal(() => sampleNoise(GROUND, options), code, message);
    expectRefusal(() => createNoise(options), code, message);
  });

  const column = (...values) => Float64Array.from(values);
  test.each([
    [undefined, 'MISSING_VALUE', 'samples is missing'],
    [{ x: GROUND.x }, 'MISSING_VALUE', 'samples.z is missing'],
    [{ x: column(0, Number.NaN), z: column(0, 0) }, 'INVALID_VALUE', 'samples.x[1] is NaN'],
    [{ x: column(0), y: column(-Infinity), z: column(0) }, 'INVALID_VALUE', 'samples.y[0] is -Infinity'],
    [{ x: column(0), z: column(-2e10) }, 'LIMIT_EXCEEDED', '20,000,000,000 metres from the origin'],
    [{ x: column(0, 1), z: column(0) }, 'INVALID_VALUE', 'samples.z.length is 1. It must be 2'],
    [{ x: [0], z: [0] }, 'INVALID_VALUE', 'a Float64Array'],
    [{ ...GROUND, x: axis(0.5, 4, 1) }, 'INVALID_VALUE', 'samples.x.start is 0.5'],
    [{ ...GROUND, z: axis(0, -1, 1) }, 'INVALID_VALUE', 'samples.z.count is -1'],
    [{ ...GROUND, z: axis(0, 1, Number.NaN) }, 'INVALID_VALUE', 'samples.z.step is NaN'],
    [{ ...GROUND, x: axis(0, 3, 1e10) }, 'LIMIT_EXCEEDED', 'samples.x'],
    [square(1e6, 1), 'LIMIT_EXCEEDED', 'Sample in tiles'],
  ])('samples %#', (samples, code, message) => {
    expectRefusal(() => sampleNoise(samples, { dimensions: 3 }), code, message);
  });

  test('a wrong out', () => {
    expectRefusal(
      () => sampleNoise(GROUND, {}, new Float32Array(5)),
      'INVALID_VALUE',
      'out.length is 5. It must be 1600',
    );
    expectRefusal(() => sampleNoise(GROUND, {}, new Float64Array(1600)), 'INVALID_VALUE', 'a Float32Array');
  });

  test('a bad single position', () => {
    expectRefusal(() => createNoise().at(1, Number.NaN), 'INVALID_VALUE', 'z is NaN');
    expectRefusal(() => createNoise().at(1e11, 0), 'LIMIT_EXCEEDED', 'from the origin');
  });

  test('an octave too fine for the distance', () => {
    const noise = createNoise({ wavelength: 1, octaves: 24 });
    expect(Math.abs(noise.at(1000, 0))).toBeLessThan(1);
    expectRefusal(() => noise.at(1e9, 0), 'LIMIT_EXCEEDED', 'Use fewer octaves');
  });
});
