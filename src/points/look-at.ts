import { atan2, DEGREE } from '../math/trigonometry.js';
import { findNearest } from '../path/nearest.js';
import { checkKeys } from '../values/check-keys.js';
import { type Features, type Points, withAttributes } from '../values/features.js';

/** Options of `lookAt`. */
export interface LookAtOptions {
  to: Features;
  /** Points farther than this from the target, in metres, keep their yaw. Default: no limit. */
  maxDistance?: number;
  /** Degrees added afterwards: 90 lines things up along a path, 180 turns their backs to it. */
  turn?: number;
}

/**
 * Sets each point's `yaw` so that its front, +Z, faces the nearest place on the target.
 *
 * @example
 * const benches = lookAt(points, { to: lanes });
 */
export function lookAt(points: Points, options: LookAtOptions): Points {
  checkKeys(options, 'to maxDistance turn');
  const { to, maxDistance, turn = 0 } = options;
  const nearest = findNearest(points, to, { maxDistance });
  const yaw = points.attributes.yaw?.slice() ?? new Float64Array(points.count);
  for (let row = 0; row < points.count; row++) {
    if (Number.isNaN(nearest.x[row]) || nearest.distance[row] === 0) continue;
    yaw[row] = atan2(nearest.x[row] - points.x[row], nearest.z[row] - points.z[row]) / DEGREE + turn;
  }
  return withAttributes(points, { yaw });
}
