import type { Seed } from '../math/hash.js';
import type { Vec2, Vec3 } from '../values/box.js';

/** The pattern of each octave. */
export type NoiseBasis = 'simplex' | 'perlin' | 'value' | 'cellular';

/** One entry of an explicit octave list. Its place in the list picks its pattern. */
export interface Octave {
  /** Cycles per metre: one for all axes, `[x, z]` (y then takes their mean) or `[x, y, z]`. 0 flattens an axis. */
  readonly frequency: number | Vec2 | Vec3;
  /** Default 1. */
  readonly weight?: number;
  /** The least and greatest weighted value. */
  readonly clamp?: Vec2;
  /** Default true. Switching an octave off leaves the others as they were. */
  readonly enabled?: boolean;
}

/** Options of `sampleNoise` and `createNoise`. */
export interface NoiseOptions {
  /** Default 0. */
  readonly seed?: Seed;
  /** Default `simplex`. */
  readonly basis?: NoiseBasis;
  /** Default 2: over x and z, with y ignored. With 3, samples that have no y lie at y = 0. */
  readonly dimensions?: 2 | 3;
  /** Default `fbm`. `ridged` has sharp crests and `billow` sharp valleys. */
  readonly fractal?: 'fbm' | 'ridged' | 'billow';
  /** Metres, of the first octave. Default 100. */
  readonly wavelength?: number;
  /**
   * A count from 1 (the default) to 32, scaled so that the sum stays within plus or minus `amplitude`; or a list, whose
   * weighted and clamped octaves are simply added, then multiplied by `amplitude`.
   */
  readonly octaves?: number | readonly Octave[];
  /** The weight of each counted octave over that of the one before. Default 0.5. */
  readonly persistence?: number;
  /** The frequency of each counted octave over that of the one before. Default 2. */
  readonly lacunarity?: number;
  /** Default 1. */
  readonly amplitude?: number;
  /**
   * What the cellular basis measures: the `distance` to the nearest site (the default), how much further the second
   * nearest is (`edge`), or a flat value for each `cell`.
   */
  readonly cellular?: 'distance' | 'edge' | 'cell';
  /** How far the cellular basis's sites stray from a square grid, from 0 to 1 (the default). */
  readonly jitter?: number;
  /** Moves each position by simplex noise before sampling. */
  readonly warp?: {
    /** The most metres that a position moves along each axis. */
    readonly amplitude: number;
    /** Metres. Defaults to the noise's own `wavelength`. */
    readonly wavelength?: number;
    /** Default 2. */
    readonly octaves?: number;
  };
}
