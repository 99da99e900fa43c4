// The places where a house might stand, best first.

import { smoothstep } from '../../math/scalar.js';
import { sinDegrees } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, step, yawAt } from '../../values/flat.js';
import { sprawlOf } from './aim.js';
import type { Village } from './village.js';

export interface Lot {
  /** On the edge of a lane or of the square. */
  readonly at: Vec2;
  /** The yaw that leads away from that. */
  readonly outward: number;
  /** Metres behind the usual line of the fronts. */
  readonly behind: number;
  /** From 0 at the heart to 1 at the outskirts. */
  readonly remoteness: number;
  /** Lower is better. */
  readonly rank: number;
  /** How many houses have failed to fit it. */
  failures: number;
}

/** Metres of rank that a lot loses for a slope of one in one. */
const SLOPE_COST = 110;

export function findLots(village: Village): Lot[] {
  const { draft, heart, house, effort, wanted, radius } = village;
  const spread = Math.min(radius, 1.1 * village.roominess * Math.sqrt(wanted * (house[0] + 4) * (house[1] + 8)));
  const sprawl = sprawlOf(radius);
  const lots: Lot[] = [];
  const offer = (at: Vec2, outward: number, extra: number): void => {
    const middle = step(at, facing(outward), 2 + house[1] / 2);
    if (draft.depths.at(middle) === 0) return;
    const remoteness = smoothstep(0.15, 1 - 0.4 * sprawl, distance(at, heart) / spread);
    const rank =
      distance(at, heart) + SLOPE_COST * draft.survey.slopes.at(middle) + extra * (extra > 0 ? remoteness : 1);
    lots.push({ at, outward, behind: 0, remoteness, rank, failures: 0 });
    if (!effort.tight) return;
    for (const rows of [0.4, 1, 1.6, 2.3])
      lots.push({
        at,
        outward,
        behind: rows * (house[1] + 4),
        remoteness,
        rank: rank + (2 + rows) * radius,
        failures: 0,
      });
  };
  for (const { at, outward } of village.rim) offer(at, outward, -8);
  for (const street of draft.streets.all) {
    const { points, width, kind } = street;
    const dice = village.dice.at(...points[0].map(Math.round));
    // Away from the heart, houses gather in knots along a lane, with open ground between.
    const period = house[0] * dice.roll('period', 3.5, 5) * (1 + 2 * sprawl);
    const phase = dice.roll('phase', 0, 360);
    points.forEach((point, index) => {
      const along = yawAt(points, index);
      for (const side of [1, -1]) {
        const lull = smoothstep(-0.1, 0.7, 0.7 * sprawl + sinDegrees(phase + (360 * index) / period + 35 * side));
        const extra =
          spread *
          (1.1 * village.roominess * lull + (kind === 'lane' ? 0.15 : 0) * (village.form === 'street' ? 3 : 1));
        offer(step(point, facing(along + 90 * side), width / 2), along + 90 * side, extra);
      }
    });
    if (kind === 'road' || village.outlets.has(street) || (village.junctions.get(street)?.length ?? 0) > 1) continue;
    for (const turn of [0, 30, -30, 60, -60]) {
      const outward = yawAt(points, points.length - 1) + turn;
      offer(
        step(points[points.length - 1], facing(outward), width / 2),
        outward,
        (effort.close ? 0 : 0.7 * spread) + Math.abs(turn) / 5,
      );
    }
  }
  return lots.sort((a, b) => a.rank - b.rank);
}
