import { cosDegrees } from '../math/trigonometry.js';
import { type PerPoint, toColumn } from '../points/per-point.js';
import { checkKeys } from '../values/check-keys.js';
import { filterPoints, type Points } from '../values/features.js';
import type { Surface } from '../values/land.js';

/** Options of `filterBySurface`. */
export interface SurfaceFilterOptions {
  surface: Surface;
  /** In degrees, of the triangle beneath the point. */
  minSlope?: PerPoint;
  maxSlope?: PerPoint;
  /** In metres. */
  minHeight?: PerPoint;
  maxHeight?: PerPoint;
}

/** The rounding in a normal, so that ground exactly at a slope limit passes. */
const TOLERANCE = 1e-12;

/**
 * Keeps the points beneath which the surface is within the limits, and sets their `y` to its height.
 *
 * @example
 * const gentle = filterBySurface(points, { surface: ground, maxSlope: 30, maxHeight: 1800 });
 */
export function filterBySurface(points: Points, options: SurfaceFilterOptions): Points {
  checkKeys(options, 'surface minSlope maxSlope minHeight maxHeight');
  const { minSlope = 0, maxSlope = 90, minHeight = -Infinity, maxHeight = Infinity } = options;
  const cosines = (slope: PerPoint, name: string): ArrayLike<number> =>
    typeof slope === 'number'
      ? toColumn(points, cosDegrees(slope), name)
      : Float64Array.from(toColumn(points, slope, name), cosDegrees);
  const leastUp = cosines(maxSlope, 'maxSlope');
  const mostUp = cosines(minSlope, 'minSlope');
  const lowest = toColumn(points, minHeight, 'minHeight');
  const highest = toColumn(points, maxHeight, 'maxHeight');
  const { heights, normals } = options.surface.probe(points);
  return filterPoints({ ...points, y: heights }, (row) => {
    const up = normals[3 * row + 1];
    const withinSlope = up >= leastUp[row] - TOLERANCE && up <= mostUp[row] + TOLERANCE;
    return withinSlope && heights[row] >= lowest[row] && heights[row] <= highest[row];
  });
}
