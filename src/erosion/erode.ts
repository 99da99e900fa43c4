import type { Seed } from '../math/hash.js';
import { checkRange, checkSeed, checkWhole, refuse } from '../mesh/check-options.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { finish } from '../values/steps.js';
import { DEFAULTS, defaultFeatureSize, RANGES } from './options.js';
import { checkHeights, erodeWhole, flatSeaLevel } from './whole.js';

/** Options of `erode`. */
export interface ErodeOptions {
  /** In metres, row by row. They are not changed. */
  heights: ArrayLike<number>;
  columns: number;
  rows: number;
  /** Metres between samples: one number, or one for columns and one for rows. Default 1. */
  cellSize?: number | Vec2;
  /** About how many metres apart side valleys lie. Default: 128, or 16 cells if that is more. */
  featureSize?: number;
  /** How far water wears the land down, from 0 to 4. At 0 it only slumps. Default 1. */
  strength?: number;
  /** How much settles as floors and fans, from 0 to 3. Default 1. */
  deposition?: number;
  /** Ground steeper than this many degrees slumps. Default 50. */
  talus?: number;
  /** Streams end at this height, and lower ground is left alone. Default: the heights' flat sea, if they have one. */
  baseLevel?: number;
  seed?: Seed;
}

/** One value per sample in each. */
export interface Erosion {
  heights: Float64Array;
  /** The square metres that drain through it. */
  drainage: Float32Array;
  /** The metres of loose ground that lie on it. */
  sediment: Float32Array;
}

function inRange(name: keyof typeof RANGES, value: number): number {
  checkRange(name, value, RANGES[name].min, RANGES[name].max);
  return value;
}

/**
 * Wears a heightmap into ridges, branching valleys and flat floors that drain over its edges. It takes about 130 bytes
 * a sample while it runs.
 *
 * @example
 * const { heights, drainage } = erode({ heights: hills, columns: 513, rows: 513, cellSize: 2, featureSize: 150 });
 */
export function erode(options: ErodeOptions): Erosion {
  checkKeys(options, 'heights columns rows cellSize featureSize strength deposition talus baseLevel seed');
  const { columns, rows, cellSize = 1, seed = 0, baseLevel } = options;
  checkWhole('columns', columns, 2);
  checkWhole('rows', rows, 2);
  checkLimit('erodedSamples', columns * rows, 'samples to erode at once', 'Lower the resolution.');
  if (options.heights?.length !== columns * rows)
    refuse('heights.length', options.heights?.length, `${columns * rows} heights: ${rows} rows of ${columns}`);
  checkSeed(seed);
  const [stepX, stepZ] = [0, 1].map((axis) => inRange('cellSize', Array.isArray(cellSize) ? cellSize[axis] : cellSize));
  const lattice = { x: { start: 0, count: columns, step: stepX }, z: { start: 0, count: rows, step: stepZ } };
  const heights = checkHeights(new Float64Array(options.heights), lattice);
  const steps = erodeWhole(heights, lattice, {
    featureSize: inRange('featureSize', options.featureSize ?? defaultFeatureSize([stepX, stepZ])),
    strength: inRange('strength', options.strength ?? DEFAULTS.strength),
    deposition: inRange('deposition', options.deposition ?? DEFAULTS.deposition),
    talus: inRange('talus', options.talus ?? DEFAULTS.talus),
    baseLevel: baseLevel === undefined ? flatSeaLevel(heights) : inRange('baseLevel', baseLevel),
    seed,
  });
  const { change, catchment, sediment } = finish(steps);
  for (let at = 0; at < heights.length; at++) heights[at] += change[at];
  return { heights, drainage: catchment, sediment };
}
