// Where a way begins or ends.

import { hypot } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { CLIFF, type Rules } from './country.js';
import { placeOn, type RoadLine, type RoadLines, type RoadPlace } from './road-lines.js';
import type { Pose } from './step.js';
import { isAloft } from './stepper.js';
import type { Survey } from './survey.js';

/** The far end of a straight, level approach to a junction, heading away from it. */
export interface Exit extends Pose {
  readonly length: number;
  /** What it costs to use, if another is better. */
  readonly toll?: number;
}

export interface Gate {
  readonly x: number;
  readonly z: number;
  /** If it is a junction: its height, and the ways out of it. */
  readonly junction?: { readonly y: number; readonly exits: readonly Exit[] };
  /** If any of these junctions will do in its place. */
  readonly anyOf?: readonly Gate[];
  /** If being this near is enough. */
  readonly radius?: number;
  /** Where the road goes next. */
  readonly onward?: Vec2;
}

/** What a sharp corner at a road's end costs, in radii, where going straight on is free. */
const CORNER_TOLL = 14;

/** The approach along a heading, as far as the first open ground. There is none if water or an obstacle comes first. */
export function exitFrom(survey: Survey, { x, z, dirX, dirZ }: Pose): Exit | undefined {
  const { gap } = survey.rules;
  for (let length = 0; length <= 2.5 * gap; length++) {
    const [atX, atZ] = [x + length * dirX, z + length * dirZ];
    if (!survey.moveTo(atX, atZ) || survey.read(survey.shore) < 0 || survey.read(survey.room) < 0) return undefined;
    if (length >= 0.75 * gap && survey.read(survey.clear) >= 0.5 && survey.read(survey.slope) <= CLIFF)
      return { x: atX, z: atZ, dirX, dirZ, length };
  }
  return undefined;
}

/** A junction with an earlier road: square to either side of it, or straight on from its end. */
function junctionAt(survey: Survey, place: RoadPlace, outward: number): Gate | undefined {
  if (isAloft(survey, place)) return undefined;
  const { x, y, z, dirX, dirZ } = place;
  const { gap, radius } = survey.rules;
  const exitsTo = (toX: number, toZ: number, toll: number): Exit[] => {
    const exit = exitFrom(survey, { x, z, dirX: toX, dirZ: toZ });
    // A longer one would run along some road.
    return exit && exit.length < place.half + 1.3 * gap ? [{ ...exit, toll }] : [];
  };
  const onward = outward ? exitsTo(outward * dirX, outward * dirZ, 0) : [];
  const toll = onward.length * CORNER_TOLL * radius;
  const exits = [...onward, ...exitsTo(-dirZ, dirX, toll), ...exitsTo(dirZ, -dirX, toll)];
  return exits.length > 0 ? { x, z, junction: { y, exits } } : undefined;
}

function junctionOn(survey: Survey, line: RoadLine, station: number): Gate | undefined {
  return station === line.x.length - 1
    ? junctionAt(survey, placeOn(line, station - 1, 1), 1)
    : junctionAt(survey, placeOn(line, station, 0), station === 0 ? -1 : 0);
}

/** The places to join or leave an earlier road within a survey: its ends, and one about every stride. */
export function junctionsOn(survey: Survey, line: RoadLine): Gate[] {
  const { gap, stride } = survey.rules;
  const last = line.x.length - 1;
  const apart = (a: number, b: number): number => hypot(line.x[a] - line.x[b], line.z[a] - line.z[b]);
  const stations = [0];
  for (let station = 1; station < last; station++) {
    const isInner = Math.min(apart(station, 0), apart(station, last)) > gap;
    if (isInner && apart(station, stations[stations.length - 1]) >= stride) stations.push(station);
  }
  return [...stations, last].flatMap((station) => junctionOn(survey, line, station) ?? []);
}

/** The earlier road that a place lies on, or too near for a road of its own. */
export function roadBeside(roads: RoadLines, rules: Rules, [x, z]: Vec2): RoadPlace | undefined {
  return roads.nearest(x, z, rules.gap - rules.width / 2 + 1);
}

/** The gate for a waypoint. On or beside an earlier road, that is the nearest place where the two can join. */
export function gateAt(survey: Survey, [x, z]: Vec2): Gate {
  const { width } = survey.rules;
  const near = roadBeside(survey.roads, survey.rules, [x, z]);
  if (!near) return { x, z };
  const { line } = near;
  const last = line.x.length - 1;
  const distance = (station: number): number => hypot(line.x[station] - x, line.z[station] - z);
  const end = [0, last].find((station) => hypot(line.x[station] - near.x, line.z[station] - near.z) < width);
  let gate = end === undefined ? junctionAt(survey, near, 0) : junctionOn(survey, line, end);
  if (gate) return gate;
  const stations = Array.from(line.x.keys()).sort((a, b) => distance(a) - distance(b) || a - b);
  for (let index = 0; !gate && index < stations.length; index++) gate = junctionOn(survey, line, stations[index]);
  return gate ?? { x, z };
}
