import { hashInteger, hashSeed, unitFloat } from '../math/hash.js';
import { countSamples, type Samples, toPositions } from '../values/samples.js';
import { checkOptions } from './check-options.js';
import type { NoiseOptions, Octave } from './options.js';

export interface Noise {
  sample(samples: Samples, out?: Float32Array): Float32Array;
  at(x: number, z: number): number;
  at(x: number, y: number, z: number): number;
}

// Interim scalar kernel: every basis is value noise, and the warp is not applied.
function valueNoise(hash: number, position: number[], axis = 0): number {
  if (axis === position.length) return 2 * unitFloat(hash) - 1;
  const shifted = position[axis] + 0.37;
  const cell = Math.floor(shifted);
  const t = shifted - cell;
  const low = valueNoise(hashInteger(hash, cell), position, axis + 1);
  return low + (valueNoise(hashInteger(hash, cell + 1), position, axis + 1) - low) * t * t * (3 - 2 * t);
}

export function sampleNoise(samples: Samples, options: NoiseOptions = {}, out?: Float32Array): Float32Array {
  checkOptions(options);
  const { octaves = 1, wavelength = 100, persistence = 0.5, lacunarity = 2, amplitude = 1 } = options;
  const list: Octave[] = typeof octaves === 'number' ? [] : [...octaves];
  let total = typeof octaves === 'number' ? 0 : 1;
  for (let weight = 1, frequency = 1 / wavelength; typeof octaves === 'number' && list.length < octaves; ) {
    list.push({ frequency, weight });
    total += weight;
    weight *= persistence;
    frequency *= lacunarity;
  }
  const seed = hashSeed(options.seed ?? 0);
  const { x, y, z } = toPositions(samples);
  const values = out ?? new Float32Array(countSamples(samples));
  for (let index = 0; index < x.length; index++) {
    let sum = 0;
    for (const [place, { frequency, weight = 1, clamp = [-Infinity, Infinity], enabled = true }] of list.entries()) {
      const f = typeof frequency === 'number' ? [frequency, frequency] : frequency;
      const position = [x[index] * f[0], z[index] * f[f.length - 1]];
      if (options.dimensions === 3) position.push((y?.[index] ?? 0) * f[1]);
      const value = weight * valueNoise(hashInteger(seed, place), position);
      if (enabled) sum += Math.min(Math.max(value, clamp[0]), clamp[1]);
    }
    values[index] = (sum * amplitude) / total;
  }
  return values;
}

export function createNoise(options: NoiseOptions = {}): Noise {
  checkOptions(options);
  return {
    sample: (samples, out) => sampleNoise(samples, options, out),
    at(x: number, second: number, third?: number): number {
      const [y, z] = third === undefined ? [0, second] : [second, third];
      return sampleNoise({ x: Float64Array.of(x), y: Float64Array.of(y), z: Float64Array.of(z) }, options)[0];
    },
  };
}
