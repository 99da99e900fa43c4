import { hashInteger, hashSeed } from '../math/hash.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import { checkOptions } from './check-options.js';
import { appendGrid, CUBIC_GRID, type GridAxes, SQUARE_GRID, TRIANGULAR_GRID } from './grid.js';
import type { NoiseBasis, NoiseOptions, Octave } from './options.js';

// The kernel knows these by their indices.
const BASES = ['simplex', 'perlin', 'value', 'cellular'];
const SHAPES = ['fbm', 'billow', 'ridged', 'damped ridges'];
const MEASURES = ['distance', 'edge', 'cell'];

const NUMBERS_PER_OCTAVE = 16;
/** 2^48. Any further out, f64 cannot place a sample within its cell. */
const MAX_CYCLES = 281474976710656;
/** One step of f32 below 1. */
const JUST_UNDER_ONE = 1 - 1 / 8388608;

/** Checked options, in the form that the kernel reads. */
export interface Plan {
  /** For each enabled octave, then each of the warp's: three rows of `appendGrid`, then hash, weight, low and high. */
  readonly table: readonly number[];
  readonly octaves: number;
  /** For each axis. */
  readonly warpOctaves: number;
  /** Whether y counts. */
  readonly solid: boolean;
  readonly basis: number;
  readonly shape: number;
  readonly measure: number;
  readonly jitter: number;
  readonly amplitude: number;
  /** The greatest size of a result. */
  readonly bound: number;
  /** Metres from the origin within which the finest octave can be resolved. */
  readonly reach: number;
}

/** Octaves whose weights add up to `total`. */
function countedOctaves(count: number, wavelength: number, total: number, persistence = 0.5, lacunarity = 2): Octave[] {
  let sum = 0;
  for (let index = 0; index < count; index++) sum = sum * persistence + 1;
  const octaves: Octave[] = [];
  let frequency = 1 / wavelength;
  let weight = total / sum;
  while (octaves.length < count) {
    octaves.push({ frequency, weight });
    frequency *= lacunarity;
    weight *= persistence;
  }
  return octaves;
}

function frequencyByAxis({ frequency }: Octave): Vec3 {
  if (typeof frequency === 'number') return [frequency, frequency, frequency];
  return frequency.length === 3 ? frequency : [frequency[0], (frequency[0] + frequency[1]) / 2, frequency[1]];
}

function gridOf(basis: NoiseBasis, solid: boolean): GridAxes {
  if (solid) return CUBIC_GRID;
  return basis === 'simplex' ? TRIANGULAR_GRID : SQUARE_GRID;
}

/** Appends the enabled octaves to the table, and returns their highest frequency. */
function appendOctaves(table: number[], octaves: readonly Octave[], axes: GridAxes, seedHash: number): number {
  let highest = 0;
  for (let index = 0; index < octaves.length; index++) {
    const { weight = 1, clamp: limits, enabled = true } = octaves[index];
    if (!enabled) continue;
    const frequency = frequencyByAxis(octaves[index]);
    const hash = hashInteger(seedHash, index);
    appendGrid(table, axes, frequency, hash);
    // An octave with no clamp is held to its weight, which rounding could just pass.
    const size = Math.abs(weight);
    table.push(hash, weight, limits ? clamp(-size, ...limits) : -size, limits ? clamp(size, ...limits) : size);
    highest = Math.max(highest, frequency[0], frequency[1], frequency[2]);
  }
  return highest;
}

export function planNoise(options: NoiseOptions): Plan {
  checkOptions(options);
  const { seed = 0, basis = 'simplex', fractal = 'fbm', wavelength = 100, octaves = 1, amplitude = 1, warp } = options;
  const solid = options.dimensions === 3;
  const counted = typeof octaves === 'number';
  const list = counted ? countedOctaves(octaves, wavelength, 1, options.persistence, options.lacunarity) : octaves;

  const table: number[] = [];
  let highest = appendOctaves(table, list, gridOf(basis, solid), hashSeed(seed, 'noise'));
  const enabledOctaves = table.length / NUMBERS_PER_OCTAVE;

  const warpList = warp?.amplitude
    ? countedOctaves(warp.octaves ?? 2, warp.wavelength ?? wavelength, warp.amplitude)
    : [];
  if (warpList.length > 0) {
    const warpHash = hashSeed(seed, 'warp');
    for (let axis = 0; axis < (solid ? 3 : 2); axis++) {
      const finest = appendOctaves(table, warpList, gridOf('simplex', solid), hashInteger(warpHash, axis));
      highest = Math.max(highest, finest);
    }
  }

  return {
    table,
    octaves: enabledOctaves,
    warpOctaves: warpList.length,
    solid,
    basis: BASES.indexOf(basis),
    shape: SHAPES.indexOf(fractal === 'ridged' && counted ? 'damped ridges' : fractal),
    measure: MEASURES.indexOf(options.cellular ?? 'distance'),
    jitter: options.jitter ?? 1,
    amplitude,
    bound: counted ? Math.abs(amplitude) * JUST_UNDER_ONE : Number.POSITIVE_INFINITY,
    reach: MAX_CYCLES / highest - Math.abs(warp?.amplitude ?? 0),
  };
}
