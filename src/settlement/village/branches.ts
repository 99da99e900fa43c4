// Side lanes, grown outward from the heart until there is frontage enough for the houses.

import { clamp } from '../../math/scalar.js';
import { MinHeap } from '../../path/min-heap.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, type Line, step, yawAt } from '../../values/flat.js';
import type { Lane } from '../plan.js';
import { type Route, routeLane } from '../route-lane.js';
import { STREET_REACH, type Station, type Street } from '../streets.js';
import { rowLength } from './aim.js';
import { gateToward, walkableYaw } from './main-street.js';
import { openLane, pointOf, type Village } from './village.js';

/** Metres that a junction keeps from water and from the boundary. */
const JUNCTION_ROOM = 9;
/** Two lanes are level with each other until they part, which on a steeper hillside takes metres of fill. */
const STEEPEST_JUNCTION = 0.42;
const BRIDGES_APART = 60;
/** The chance that a lane which nears another joins it. */
const LOOPS = { street: 0.5, green: 0.4, crossroads: 0.35, fork: 0.4, ring: 0.9 };

function isJunctionFree({ draft, junctions }: Village, at: Vec2): boolean {
  if (draft.survey.toWater.at(at) < JUNCTION_ROOM || draft.depths.at(at) < JUNCTION_ROOM) return false;
  if (draft.survey.slopes.at(at) > STEEPEST_JUNCTION) return false;
  // Two junctions are one crossroads, or lie well apart.
  for (const stations of junctions.values())
    if (stations.some((station) => pointOf(station) !== at && distance(pointOf(station), at) < 14)) return false;
  return true;
}

/** Whether a line crosses water within an easy walk of another bridge. */
function doublesBridge({ draft, effort }: Village, line: Line): boolean {
  const isWet = (at: Vec2): boolean => draft.survey.toWater.at(at) < 1;
  const wet = line.filter(isWet);
  if (wet.length === 0 || effort.tight) return false;
  const bridges = draft.streets.all.flatMap(({ points }) => points.filter(isWet));
  return wet.some((at) => bridges.some((other) => distance(at, other) < BRIDGES_APART));
}

/** Walks the way that a lane would take, until it meets a street or the boundary, or has gone far enough. */
function scout(
  village: Village,
  from: Vec2,
  yaw: number,
  length: number,
): { at: Vec2; yaw: number; meets?: 'street' | 'edge' } {
  const { draft, apart, house, effort, dice } = village;
  const curl = dice.at(Math.round(from[0]), Math.round(from[1])).roll('curl', -50, 50) / Math.max(length, 60);
  let [at, heading] = [from, yaw];
  for (let walked = 4; walked <= length; walked += 4) {
    if (walked > apart) heading = walkableYaw(village, at, heading + 4 * curl, effort.tight ? 0.2 : 0.12);
    const next = step(at, facing(heading), 4);
    if (draft.depths.at(next) < Math.min(house[1] + 3, walked)) return { at, yaw: heading, meets: 'edge' };
    if (draft.streets.distanceTo(next) < Math.min(0.85 * apart, 0.55 * walked))
      return { at, yaw: heading, meets: 'street' };
    at = next;
  }
  return { at, yaw: heading };
}

/** A lane from a station. It joins a street that it meets, or, if it is an `outlet`, goes on to a gate. */
export function layBranch(
  village: Village,
  from: Station,
  yaw: number,
  length: number,
  outlet: boolean,
): Lane | undefined {
  const { draft, apart, house, effort, laneWidth } = village;
  const start = pointOf(from);
  const dice = village.dice.at(Math.round(start[0]), Math.round(start[1]), Math.round(yaw));
  const end = scout(village, start, yaw, length);
  const least = Math.max(0.75 * apart, 12);
  if (distance(start, end.at) < (end.meets === 'street' ? 0.6 : 1) * least) return undefined;
  const bend = [dice.roll('bow', -0.12, 0.12), dice.roll('swing', -0.05, 0.05)] as const;
  const route = { from: start, yaw, bend, width: laneWidth, apart: 0.75 * apart, inset: house[1], steep: effort.tight };
  const met = end.meets === 'street' && draft.streets.nearest(step(end.at, facing(end.yaw), 0.5 * apart));
  const lay = (plan: Omit<Route, keyof typeof route>): Line | undefined => {
    const line = routeLane(draft, { ...route, ...plan });
    return line && !doublesBridge(village, line) ? line : undefined;
  };
  if (met && dice.roll('loop') < LOOPS[village.form] + village.radius / 400) {
    const to = [0, 3, -3, 6, -6]
      .map((shift) => ({ street: met.street, index: met.index + shift }))
      .find((station) => pointOf(station) && isJunctionFree(village, pointOf(station)));
    const line = to && distance(pointOf(to), start) > apart && lay({ to: pointOf(to) });
    if (line) return openLane(village, 'lane', line, from, to);
  }
  const gate = outlet && end.meets === 'edge' && gateToward(village, end.at, end.yaw);
  const toGate = gate && lay({ to: gate });
  const line = toGate || (distance(start, end.at) >= least && lay({ to: end.at, atLeast: least }));
  if (!line) return undefined;
  const lane = openLane(village, 'lane', line, from);
  if (toGate) village.outlets.add(lane);
  return lane;
}

/** Metres of a street beside which houses might stand. */
function frontageOf({ draft, house }: Village, { points }: Street): number {
  const { survey, depths } = draft;
  const open = (at: Vec2): boolean =>
    depths.at(at) > house[1] && survey.toWater.at(at) > 8 && survey.slopes.at(at) < 0.5;
  return 2 * points.filter(open).length;
}

export function growLanes(village: Village): void {
  const { draft, heart, apart, radius, effort, wanted, house, form } = village;
  const needed = effort.lanes * village.roominess * rowLength(wanted, house);
  const buds: { station: Station; side: number }[] = [];
  const order = new MinHeap();
  const mostOutlets = village.dice.roll('outlets', 0, 1.7) + radius / 150;
  let frontage = 0;
  const sprout = (street: Street): void => {
    frontage += frontageOf(village, street);
    for (let index = 2; index < street.points.length; index += 2) {
      const at = street.points[index];
      for (const side of [1, -1]) {
        const wait = village.dice
          .at(Math.round(at[0]), Math.round(at[1]), side)
          .roll('wait', 0, 1.5 * apart + 0.5 * radius);
        // Side lanes of side lanes come later, which leaves a village its long, old lanes.
        const rank = distance(at, heart) + wait + (street.kind === 'lane' && form === 'street' ? 0.5 * radius : 0);
        order.push(buds.push({ station: { street, index }, side }) - 1, rank);
      }
    }
  };
  draft.streets.all.forEach(sprout);
  for (let grown = 0; order.size > 0 && frontage < needed; ) {
    const { station, side } = buds[order.pop()];
    const at = pointOf(station);
    const dice = village.dice.at(Math.round(at[0]), Math.round(at[1]), side);
    const square = yawAt(station.street.points, station.index) + 90 * side;
    const probe = Math.min(apart, STREET_REACH);
    const ahead = step(at, facing(square), 0.75 * probe);
    if (draft.streets.distanceTo(ahead) < 0.7 * probe || !draft.claims.isClear([at, ahead], { open: 1 })) continue;
    if (!isJunctionFree(village, at)) continue;
    const wish = walkableYaw(village, at, square + dice.roll('skew', -20, 20), effort.tight ? 0.22 : 0.16);
    const most = effort.tight ? 50 : 38;
    const yaw = clamp(wish, square - most, square + most);
    // The first few run far out, as spokes.
    const spoke = grown < radius / 90;
    const length = spoke ? radius * dice.roll('length', 0.7, 1.4) : apart * dice.roll('length', 1.8, 5.5);
    const lane = layBranch(village, station, yaw, length, village.outlets.size < mostOutlets);
    if (!lane) continue;
    grown++;
    sprout(lane);
  }
}
