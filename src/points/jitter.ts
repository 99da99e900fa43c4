import type { Seed } from '../math/hash.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkKeys } from '../values/check-keys.js';
import { type Points, withAttributes } from '../values/features.js';
import { drawPerPoint } from './random-per-point.js';

/** Options of `jitter`. */
export interface JitterOptions {
  /** The farthest a point may move, in metres. */
  distance?: number;
  /** The most a point may turn either way, in degrees. */
  yaw?: number;
  seed?: Seed;
}

/**
 * Moves each point to a random place within a disc, and turns it a little. Ids stay.
 *
 * @example
 * const loose = jitter(rows, { distance: 0.8, yaw: 12, seed: 7 });
 */
export function jitter(points: Points, options: JitterOptions): Points {
  checkKeys(options, 'distance yaw seed');
  const { distance = 0, yaw: maxTurn = 0, seed = 0 } = options;
  const heading = drawPerPoint(points, [0, 360], seed, 'jitter heading');
  const squaredLength = drawPerPoint(points, [0, distance * distance], seed, 'jitter length');
  const moved = {
    ...points,
    x: points.x.map((x, row) => x + Math.sqrt(squaredLength[row]) * sinDegrees(heading[row])),
    z: points.z.map((z, row) => z + Math.sqrt(squaredLength[row]) * cosDegrees(heading[row])),
  };
  if (maxTurn === 0) return moved;
  const turns = drawPerPoint(points, [-maxTurn, maxTurn], seed, 'jitter yaw');
  return withAttributes(moved, { yaw: turns.map((turn, row) => turn + (points.attributes.yaw?.[row] ?? 0)) });
}
