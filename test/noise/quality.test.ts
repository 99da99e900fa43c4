import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { createNoise, sampleNoise } from '../../src/noise/index.js';
import { planNoise } from '../../src/noise/plan.js';
import { rangeOf } from '../../src/values/samples.js';
import { mean } from '../support/arithmetic.js';
import { axis, CONTINUOUS_KINDS, correlation, differences, KINDS, rms, square } from './cases.js';

function expectWithin(ratio, tolerance) {
  expect(Math.abs(ratio - 1)).toBeLessThan(tolerance);
}

describe.each(KINDS)('%s', (_, kind) => {
  test('fills most of [-1, 1] and never leaves it', () => {
    const values = sampleNoise(square(600, 0.37), { ...kind, octaves: [{ frequency: 1 }] });
    const [low, high] = rangeOf(values);
    expect(low).toBeGreaterThanOrEqual(-1);
    expect(high).toBeLessThanOrEqual(1);
    expect(low).toBeLessThan(-0.85);
    expect(high).toBeGreaterThan(0.85);
    // Nor is it clipped to fit.
    expect(mean(values.map((value) => (Math.abs(value) === 1 ? 1 : 0)))).toBeLessThan(0.01);
  });

  test.each(['fbm', 'ridged', 'billow'] as const)('%s stays strictly within its amplitude', (fractal) => {
    // 0.1 rounds up in f32.
    for (const [octaves, persistence] of [
      [1, 0.5],
      [3, 0.01],
      [5, 2],
    ]) {
      const options = { ...kind, fractal, octaves, persistence, wavelength: 1, amplitude: 0.1 };
      const [low, high] = rangeOf(sampleNoise(square(200, 0.37), options));
      expect(Math.max(-low, high)).toBeLessThan(0.1);
      expect(high - low).toBeGreaterThan(0.05);
    }
  });

  test('the origin is an ordinary place', () => {
    const noises = Array.from({ length: 2000 }, (_, seed) => createNoise({ ...kind, seed, octaves: 3 }));
    const [here, there] = [0, 12345.678].map((x) => noises.map((noise) => noise.at(x, -x)));
    expectWithin(rms(here) / rms(there), 0.1);
    expect(Math.abs(mean(here) - mean(there))).toBeLessThan(0.04);
  });

  test('is not mirrored about the origin', () => {
    const values = sampleNoise(square(201, 0.5, -100), { ...kind, wavelength: 1 });
    expect(Math.abs(correlation(values, values.toReversed()))).toBeLessThan(0.05);
  });

  test('is as steep in every direction', () => {
    const random = new Random('directions');
    const columns = [0, 1, 2].map(() => Float64Array.from({ length: 40_000 }, () => random.between(-500, 500)));
    const movedBy = (offset) => {
      const [x, y, z] = columns.map((column, index) => column.map((value) => value + offset[index] / 50));
      return sampleNoise({ x, y, z }, { ...kind, wavelength: 1 });
    };
    const start = movedBy([0, 0, 0]);
    const directions = [
      [5, 0, 0],
      [0, 0, 5],
      [3, 0, 4],
      [4, 0, -3],
      ...(kind.dimensions === 3
        ? [
            [0, 5, 0],
            [3, 4, 0],
          ]
        : []),
    ];
    const slopes = directions.map((offset) => rms(movedBy(offset).map((value, index) => value - start[index])));
    for (const slope of slopes) expectWithin(slope / mean(slopes), 0.05);
  });
});

test.each(CONTINUOUS_KINDS)('%s has no jumps', (_, kind) => {
  // A jump stays as large however close the samples, while a slope or a crease shrinks with the step.
  const step = 1e-4;
  const values = sampleNoise({ x: axis(0, 200_000, step), z: axis(0, 12, 7.3) }, { ...kind, wavelength: 1 });
  const [low, high] = rangeOf(differences(values, 200_000));
  expect(Math.max(-low, high)).toBeLessThan(13 * step);
});

test.each(KINDS.filter(([, kind]) => kind.basis !== 'cellular'))('%s has no creases', (_, kind) => {
  const step = 1e-3;
  const values = sampleNoise({ x: axis(0, 50_000, step), z: axis(0, 12, 7.3) }, { ...kind, wavelength: 1 });
  const [low, high] = rangeOf(differences(differences(values, 50_000), 49_999));
  expect(Math.max(-low, high)).toBeLessThan(120 * step * step);
});

test.each(KINDS)('Large seeds terrace or repeat: %s', (_, kind) => {
  const seeds = [0, 1, -1, 2 ** 31 - 1, 2 ** 32 - 1, 2 ** 32, Number.MAX_SAFE_INTEGER];
  const maps = seeds.map((seed) => sampleNoise(square(256, 1), { ...kind, seed, wavelength: 4, octaves: 2 }));
  const slopes = maps.map((map) => rms(differences(map, 256)));
  for (const [index, map] of maps.entries()) {
    expectWithin(slopes[index] / mean(slopes), 0.06);
    for (const other of maps.slice(0, index)) expect(Math.abs(correlation(map, other))).toBeLessThan(0.06);
  }
});

test.each(CONTINUOUS_KINDS)('Noise coarsens far away: %s', (_, kind) => {
  const stripAt = (metres, options) =>
    sampleNoise({ x: axis(metres * 4 - 2048, 2048, 0.25), z: axis(metres / 10 - 16, 16, 10) }, { ...kind, ...options });
  const bendsOf = (values) => rms(differences(differences(values, 2048), 2047));
  // At 1e10 m the finest of these octaves is far past 2^32 cells.
  for (const options of [{ wavelength: 8 }, { wavelength: 64, octaves: 10, warp: { amplitude: 4 } }]) {
    const near = stripAt(0, options);
    for (const metres of [1e7, -1e7, 1e9, -9.99e9, 1e10]) {
      const far = stripAt(metres, options);
      const steps = differences(far, 2048);
      expectWithin(rms(steps) / rms(differences(near, 2048)), 0.15);
      expectWithin(bendsOf(far) / bendsOf(near), 0.15);
      expect(mean(steps.map((step) => (step === 0 ? 1 : 0)))).toBeLessThan(0.01);
    }
  }
});

test.each(CONTINUOUS_KINDS)('%s has no seam where cell indices wrap', (_, kind) => {
  const options = { ...kind, octaves: [{ frequency: 64 }] };
  // In the table, the first grid row's perX follows the 10 settings and the octave's own 4 numbers.
  const perX = planNoise(options).table[14];
  for (const cell of [2 ** 31, -(2 ** 31), 2 ** 32]) {
    const step = 1e-3 / 64;
    const x = axis(Math.round(cell / perX / step) - 20_000, 40_000, step);
    const [low, high] = rangeOf(differences(sampleNoise({ x, z: axis(0, 1, 1) }, options), 40_000));
    expect(Math.max(-low, high)).toBeLessThan(0.013);
    expect(high).toBeGreaterThan(5e-4);
  }
});
