import { hypot } from '../math/scalar.js';
import { atan2, cosDegrees, DEGREE, sinDegrees } from '../math/trigonometry.js';
import { checkCoordinate, checkPositive, checkWhole, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { createPoints, type Points, withAttributes } from '../values/features.js';
import { idsByPlace } from '../values/ids.js';
import { checkLimit } from '../values/limits.js';
import { cross, lengthOf, move, scaled, unit } from '../values/vectors.js';
import { type LaidRail, layRail } from './lay-rail.js';
import { linesOf, type Path } from './lines.js';
import type { OffsetOptions } from './offset.js';
import { type Rail, SLIVER, type Station } from './rail.js';

export const ALONG_CHOICES = {
  fit: ['none', 'ends', 'points'],
  sides: ['right', 'left', 'both', 'alternate'],
  face: ['forward', 'inward', 'outward'],
} as const;

/** Options of `placeAlong`. */
export interface AlongOptions extends OffsetOptions {
  /** Metres between two, measured on the path itself. Default 5. */
  spacing?: number;
  /** In place of `spacing`: how many places share each line, from end to end. */
  count?: number;
  /**
   * What the spacing is adjusted to meet: the path's `ends`, or those and its `points` and corners, which keeps an edit
   * local. Default `none`, but a closed path always comes out even.
   */
  fit?: (typeof ALONG_CHOICES.fit)[number];
  /** Whether they stand in the middle of each gap, as panels do between posts. */
  centered?: boolean;
  /** Where `offset` takes them. Default: right. */
  sides?: (typeof ALONG_CHOICES.sides)[number];
  /** Where each one's front (+Z) points: along the path, at it, or away from it. Default: forward. */
  face?: (typeof ALONG_CHOICES.face)[number];
  /** Degrees added to that, anticlockwise from above. */
  turn?: number;
}

/** Places at equal steps along a stretch of a line, which starts `start` metres along it. */
interface Row {
  rail: Rail;
  start: number;
  step: number;
  places: number;
  centered?: boolean;
}

function rowsOf({ rail, knots }: LaidRail, closed: boolean, options: AlongOptions): Row[] {
  const { spacing = 5, count, fit = 'none' } = options;
  const centered = options.centered || (count === 1 && !closed);
  const atEnd = Number(!closed && !centered);
  if (count) return [{ rail, start: 0, centered, step: rail.length / (count - atEnd), places: count }];
  if (fit === 'none' && !closed) {
    const places = Math.floor((rail.length + SLIVER) / spacing + (centered ? 0.5 : 1));
    return [{ rail, start: 0, centered, step: spacing, places }];
  }
  return rail.splitAt(fit === 'points' ? knots : []).map((own, row, all) => {
    const gaps = Math.max(Math.round(own.length / spacing), 1);
    const places = gaps + (row === all.length - 1 ? atEnd : 0);
    return { rail: own, start: knots[row - 1] ?? 0, centered, step: own.length / gaps, places };
  });
}

/** Degrees about Y, then about the turned X, then about the front, that take +Z to `front` and +Y to `up`. */
function anglesOf(front: Vec3, up: Vec3): Vec3 {
  const left = cross(up, front);
  const level = hypot(front[0], front[2]);
  const plumb = level < 1e-9;
  const yaw = plumb ? atan2(-left[2], left[0]) : atan2(front[0], front[2]);
  return scaled([yaw, atan2(-front[1], level), plumb ? 0 : atan2(left[1], up[1])], 1 / DEGREE);
}

/** x, y, z, yaw, pitch and roll. */
function placeAt(station: Station, side: number, options: AlongOptions): number[] {
  const { offset = 0, lift = 0, face = 'forward', turn = 0 } = options;
  const position = move(move(station.position, station.across, side * offset), station.upward, lift);
  // At a corner it faces halfway between the two edges.
  const halfway = cross(station.upward, station.across);
  const mitred = lengthOf(halfway) > 1e-6;
  const forward = unit(mitred ? halfway : cross(station.up, station.right));
  const right = unit(mitred ? station.across : station.right);
  const inward = offset < 0 ? -90 * side : 90 * side;
  const angle = turn + { forward: 0, inward, outward: -inward }[face];
  const front = move(scaled(forward, cosDegrees(angle)), right, -sinDegrees(angle));
  return [...position, ...anglesOf(front, cross(right, forward))];
}

/**
 * Points along a path. Each has the `yaw`, `pitch` and `roll` (degrees, in three.js's order YXZ) that line a model up
 * with the path, its `distance` along it, and its `side`: 1 for right and -1 for left.
 *
 * @example
 * const lamps = placeAlong(avenue, { spacing: 12, offset: 4, sides: 'both', face: 'inward' });
 */
export function placeAlong(path: Path, options: AlongOptions = {}): Points {
  checkKeys(options, 'spacing count fit centered sides face turn offset lift frames');
  const { spacing = 5, count = 1, offset = 0, lift = 0, turn = 0, sides = 'right', frames } = options;
  checkPositive('spacing', spacing);
  checkWhole('count', count, 1);
  if (options.spacing && options.count) refuse('count', count, 'spacing or count, not both');
  for (const [name, value] of Object.entries({ offset, lift, turn })) checkCoordinate(name, value);
  for (const name of ['fit', 'sides', 'face'] as const) {
    const allowed: readonly string[] = ALONG_CHOICES[name];
    if (!allowed.includes(options[name] ?? allowed[0])) refuse(name, options[name], allowed.join(' or '));
  }
  if (sides === 'both' && offset === 0) refuse('offset', offset, 'how far from the path each of its two sides is');

  const rows = linesOf(path).flatMap((line) => rowsOf(layRail(line, { frames, reach: SLIVER }), line.closed, options));
  const total = rows.reduce((sum, { places }) => sum + places, 0) * (sides === 'both' ? 2 : 1);
  checkLimit('pathPlaces', total, 'places along a path', 'Raise the spacing, or shorten the path.');

  const columns = Array.from({ length: 8 }, () => new Float64Array(total));
  let filled = 0;
  for (let row = 0, rank = 0; row < rows.length; row++) {
    const { rail, start, step, places, centered } = rows[row];
    for (let place = 0; place < places; place++, rank++) {
      const station = rail.at(step * (place + (centered ? 0.5 : 0)));
      for (const side of { right: [1], left: [-1], both: [1, -1], alternate: [rank % 2 ? -1 : 1] }[sides]) {
        const values = [...placeAt(station, side, options), start + station.distance, side];
        for (const [column, value] of values.entries()) columns[column][filled] = value + 0;
        filled++;
      }
    }
  }
  const [x, y, z, yaw, pitch, roll, distance, side] = columns;
  return withAttributes(createPoints({ x, y, z, ids: idsByPlace(x, z) }), { yaw, pitch, roll, distance, side });
}
