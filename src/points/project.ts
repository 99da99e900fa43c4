import { checkKeys } from '../values/check-keys.js';
import { filterPoints, type Points } from '../values/features.js';
import type { Surface } from '../values/land.js';

/**
 * Drops each point straight onto a surface. Those with nothing beneath them are removed and counted.
 *
 * @example
 * const { points: grounded, misses } = project(points, { surface: meshSurface(rock) });
 */
export function project(points: Points, options: { surface: Surface }): { points: Points; misses: number } {
  checkKeys(options, 'surface');
  const { heights } = options.surface.probe(points);
  const hits = filterPoints({ ...points, y: heights }, (row) => !Number.isNaN(heights[row]));
  return { points: hits, misses: points.count - hits.count };
}
