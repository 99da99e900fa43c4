// What an arch needs beyond the straight, level case, where the road winds and climbs or the wall bends.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { beside, type Pose } from '../walls/arc.js';
import type { Leg } from './arches.js';

export interface Crossing {
  /** Where the road crosses, facing along the arch's width. */
  readonly pose: Pose;
  /** What a straight road and wall would need. */
  readonly width: number;
  /** From face to face. */
  readonly depth: number;
  /** The wall's curvature; undefined if the arch cannot slide along the wall, and so widens evenly. */
  readonly bend?: number;
}

/** Metres by which a jamb moves out at a time, and at most. */
const STEP = 0.25;
const FARTHEST = 12;
/** Metres between the road's edge and a jamb's corner, at least. */
const SPARE = 0.08;

/** The legs of a road that lie within some metres along it of one. */
function legsAround(leg: Leg, reach: number): Leg[] {
  const legs = [leg];
  for (const way of ['before', 'after'] as const) {
    for (let next = leg[way], gone = 0; next && gone < reach; next = next[way]) {
      legs.push(next);
      gone += hypot(next.to[0] - next.from[0], next.to[2] - next.from[2]);
    }
  }
  return legs;
}

/** The nearest place on a centre line: how far off it is, and its height. */
function nearestOn(legs: readonly Leg[], { x, z }: Pose): { gap: number; y: number } {
  let best = { gap: Infinity, y: Number.NaN };
  for (const { from, to } of legs) {
    const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
    const share = clamp(((x - from[0]) * dx + (z - from[2]) * dz) / (dx * dx + dz * dz), 0, 1);
    const gap = hypot(from[0] + share * dx - x, from[2] + share * dz - z);
    if (gap < best.gap) best = { gap, y: lerp(from[1], to[1], share) };
  }
  return best;
}

/** The middle and the width of an arch whose jambs are off the road, and the road's greatest height under it, or NaN. */
export function clearRoad(leg: Leg, { pose, width, depth, bend }: Crossing): { at: Vec2; width: number; deck: number } {
  const legs = legsAround(leg, width / 2 + FARTHEST + depth);
  const sag = (along: number): number => ((bend ?? 0) * along * along) / 2;
  const isOnRoad = (along: number): boolean =>
    [-depth / 2, depth / 2]
      .flatMap((face) => [face, face + sag(along)])
      .some((right) => nearestOn(legs, beside(pose, right, along)).gap < leg.width / 2 + SPARE);
  const reaches = [-1, 1].map((side) => {
    let reach = width / 2;
    while (reach < width / 2 + FARTHEST && isOnRoad(side * reach)) reach += STEP;
    return reach;
  });
  const [back, ahead] = bend === undefined ? reaches.map(() => Math.max(...reaches)) : reaches;
  const { x, z } = beside(pose, sag((ahead - back) / 2), (ahead - back) / 2);
  const decks = [-back, 0, ahead].map((along) => nearestOn(legs, beside(pose, sag(along), along)).y);
  return { at: [x, z], width: back + ahead, deck: Math.max(...decks) };
}
