import type { NoiseOptions } from '../../src/noise/index.js';
import { mean } from '../support/arithmetic.js';

const BASES: NoiseOptions[] = [
  { basis: 'simplex' },
  { basis: 'perlin' },
  { basis: 'value' },
  { basis: 'cellular', cellular: 'distance' },
  { basis: 'cellular', cellular: 'edge' },
  { basis: 'cellular', cellular: 'cell' },
];

/** Every basis in 2D and 3D, with a name for the test. */
export const KINDS = ([2, 3] as const).flatMap((dimensions) =>
  BASES.map((basis): [string, NoiseOptions] => [
    `${Object.values(basis).join(' ')} ${dimensions}D`,
    { ...basis, dimensions },
  ]),
);

export const CONTINUOUS_KINDS = KINDS.filter(([, kind]) => kind.cellular !== 'cell');

export const axis = (start, count, step) => ({ start, count, step });

export const square = (count, step, start = 0) => ({ x: axis(start, count, step), z: axis(start, count, step) });

/** Compares bits, so that -0 differs from 0. */
export const bitsOf = (values) => Array.from(new Int32Array(Float32Array.from(values).buffer));

export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));

export function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  const [p, q] = [a.map((value) => value - meanA), b.map((value) => value - meanB)];
  return mean(p.map((value, index) => value * q[index])) / rms(p) / rms(q);
}

/** From each value to the next in its row. */
export function differences(values, width) {
  return values.map((value, index) => values[index + 1] - value).filter((_, index) => index % width !== width - 1);
}

export function randomOptions(random, kind): NoiseOptions {
  const pick = (...choices) => choices[random.integer(0, choices.length - 1)];
  const frequency = () => random.between(0.001, 2);
  const octave = () => ({
    frequency: pick(frequency(), [frequency(), frequency()], [frequency(), 0, frequency()]),
    weight: pick(undefined, random.between(-3, 3)),
    clamp: pick(undefined, [-0.3, 0.1], [0.5, Infinity]),
    enabled: pick(undefined, true, false),
  });
  return {
    ...kind,
    seed: pick(undefined, random.integer(-1e12, 1e12), 'moor'),
    fractal: pick(undefined, 'ridged', 'billow'),
    wavelength: pick(undefined, random.between(0.5, 50)),
    octaves: pick(random.integer(1, 5), Array.from({ length: random.integer(0, 4) }, octave)),
    persistence: pick(undefined, random.between(0, 1.5)),
    lacunarity: pick(undefined, random.between(0.5, 3)),
    amplitude: pick(undefined, random.between(-100, 100)),
    jitter: pick(undefined, 0, random.next()),
    warp: pick(undefined, undefined, { amplitude: 30 }, { amplitude: -2.5, wavelength: 7, octaves: 3 }),
  };
}
