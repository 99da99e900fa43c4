// What a building shows to the others before any brick is planned: its parts, its bodies and its openings.

import { hashString } from '../math/hash.js';
import { hypot } from '../math/scalar.js';
import { type Box, boxesTouch, padBox } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import type { HeightAt } from './building.js';
import type { CheckedHouse } from './check-house.js';
import type { CheckedOpening } from './check-opening.js';
import type { CheckedWall } from './check-wall.js';
import { STEPS_REACH } from './houses/steps.js';
import { surveyHouse } from './houses/survey-house.js';
import { OFF_LINE } from './houses/windows.js';
import { archesIn, type Leg, mergeArches } from './openings/arches.js';
import { type Placed, placeOpening } from './openings/place.js';
import { type Near, planHouse, planSpan } from './parts.js';
import { type Body, wallBody } from './walls/junctions.js';
import type { Span } from './walls/span.js';
import { surveyWall, type WallSurvey } from './walls/survey-wall.js';

/** One part, yet to be planned. */
export interface Unit {
  readonly id: string;
  /** All that it reads of the ground and of its neighbours, but for the frames of its openings. */
  readonly bounds: Box;
  readonly body: Body;
  plan(near: Near): MasonryPart;
}

export interface Survey {
  readonly checked: CheckedWall | CheckedHouse;
  readonly units: readonly Unit[];
  /** By their descriptions as text. */
  readonly openings: ReadonlyMap<string, Placed>;
  readonly wall?: WallSurvey;
}

export interface Setting {
  readonly ground: HeightAt;
  legsIn(box: Box): Leg[];
  /** Where the ground, or the roads, have changed since the earlier survey. */
  readonly newGround?: Box;
  readonly newRoads?: Box;
}

const unitsOf = /* @__PURE__ */ new WeakMap<Span, Unit>();
const archesOf = /* @__PURE__ */ new WeakMap<Span, CheckedOpening[]>();

function nameOf(building: string, description: string): string {
  return `${building}/o${[1, 2].map((salt) => (hashString(salt, description) >>> 1).toString(36)).join('')}`;
}

function unitOf(building: string, span: Span): Unit {
  let unit = unitsOf.get(span);
  if (!unit) {
    unit = {
      id: span.id,
      bounds: span.bounds,
      body: wallBody(building, span),
      plan: (near) => planSpan(building, span, near),
    };
    unitsOf.set(span, unit);
  }
  return unit;
}

function touches(bounds: Box, changed: Box | undefined): boolean {
  return changed !== undefined && boxesTouch(bounds, changed);
}

export function surveyOfWall(id: string, checked: CheckedWall, setting: Setting, earlier?: Survey): Survey {
  const { ground, newGround, newRoads } = setting;
  // A top that runs straight hangs on the ground at both ends of its segment, which `every` covers.
  const wall = surveyWall(id, checked, ground, earlier?.wall, ({ bounds }) => !touches(bounds, newGround));
  const spans = wall.segments.flat();
  const arches = spans.flatMap((span) => {
    const known = touches(span.bounds, newRoads) ? undefined : archesOf.get(span);
    const found = known ?? archesIn(span, setting.legsIn(span.bounds), ground);
    if (!known) archesOf.set(span, found);
    return found;
  });
  const wanted = [...checked.openings, ...mergeArches(arches, checked.openings)];
  const before = wanted.length > 0 ? (earlier?.wall?.segments.flat() ?? []) : [];
  const [old, current] = [new Set(before), new Set(wanted.length > 0 ? spans : [])];
  const changed = [...before.filter((span) => !current.has(span)), ...[...current].filter((span) => !old.has(span))];

  const openings = new Map<string, Placed>();
  for (const opening of wanted) {
    const description = JSON.stringify(opening);
    const known = earlier?.wall && earlier.openings.get(description);
    // Only a span that is nearer than its own, or beside it, can move it.
    const [x, z] = opening.at;
    const watched =
      known &&
      padBox([x, z, x, z], hypot(known.pose.x - x, known.pose.z - z) + 2 * (known.bounds[2] - known.bounds[0]));
    const stale =
      !watched ||
      !current.has(known.span) ||
      touches(watched, newGround) ||
      changed.some(({ bounds }) => boxesTouch(bounds, watched));
    openings.set(description, stale ? placeOpening(nameOf(id, description), opening, spans, ground) : known);
  }
  return { checked, wall, openings, units: spans.map((span) => unitOf(id, span)) };
}

export function surveyOfHouse(id: string, checked: CheckedHouse, { ground }: Setting): Survey {
  const survey = surveyHouse(id, checked, ground);
  const { plot, spans, floor, body } = survey;
  const storey = checked.storeyCourses * checked.stonework.course;
  const onFloor = (sill: number): boolean => Math.abs(sill - storey * Math.round(sill / storey)) < OFF_LINE / 2;
  const openings = new Map<string, Placed>();
  for (const opening of checked.openings) {
    const description = JSON.stringify(opening);
    const inWorld = {
      ...opening,
      sill: onFloor(opening.sill) ? opening.sill + OFF_LINE : opening.sill,
      at: plot.toWorld(opening.at),
      yaw: opening.yaw === undefined ? undefined : opening.yaw + checked.yaw,
    };
    openings.set(description, placeOpening(nameOf(id, description), inWorld, spans, ground, floor));
  }
  const bounds = padBox(body.bounds, STEPS_REACH);
  return { checked, openings, units: [{ id, bounds, body, plan: (near) => planHouse(survey, near) }] };
}
