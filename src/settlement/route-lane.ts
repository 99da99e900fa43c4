// A search over positions and headings, after Dolgov et al., "Practical search techniques in path planning for
// autonomous driving": every step is a gentle arc, so what it finds needs little smoothing.

import { clamp, hypot } from '../math/scalar.js';
import { sinDegrees } from '../math/trigonometry.js';
import { MinHeap } from '../path/min-heap.js';
import type { Vec2 } from '../values/box.js';
import { distance, facing, type Line, partWay, roundCorners, step, yawTowards } from '../values/flat.js';
import type { Draft } from './draft.js';

/** Rise over run that a lane can keep with shallow cuts and fills. */
const LANE_GRADE = 0.15;
/** That of a lane up a hill that allows no gentler one. */
export const STEEP_GRADE = 0.24;
/** The steepest of any metre of a lane on locked ground. */
const DRAPED_GRADE = 0.55;
const DEEPEST_CUT = 1.3;
/** The fill that a bridge's approach may have over a river's bank. */
const HIGHEST_APPROACH = 3.5;
const LONGEST_BRIDGE = 44;
const STRIDE = 4;
const HEADINGS = 36;
const TURNS = [0, 1, -1, 3, -3];
/** The sine of the sharpest angle at which a lane leaves or meets another, or the boundary. */
const SPLAY = 0.72;
const STEEP_SPLAY = 0.6;
/** How much more than the true least cost the search assumes, which makes it head for the goal. */
const HASTE = 1.7;

export interface Route {
  readonly from: Vec2;
  /** The yaw in which it sets out. Default: towards `to`. */
  readonly yaw?: number;
  readonly to: Vec2;
  readonly width: number;
  /** Metres from its centre line to those of other streets, but near an end that lies on one. Default 12. */
  readonly apart?: number;
  /** Metres from its centre line to the boundary, but near an end that lies on that. Default: its width. */
  readonly inset?: number;
  /** On level ground: how far it bows to one side, and how far it swings to both, as shares of its length. */
  readonly bend?: Vec2;
  /** If it cannot reach `to`, it may stop as near as it gets, provided that it is then this many metres long. */
  readonly atLeast?: number;
  /** Whether it may climb at `STEEP_GRADE`. */
  readonly steep?: boolean;
}

interface Stop {
  readonly at: Vec2;
  readonly heading: number;
  /** Of the lane's surface. */
  readonly height: number;
  readonly walked: number;
  readonly cost: number;
  readonly before?: Stop;
}

/** Metres to the far side of the water ahead, if it can be bridged squarely. */
function spanAhead({ survey }: Draft, from: Vec2, way: Vec2, bank: number): number | undefined {
  const squareness = (at: Vec2): number => {
    const [x, z] = survey.toWater.gradient(at, 2);
    return (x * way[0] + z * way[1]) / (hypot(x, z) || 1);
  };
  if (squareness(from) > -0.88) return undefined;
  let crossed = false;
  for (let span = 1; span <= LONGEST_BRIDGE; span++) {
    const at = step(from, way, span);
    const toWater = survey.toWater.at(at);
    crossed ||= toWater < 1;
    if (survey.toBuilt.at(at) < bank) return undefined;
    if (crossed && toWater > bank + 2) return squareness(at) > 0.75 ? span : undefined;
  }
  return undefined;
}

/** Whether the ground along a stride is anywhere too steep for a lane that lies on it. */
function isRough({ survey }: Draft, from: Vec2, to: Vec2): boolean {
  const heights = [0, 0.25, 0.5, 0.75, 1].map((share) => survey.heights.at(partWay(from, to, share)));
  return heights.some((height, at) => at > 0 && Math.abs(height - heights[at - 1]) > (DRAPED_GRADE * STRIDE) / 4);
}

/** Metres by which a place misses the curve that the lane would take on level ground. */
function strayFrom({ from, to, bend = [0, 0] }: Route): (at: Vec2) => number {
  const length = distance(from, to);
  const [x, z] = facing(yawTowards(from, to));
  const offsets = Array.from(
    { length: 65 },
    (_, part) => length * (bend[0] * sinDegrees((180 * part) / 64) + bend[1] * sinDegrees((360 * part) / 64)),
  );
  return (at) => {
    const along = clamp(((at[0] - from[0]) * x + (at[1] - from[1]) * z) / length, 0, 1);
    return Math.abs((at[0] - from[0]) * z - (at[1] - from[1]) * x - offsets[Math.round(64 * along)]);
  };
}

function search(draft: Draft, route: Route): Line | undefined {
  const { survey, streets, depths, claims } = draft;
  const { from, to, width, apart = 12, inset = width, yaw = yawTowards(from, to) } = route;
  const ways = Array.from({ length: HEADINGS }, (_, heading) => facing(yaw + (360 * heading) / HEADINGS));
  const stray = strayFrom(route);
  const [limit, splay] = route.steep ? [STEEP_GRADE, STEEP_SPLAY] : [LANE_GRADE, SPLAY];
  const bank = width / 2 + 2;
  const gaps = { building: bank + 1, open: width / 2 + 0.5, prop: bank };
  const [streetAtStart, streetAtEnd] = [streets.distanceTo(from), streets.distanceTo(to)];
  const [depthAtStart, depthAtEnd] = [depths.at(from), depths.at(to)];

  const hasRoom = (at: Vec2, walked: number): boolean => {
    const out = splay * walked - 1;
    const back = splay * distance(at, to) - 1;
    return (
      depths.at(at) >= Math.min(inset, depthAtStart + out - 1, depthAtEnd + back - 1) &&
      survey.toBuilt.at(at) >= Math.min(bank, out, back) &&
      streets.distanceTo(at) >= Math.min(apart, streetAtStart + out, streetAtEnd + back) &&
      claims.isClear([at], gaps)
    );
  };
  const advance = (stop: Stop, turn: number): Stop | undefined => {
    const heading = (stop.heading + turn + HEADINGS) % HEADINGS;
    const wet = survey.toWater.at(step(stop.at, ways[heading], STRIDE)) < bank;
    const length = wet ? (Math.abs(turn) < 2 ? spanAhead(draft, stop.at, ways[heading], bank) : undefined) : STRIDE;
    // Nobody builds a bridge in a junction.
    if (length === undefined || (wet && stop.walked < STRIDE)) return undefined;
    const at = step(stop.at, ways[heading], length);
    const ground = survey.heights.at(at);
    const height = clamp(ground, stop.height - limit * length, stop.height + limit * length);
    const fill = survey.toWater.at(at) < bank + 4 ? HIGHEST_APPROACH : DEEPEST_CUT;
    if (ground - height > DEEPEST_CUT || height - ground > fill) return undefined;
    if (draft.options.site?.locked && !wet && isRough(draft, stop.at, at)) return undefined;
    for (let part = length; part > 0; part -= STRIDE)
      if (!hasRoom(step(stop.at, ways[heading], part), stop.walked + part)) return undefined;
    const grade = (height - stop.height) / length / LANE_GRADE;
    const slope = survey.slopes.at(at);
    const toil = 0.5 * grade * grade + Math.abs(ground - height) + slope * slope + Math.min(stray(at) / 3, 0.9);
    const cost = stop.cost + length * (1 + toil) + 0.3 * turn * turn + (wet ? 8 + 1.5 * length : 0);
    return { at, heading, height, walked: stop.walked + length, cost, before: stop };
  };
  const arrives = ({ at, heading, height }: Stop): boolean => {
    const left = distance(at, to);
    const ahead = (to[0] - at[0]) * ways[heading][0] + (to[1] - at[1]) * ways[heading][1];
    if (left > 2 * STRIDE || ahead < 0.85 * left || survey.toWater.at(partWay(at, to, 0.5)) < bank - 1) return false;
    if (streetAtEnd > 1 && survey.toWater.at(to) < bank) return false;
    return Math.abs(survey.heights.at(to) - height) <= limit * left + 0.3;
  };

  const stops: Stop[] = [{ at: from, heading: 0, height: survey.heights.at(from), walked: 0, cost: 0 }];
  const open = new MinHeap();
  const seen = new Set<number>();
  let best = stops[0];
  open.push(0, 0);
  // Steps that it tries without getting nearer. A lane that may stop short gives up sooner.
  const persistence = route.atLeast === undefined ? 400 : 120;
  for (let patience = persistence; open.size > 0 && patience > 0; ) {
    const stop = stops[open.pop()];
    const column = Math.round((stop.at[0] - from[0]) / 3) & 0x7ff;
    const row = Math.round((stop.at[1] - from[1]) / 3) & 0x7ff;
    const key = (column << 16) | (row << 5) | (stop.heading >> 1);
    if (seen.has(key)) continue;
    seen.add(key);
    if (arrives(stop)) return [...lineTo(distance(stop.at, to) < 3 ? (stop.before ?? stop) : stop), to];
    patience--;
    if (distance(stop.at, to) < distance(best.at, to) - 1) [best, patience] = [stop, persistence];
    for (const turn of stop.before || route.yaw === undefined ? TURNS : [0]) {
      const next = advance(stop, turn);
      if (next) open.push(stops.push(next) - 1, next.cost + HASTE * distance(next.at, to));
    }
  }
  return best.before && best.walked >= (route.atLeast ?? Infinity) ? lineTo(best) : undefined;
}

function lineTo(last: Stop): Vec2[] {
  const line = [last.at];
  for (let stop = last; stop.before; stop = stop.before) {
    // More points along a bridge keep it straight when the line is smoothed.
    const parts = Math.round((stop.walked - stop.before.walked) / STRIDE);
    for (let part = 1; part < parts; part++) line.push(partWay(stop.at, stop.before.at, part / parts));
    line.push(stop.before.at);
  }
  return line.reverse();
}

/** Whether a line of even steps comes back within `apart` of itself. */
export function passesItself(line: Line, apart: number): boolean {
  const lap = Math.ceil((2 * apart) / distance(line[0], line[1]));
  return line.some((a, first) => line.some((b, second) => second > first + lap && distance(a, b) < apart));
}

/**
 * The centre line of a lane that bends with the ground, can keep `LANE_GRADE`, bridges water squarely, and keeps off
 * what is built and claimed; undefined if there is none. It adds nothing to the draft.
 */
export function routeLane(draft: Draft, route: Route): Vec2[] | undefined {
  const bank = route.width / 2 + 1;
  if (distance(route.from, route.to) < 1 || draft.survey.toWater.at(route.from) < bank) return undefined;
  let line = search(draft, route);
  if (!line || passesItself(line, 2 * route.width + 2)) return undefined;
  for (let pass = 0; pass < 2; pass++) {
    const rough: Line = line;
    line = rough.map((point, at) =>
      at < 2 || at > rough.length - 3 ? point : partWay(point, partWay(rough[at - 1], rough[at + 1], 0.5), 0.5),
    );
  }
  return roundCorners(line, 2);
}
