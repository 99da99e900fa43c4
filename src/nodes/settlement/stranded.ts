// A planner cannot know how high a lane will be banked. A building that its path then cannot reach is left out.

import { distancesAlong } from '../../path/distances.js';
import { findNearest } from '../../path/nearest.js';
import type { Lane, Marker, SettlementPlan } from '../../settlement/plan.js';
import type { Vec2 } from '../../values/box.js';
import { createShapes } from '../../values/features.js';
import { distance } from '../../values/flat.js';
import type { Problem } from '../../values/problem.js';
import { positionsOf } from './outlines.js';
import type { Climb } from './settlement.js';

/** Rise over run. The lattice, and the banks of other paths, make the ground a little steeper than its climb. */
const STEEPEST = 0.85;
/** The least metres over which that is measured. */
const STRETCH = 2;
/** Metres from a centre line within which a tile is its own. */
const ON_LINE = 0.5;

/** The ground spreads any step over a cell. */
export function isWalkable(climb: Climb, cellSize: Vec2): boolean {
  const along = distancesAlong(climb);
  const stretch = Math.max(STRETCH, Math.min(...cellSize));
  return along.every((from, first) =>
    along.every(
      (to, last) =>
        last <= first || Math.abs(climb.y[last] - climb.y[first]) <= STEEPEST * Math.max(to - from, stretch),
    ),
  );
}

function leadsTo({ points }: Lane, { kind, at }: Marker): boolean {
  return kind === 'door' && distance(points[points.length - 1], at) < 1;
}

/** The paths to the doors of some of a plan's placements, but for those that other lanes branch from. */
export function pathsTo({ lanes, markers }: SettlementPlan, buildings: readonly number[]): Lane[] {
  const doors = markers.filter(({ parent }) => buildings.includes(parent ?? -1));
  const isOwn = (lane: Lane): boolean =>
    lane.kind === 'path' &&
    doors.some((door) => leadsTo(lane, door)) &&
    lanes.every(({ parent }) => parent !== lane.id);
  return lanes.filter(isOwn);
}

/** The places in a plan of the road tiles that lie on some of its paths, and on no other lane. */
export function tilesOf({ lanes, placements }: SettlementPlan, paths: readonly Lane[]): number[] {
  const places = positionsOf(placements.map(({ at }) => at));
  const [toPaths, toLanes] = [paths, lanes.filter((lane) => !paths.includes(lane))].map((each) => {
    const lines = createShapes(
      'path',
      each.map(({ points }) => points),
    );
    return findNearest(places, lines, { maxDistance: 1 }).distance;
  });
  return [...placements.keys()].filter(
    (index) => placements[index].role === 'road' && toPaths[index] < ON_LINE && toLanes[index] >= ON_LINE,
  );
}

/** The plan without some paths, their road tiles, and the buildings that they lead to with all that is theirs. */
export function withoutPaths(plan: SettlementPlan, paths: readonly Lane[]): SettlementPlan {
  const doors = plan.markers.filter((marker) => paths.some((path) => leadsTo(path, marker)));
  const stranded = new Set(doors.map(({ parent }) => parent));
  const lanes = plan.lanes.filter((lane) => !paths.includes(lane));
  const tiles = new Set(tilesOf(plan, paths));
  const kept = plan.placements.flatMap(({ parent }, index) =>
    stranded.has(index) || stranded.has(parent ?? -1) || tiles.has(index) ? [] : [index],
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
    lanes,
    placements,
    areas: plan.areas.map(reparented),
    markers: plan.markers.filter((marker) => !doors.includes(marker)).map(reparented),
    warnings:
      doors.length > 0
        ? [shortfall, ...plan.warnings.filter((warning) => warning.code !== 'SHORTFALL' || 'slot' in warning)]
        : plan.warnings,
  };
}
