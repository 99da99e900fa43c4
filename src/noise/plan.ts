import { hashInteger, hashSeed } from '../math/hash.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import { checkOptions } from './check-options.js';
import { appendGrid, CUBIC_GRID, type GridAxes, SQUARE_GRID, TETRAHEDRAL_GRID, TRIANGULAR_GRID } from './grid.js';
import type { NoiseBasis, NoiseOptions, Octave } from './options.js';

// The kernel knows these by their indices.
const BASES = ['simplex', 'perlin', 'value', 'cellular'];
const SHAPES = ['fbm', 'billow', 'ridged', 'range'];
const MEASURES = ['distance', 'edge', 'cell'];

/** How much finer octaves bend a crest, for each unit of persistence. */
const BEND = 0.6;
/** 2^48. Any further out, f64 cannot place a sample within its cell. */
const MAX_CYCLES = 281474976710656;
/** One step of f32 below 1. */
const JUST_UNDER_ONE = 1 - 1 / 8388608;

/** Checked options, ready for the kernel. */
export interface Plan {
  /** Laid out as plan.as.ts declares. */
  readonly table: readonly number[];
  /** Whether y counts. */
  readonly solid: boolean;
  /** Metres from the origin within which the finest octave can be resolved. */
  readonly reach: number;
}

/** Octaves whose weights add up to `total`. */
function countedOctaves(
  count: number,
  wavelength: number,
  total: number,
  persistence: number,
  lacunarity: number,
): Octave[] {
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
  if (solid) return basis === 'simplex' ? TETRAHEDRAL_GRID : CUBIC_GRID;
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
    // An octave with no clamp is held to its weight, which rounding could just pass.
    const size = Math.abs(weight);
    table.push(hash, weight, limits ? clamp(-size, ...limits) : -size, limits ? clamp(size, ...limits) : size);
    appendGrid(table, axes, frequency, hash);
    highest = Math.max(highest, frequency[0], frequency[1], frequency[2]);
  }
  return highest;
}

export function planNoise(options: NoiseOptions): Plan {
  checkOptions(options);
  const { seed = 0, basis = 'simplex', dimensions = 2, fractal = 'fbm', amplitude = 1, warp } = options;
  const { wavelength = 100, octaves = 1, persistence = 0.5, lacunarity = 2 } = options;
  const solid = dimensions === 3;
  const counted = typeof octaves === 'number';
  const list = counted ? countedOctaves(octaves, wavelength, 1, persistence, lacunarity) : octaves;
  const warpList = warp?.amplitude
    ? countedOctaves(warp.octaves ?? 2, warp.wavelength ?? wavelength, warp.amplitude, 0.5, 2)
    : [];

  const table = [
    list.filter((octave) => octave.enabled !== false).length,
    warpList.length,
    dimensions,
    BASES.indexOf(basis),
    // Listed octaves must stay independent of one another, so only counted ones combine into a mountain range.
    SHAPES.indexOf(fractal === 'ridged' && counted ? 'range' : fractal),
    MEASURES.indexOf(options.cellular ?? 'distance'),
    options.jitter ?? 1,
    BEND * Math.min(persistence, 1),
    amplitude,
    counted ? Math.abs(amplitude) * JUST_UNDER_ONE : Number.POSITIVE_INFINITY,
  ];
  let highest = appendOctaves(table, list, gridOf(basis, solid), hashSeed(seed, 'noise'));
  for (let axis = 0; axis < dimensions && warpList.length > 0; axis++) {
    const hash = hashInteger(hashSeed(seed, 'warp'), axis);
    highest = Math.max(highest, appendOctaves(table, warpList, gridOf('simplex', solid), hash));
  }
  return { table, solid, reach: MAX_CYCLES / highest - Math.abs(warp?.amplitude ?? 0) };
}
