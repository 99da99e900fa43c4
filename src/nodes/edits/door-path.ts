// The way from a lane to the door of a building that an author has put down.

import type { RoadLine } from '../../roads/plan/road-lines.js';
import { comeWithin } from '../../settlement/claims.js';
import type { Marker } from '../../settlement/plan.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, type Line, lineLength, middleOf, roundCorners, step, subdivide } from '../../values/flat.js';

/** The most metres from a door to the lane that its path leaves. */
export const PATH_REACH = 32;
/** Metres that a path keeps from its own walls, and that it stands off their corners. */
const [GAP, STAND_OFF] = [0.7, 2.2];
const MOST_TRIES = 120;

export interface PathSite {
  readonly lanes: readonly RoadLine[];
  /** The four corners of the building, eaves too. */
  readonly walls: Line;
  /** Whether a path along these points keeps off all else, and can be walked. */
  allows(points: Line): boolean;
}

/** The ways to a porch: straight, or round one or two corners of the building. Each starts farthest from it. */
function approachesTo(porch: Vec2, walls: Line): Line[] {
  const middle = middleOf(walls);
  const corners = walls.map((corner) =>
    step(corner, [corner[0] - middle[0], corner[1] - middle[1]], STAND_OFF / distance(corner, middle)),
  );
  const rounds = corners.flatMap((corner, at) => [
    [corner],
    ...[1, 3].map((turn) => [corners[(at + turn) % 4], corner]),
  ]);
  return [[], ...rounds].map((round) => [...round, porch]);
}

function keepsOff(way: Line, walls: Line): boolean {
  return way.every((point, at) => at === 0 || !comeWithin([way[at - 1], point], walls, GAP));
}

/** The shortest that is allowed, from the lane's centre line; undefined if there is none. */
export function doorPath(door: Pick<Marker, 'at' | 'yaw'>, { lanes, walls, allows }: PathSite): Line | undefined {
  const out = facing(door.yaw);
  const eaves = Math.max(...walls.map(([x, z]) => (x - door.at[0]) * out[0] + (z - door.at[1]) * out[1]));
  const porch = step(door.at, out, eaves + 2 * GAP);
  const approaches = approachesTo(porch, walls).filter((approach) => keepsOff(approach, walls));
  return lanes
    .flatMap(({ x, z }) => Array.from(x, (_, at): Vec2 => [x[at], z[at]]))
    .filter((start) => distance(start, door.at) < PATH_REACH)
    .flatMap((start) => approaches.map((approach) => [start, ...approach]))
    .filter((way) => keepsOff(way.slice(0, 2), walls))
    .map((way) => ({ way, length: lineLength(way) }))
    .filter(({ length }) => length < PATH_REACH)
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_TRIES)
    .map(({ way }) => roundCorners(subdivide([...way, door.at], 3), 1))
    .find(allows);
}
