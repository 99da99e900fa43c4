// Heights for a whole planet, with detail from oceans down to hummocks.

import { log } from '../math/exponential.js';
import { hashSeed, type Seed } from '../math/hash.js';
import { clamp, smoothstep } from '../math/scalar.js';
import { checkPositive, checkRange, checkSeed } from '../mesh/check-options.js';
import { createNoise, type Noise, type NoiseOptions } from '../noise/index.js';
import { checkKeys } from '../values/check-keys.js';
import { type Samples, toPositions } from '../values/samples.js';
import { lazy } from '../values/value.js';
import { evenDirections } from './cube-sphere.js';
import { gulliesAt } from './gullies.js';
import { directionOf, type Places, placesAt } from './places.js';

/** Options of `createContinents`. */
export interface ContinentOptions {
  /** Of the planet, in metres. */
  readonly radius: number;
  /** About the share of the planet that lies above height 0, from 0 to 1. Default 0.38. */
  readonly landShare?: number;
  /** About how many metres the highest peaks rise, and the oceans sink. Default: 5,000, or less on a small planet. */
  readonly relief?: number;
  /** How much of the land is mountainous, from 0 to 1. Default 0.5. */
  readonly mountains?: number;
  readonly seed?: Seed;
}

/** A mountain is this many times as wide as the relief is high. */
const MOUNTAIN_WIDTH = 5;

export function usualRelief(radius: number): number {
  return Math.min(5000, 0.1 * radius, 14 * Math.sqrt(radius));
}

function halvings(from: number, to: number): number {
  return clamp(Math.round(log(from / to) / Math.LN2) + 1, 1, 24);
}

/** The value that a share of the sphere lies above. */
function levelUnder(noise: Noise, radius: number, share: number): number {
  const directions = evenDirections();
  return noise.sample(placesAt(directions, radius)).sort()[Math.round((1 - share) * (directions.length - 1))];
}

/** Shelves, slopes and deeps off the coast, and plains that rise inland, as shares of the relief. */
function platform(inland: number): number {
  if (inland >= 0) return 0.2 * inland;
  return 0.5 * inland - 0.55 * smoothstep(0.015, 0.12, -inland);
}

/** From 1 on crests, where a noise is zero, down to flat valley floors. The crest is rounded a little, so that it has a slope. */
function ridge(value: number): number {
  const high = Math.max(1.04 - 1.15 * Math.sqrt(value * value + 0.0012), 0);
  return high * high;
}

function onSphere(samples: Samples, radius: number): Places {
  const { x, y = new Float64Array(x.length), z } = toPositions(samples);
  const given = { x, y, z };
  return placesAt(
    Array.from(x, (_, row) => directionOf(given, row)),
    radius,
  );
}

/**
 * Continents, mountain ranges cut by branching valleys, hills and ocean floors, as heights in metres about a sea level
 * of 0. They depend only on the direction from the origin.
 *
 * @example
 * const radius = 6_371_000;
 * const earth = new Planet({ radius, seaLevel: 0, height: createContinents({ radius, seed: 3 }) });
 */
export function createContinents(options: ContinentOptions): (samples: Samples) => Float64Array {
  checkKeys(options ?? {}, 'radius landShare relief mountains seed');
  checkPositive('radius', options?.radius);
  const { radius, landShare = 0.38, relief = usualRelief(radius), mountains = 0.5, seed = 0 } = options;
  checkRange('landShare', landShare, 0, 1);
  checkRange('relief', relief, 1e-6 * radius, 0.3 * radius);
  checkRange('mountains', mountains, 0, 1);
  checkSeed(seed);
  const width = MOUNTAIN_WIDTH * relief;
  const finest = clamp(relief / 10, 1e-3, 6);
  const noise = (name: string, wavelength: number, least: number, rest: NoiseOptions): Noise =>
    createNoise({ seed: `${seed}/${name}`, dimensions: 3, wavelength, octaves: halvings(wavelength, least), ...rest });
  const coasts = noise('coasts', 1.5 * radius, width / 4, { persistence: 0.56, warp: { amplitude: 0.14 * radius } });
  const belts = noise('belts', 0.9 * radius, 2 * width, { persistence: 0.52 });
  const massifs = noise('massifs', Math.min(18 * width, radius), width / 2, { fractal: 'ridged', persistence: 0.68 });
  const peaks = noise('peaks', width, width / 4, { persistence: 0.36 });
  const hills = noise('hills', width / 9, finest, { persistence: 0.47 });
  const gullies = { hash: hashSeed(seed, 'gullies'), wavelength: width / 7, octaves: halvings(width / 7, 8 * finest) };
  const coast = lazy(() => levelUnder(coasts, radius, landShare));
  const step = width / 400;

  return (samples) => {
    const places = onSphere(samples, radius);
    const { x, y, z } = places;
    const [lands, belt, massif, peak, hill] = [coasts, belts, massifs, peaks, hills].map((each) => each.sample(places));
    const [peakX, peakY, peakZ] = (['x', 'y', 'z'] as const).map((axis) =>
      peaks.sample({ ...places, [axis]: places[axis].map((value) => value + step) }),
    );
    const heights = new Float64Array(x.length);
    for (let row = 0; row < heights.length; row++) {
      const inland = lands[row] - coast();
      // Ranges follow the lines where one noise is zero, and wade a little way into the sea.
      const range = (1 - smoothstep(0, 0.3 * mountains, Math.abs(belt[row]))) * smoothstep(-0.05, 0, inland);
      const rugged = smoothstep(-0.4, 0.5, massif[row]);
      const lift = (0.09 + 0.91 * range) * (0.1 + 0.9 * rugged);
      const crest = ridge(peak[row]);
      // The cross product of up and the peaks' gradient.
      const scale = (0.75 * relief * Math.sqrt(lift)) / (step * radius);
      const riseX = (ridge(peakX[row]) - crest) * scale;
      const riseY = (ridge(peakY[row]) - crest) * scale;
      const riseZ = (ridge(peakZ[row]) - crest) * scale;
      const levelX = y[row] * riseZ - z[row] * riseY;
      const levelY = z[row] * riseX - x[row] * riseZ;
      const levelZ = x[row] * riseY - y[row] * riseX;
      const carved = Math.sqrt(lift) * smoothstep(-0.06, -0.03, inland);
      const cut = carved > 0 ? carved * gulliesAt(gullies, x[row], y[row], z[row], levelX, levelY, levelZ) : 0;
      const upland = lift * (0.75 * crest + 0.42 * smoothstep(-0.05, 0.12, inland) - 0.22);
      heights[row] = relief * (platform(inland) + upland + (0.012 + 0.02 * lift) * hill[row]) + cut;
    }
    return heights;
  };
}
