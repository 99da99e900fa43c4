import { findNearest } from '../path/nearest.js';
import { checkKeys } from '../values/check-keys.js';
import { type Features, filterPoints, type Points } from '../values/features.js';
import { rangeOf } from '../values/samples.js';
import { type PerPoint, toColumn } from './per-point.js';

/** Options of `filterByDistance`. */
export interface DistanceOptions {
  /** Paths, polygons or other points. Distances are negative inside a polygon. */
  to: Features;
  /** The least distance in metres. */
  min?: PerPoint;
  /** The greatest distance in metres. */
  max?: number;
}

/** How far around a point the filter looks: past both limits, so that "nothing near" is told from "on the limit". */
export function distanceReach(min: number, max: number | undefined): number {
  return Math.max(Math.abs(min), Math.abs(max ?? 0)) + 1;
}

/**
 * Keeps the points whose distance to the nearest feature lies between two limits, both included.
 *
 * @example
 * const roadside = filterByDistance(points, { to: lanes, min: 3, max: 8 });
 */
export function filterByDistance(points: Points, options: DistanceOptions): Points {
  checkKeys(options, 'to min max');
  const { to, max = Infinity } = options;
  if (points.count === 0) return points;
  const min = options.min === undefined ? undefined : toColumn(points, options.min, 'min');
  const widest = min ? Math.max(...rangeOf(min).map(Math.abs)) : 0;
  const { distance } = findNearest(points, to, { maxDistance: distanceReach(widest, options.max) });
  return filterPoints(points, (row) => distance[row] <= max && (!min || distance[row] >= min[row]));
}
