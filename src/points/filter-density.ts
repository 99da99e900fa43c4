import type { Seed } from '../math/hash.js';
import { checkKeys } from '../values/check-keys.js';
import { filterPoints, type Points } from '../values/features.js';
import { type PerPoint, toColumn } from './per-point.js';
import { randomPerPoint } from './random-per-point.js';

/** Options of `filterByDensity`. */
export interface DensityOptions {
  /** The chance that a point stays, from 0 to 1. */
  density: PerPoint;
  seed?: Seed;
}

/**
 * Keeps each point by chance. Raising the density only ever adds points.
 *
 * @example
 * const sparse = filterByDensity(points, { density: 0.3, seed: 7 });
 */
export function filterByDensity(points: Points, options: DensityOptions): Points {
  checkKeys(options, 'density seed');
  const density = toColumn(points, options.density, 'density');
  const chance = randomPerPoint(points, { seed: options.seed, purpose: 'density' });
  return filterPoints(points, (row) => chance[row] < density[row]);
}
