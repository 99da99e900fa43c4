// A planner cannot know how high a lane will be banked. A building that its path then cannot reach is left out.

import { distancesAlong } from '../../path/distances.js';
import { findNearest } from '../../path/nearest.js';
import { distance } from '../../settlement/flat.js';
import type { Lane, SettlementPlan } from '../../settlement/plan.js';
import { createShapes } from '../../values/features.js';
import type { Problem } from '../../values/problem.js';
import { positionsOf } from './outlines.js';
import type { Climb } from './settlement.js';

/** Rise over run. The lattice, and the banks of other paths, make the ground a little steeper than its climb. */
const STEEPEST = 0.8;

export function isWalkable(climb: Climb): boolean {
  const along = distancesAlong(climb);
  return climb.y.every((y, at) => at === 0 || Math.abs(y - climb.y[at - 1]) <= STEEPEST * (along[at] - along[at - 1]));
}

/** The plan without some paths, their road tiles, and the buildings that they lead to with all that is theirs. */
export function withoutPaths(plan: SettlementPlan, paths: readonly Lane[]): SettlementPlan {
  const ends = paths.map(({ points }) => points[points.length - 1]);
  const doors = plan.markers.filter(({ kind, at }) => kind === 'door' && ends.some((end) => distance(end, at) < 1));
  const stranded = new Set(doors.map(({ parent }) => parent));
  const lines = createShapes(
    'path',
    paths.map(({ points }) => points),
  );
  const toPaths = findNearest(positionsOf(plan.placements.map(({ at }) => at)), lines, { maxDistance: 1 }).distance;
  const kept = plan.placements.flatMap(({ role, parent }, index) =>
    stranded.has(index) || stranded.has(parent ?? -1) || (role === 'road' && toPaths[index] < 0.3) ? [] : [index],
  );
  const moved = new Map(kept.map((index, at) => [index, at]));
  const reparented = <Item extends { readonly parent?: number }>(item: Item): Item =>
    item.parent === undefined ? item : { ...item, parent: moved.get(item.parent) };
  const placements = kept.map((index) => reparented(plan.placements[index]));
  const placed = placements.filter(({ role }) => role === 'building').length;
  const message = `${placed} of ${plan.wanted} buildings fit: ${doors.length} more lay too far above or below a lane for a path. Move it to gentler ground.`;
  const shortfall: Problem = { code: 'SHORTFALL', message, wanted: plan.wanted, placed };
  return {
    ...plan,
    lanes: plan.lanes.filter((lane) => !paths.includes(lane)),
    placements,
    markers: plan.markers.filter((marker) => !doors.includes(marker)).map(reparented),
    warnings:
      doors.length > 0
        ? [shortfall, ...plan.warnings.filter((warning) => warning.code !== 'SHORTFALL' || 'slot' in warning)]
        : plan.warnings,
  };
}
