// The way into a farm or a cemetery, which all its other ways leave.

import { sinDegrees } from '../../math/trigonometry.js';
import { sidesOf } from '../../mesh/rings.js';
import type { Vec2 } from '../../values/box.js';
import {
  boxAround,
  crossing,
  distance,
  distanceToSide,
  facing,
  lineLength,
  middleOf,
  partWay,
  step,
  toWorld,
  yawAt,
  yawTowards,
} from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { routeLane } from '../route-lane.js';
import type { Street } from '../streets.js';
import { type Frame, toLocal } from './plot.js';

/** It starts at the frame's origin, and runs along its +Z as nearly as the ground allows. */
export interface Spine extends Frame {
  /** Absent if the ground bears none. */
  readonly street?: Street;
}

export interface SpineWish {
  readonly width: number;
  /** How far it runs from the middle, as a share of the plot's width. */
  readonly offset: number;
  /** The share of the way across at which it ends. At 1 it leaves by a second gate. */
  readonly reach: number;
  /** How far it bows on level ground, as a share of its length. */
  readonly bow: number;
}

/** The sine of the least angle between a gate's lane and the boundary. */
const SQUARE = 0.9;
const RAY = 5000;
/** A road counts as passing through once this many of its points lie well within the boundary. */
const POINTS_WITHIN = 4;

/** Where a ray meets the boundary, nearest first. */
export function boundaryAhead({ boundary }: Draft, from: Vec2, yaw: number): Vec2[] {
  const to = step(from, facing(yaw), RAY);
  const shares = sidesOf(boundary).flatMap(([a, b]) => crossing(from, to, a, b) ?? []);
  return [...new Set(shares)].sort((a, b) => a - b).map((share) => partWay(from, to, share));
}

/** Whether a way that runs in `yaw` meets the boundary at a place nearly square on, as a gate needs. */
function meetsSquarely({ boundary }: Draft, at: Vec2, yaw: number): boolean {
  const [side] = sidesOf(boundary).sort((a, b) => distanceToSide(at, ...a) - distanceToSide(at, ...b));
  return Math.abs(sinDegrees(yawTowards(...side) - yaw)) > SQUARE;
}

/** A lane that would reach the boundary at a slant, or only nearly, stops well short of it instead, on dry ground. */
export function endedWell(draft: Draft, points: Vec2[], width: number): Vec2[] {
  const last = points.length - 1;
  const toBoundary = Math.min(...sidesOf(draft.boundary).map((side) => distanceToSide(points[last], ...side)));
  const isAtGate = toBoundary < 0.1 && meetsSquarely(draft, points[last], yawAt(points, last));
  if (isAtGate || toBoundary > width / 2 + 2) return points;
  return points.slice(
    0,
    Math.max(
      1,
      points.findLastIndex((at) => draft.depths.at(at) > width + 2 && draft.survey.toWater.at(at) > width / 2 + 2),
    ) + 1,
  );
}

function roadThrough({ roads, depths }: Draft): Spine | undefined {
  const [longest] = roads
    .map((street) => ({ street, within: street.points.filter((point) => depths.at(point) > street.width) }))
    .sort((a, b) => b.within.length - a.within.length);
  if (!longest || longest.within.length < POINTS_WITHIN) return undefined;
  const { street, within } = longest;
  return { street, at: within[0], yaw: yawTowards(within[0], within[within.length - 1]) };
}

function distanceToRoads({ options }: Draft, place: Vec2): number {
  let least = RAY;
  for (const { points } of options.site?.roads ?? []) {
    for (let at = 0; at < points.length; at += 3)
      least = Math.min(least, distance(place, [points[at], points[at + 2]]));
  }
  return least;
}

/** Lines across the plot, best first: along it before across it, and from the end that is nearer to a road. */
function chordsOf(draft: Draft, along: number, offset: number): { yaw: number; from: Vec2; across: Vec2 }[] {
  const at = middleOf(draft.boundary);
  const first = draft.dice('spine').roll('end') < 0.5 ? 0 : 180;
  return [offset, offset + 0.2, offset - 0.2, -offset + 0.33, -offset - 0.33].flatMap((share) =>
    [0, 90].flatMap((quarter) =>
      [first, first + 180]
        .flatMap((turn) => {
          const yaw = along + quarter + turn;
          const box = boxAround(toLocal(draft.boundary, { at, yaw }));
          const [outside] = toWorld([[(box[0] + box[2]) / 2 + share * (box[2] - box[0]), box[1] - 1]], at, yaw);
          const [from, across] = boundaryAhead(draft, outside, yaw);
          return across ? [{ yaw, from, across }] : [];
        })
        .sort((a, b) => distanceToRoads(draft, a.from) - distanceToRoads(draft, b.from)),
    ),
  );
}

/** Takes a road that passes through, or else lays a main lane from a gate, where it gets farthest. */
export function laySpine(draft: Draft, along: number, { width, offset, reach, bow }: SpineWish): Spine {
  const road = roadThrough(draft);
  if (road) return road;
  let best: (Frame & { points: Vec2[]; length: number }) | undefined;
  const chords = chordsOf(draft, along, offset);
  const square = chords.filter(({ from, yaw }) => meetsSquarely(draft, from, yaw));
  for (const { yaw, from, across } of square.length > 0 ? square : chords) {
    if (draft.survey.toBuilt.at(from) < 1 || draft.streets.distanceTo(from) < 2 * width) continue;
    const to = partWay(from, across, reach);
    const wanted = distance(from, to);
    const points = routeLane(draft, { from, yaw, to, width, bend: [bow, 0], atLeast: 0.3 * wanted });
    if (!points) continue;
    const length = distance(from, points[points.length - 1]);
    // A lane that winds far spoils more ground than it serves.
    const worth = 2 * length - lineLength(points);
    if (!best || worth > best.length) best = { at: from, yaw, points, length: worth };
    if (worth > 0.8 * wanted) break;
  }
  if (!best) {
    const message = `no way into the ${draft.type} could be laid: the ground at its boundary is too steep, wet or built on.`;
    draft.warnings.push({ code: 'NO_ACCESS', message });
    return { at: middleOf(draft.boundary), yaw: along };
  }
  const street = { id: 'main', kind: 'main', points: endedWell(draft, best.points, width), width } as const;
  draft.addLane(street);
  return { at: best.at, yaw: best.yaw, street };
}

/** The points of a spine from which another way may leave, each with the metres that it lies along the frame. */
export function junctionsOf(draft: Draft, spine: Spine): { at: Vec2; z: number }[] {
  const { points = [], width = 0 } = spine.street ?? {};
  const local = toLocal(points, spine);
  return points
    .map((at, index) => ({ at, z: local[index][1] }))
    .filter(({ at }) => draft.depths.at(at) > 3 && draft.survey.toWater.at(at) > width + 3);
}

/** The junction nearest to so many metres along the frame, if one is within `slack` of that. */
export function junctionNear<Junction extends { z: number }>(
  junctions: readonly Junction[],
  z: number,
  slack: number,
): Junction | undefined {
  const near = junctions.filter((junction) => Math.abs(junction.z - z) <= slack);
  return near.sort((a, b) => Math.abs(a.z - z) - Math.abs(b.z - z))[0];
}
