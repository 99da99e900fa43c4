// Gives a centre line its heights and its bridges.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import { DEGREE, tan } from '../../math/trigonometry.js';
import { distancesAlong } from '../../path/distances.js';
import { padBox } from '../../values/box.js';
import { boxOfSamples, type Positions, rangeOf } from '../../values/samples.js';
import type { Route } from '../route.js';
import { curvatures } from './centre-line.js';
import { type Country, innerShare, type Rules } from './country.js';
import { fitProfile, keepLimits, type ProfileProblem, spread } from './profile.js';
import { RoadLines } from './road-lines.js';
import { stiffnessFor } from './smoother.js';
import { findSpans, RAVINE_DEPTH, rimHeights, type Section, toRims } from './spans.js';

/** Metres above water: the least for any road, and what a bridge wants for its deck and arches. */
export const FREEBOARD = 0.6;
const HEADROOM = 2.2;
/** About the metres over which the grade changes. */
const VERTICAL_CURVE = 7;
/** The share of the grade limit that is used, so that rounding a vertex never breaks it. */
const SAFE_GRADE = 0.985;
/** How much more it matters that a road's ends lie on the ground, and how little that a bridge is straight. */
const END_WEIGHT = 60;
const SPAN_WEIGHT = 0.02;
/** The most degrees that a road is banked, and a weight at which the fit soon settles. */
const MOST_ROLL = 15;
const BANK_WEIGHT = 30;
/** Metres that stay level beyond the edge of a road that is joined. */
export const APPROACH = 1.5;
/** Metres from a junction within which the grade may not yet be the steepest. */
export const EASING = 7;

/** A road's line, seen from above. */
export interface Course extends Positions {
  readonly id: string;
  readonly widths: Float64Array;
  readonly closed?: boolean;
  /** The heights wanted: in the world if `absolute`, or else above the ground. Default: on the ground. */
  readonly y?: Float64Array;
  readonly absolute?: boolean;
  /** Degrees by which it should lean to the right. */
  readonly rolls?: Float64Array;
  /** Heights that it must have; NaN where it is free. */
  readonly pins?: Float64Array;
}

export interface Laid {
  readonly route: Route;
  /** The first station at which the grade limit keeps it from a junction's height, if there is one. */
  readonly missed?: number;
}

/** What lies under each station, from edge to edge. */
export function sectionOf(country: Country, course: Course): Section & { water: Float64Array } {
  const { x, z, widths } = course;
  const last = x.length - 1;
  const water = new Float64Array(x.length).fill(-Infinity);
  const wet = Uint8Array.from(country.toWater(course, rangeOf(widths)[1]), (to, at) => Number(to < widths[at] / 2));
  const ground = country.ground.probe(course).heights;
  for (const across of [-1, -0.5, 0, 0.5, 1]) {
    const side = { x: x.slice(), z: z.slice() };
    for (let at = 0; at <= last; at++) {
      const [before, after] = [Math.max(at - 1, 0), Math.min(at + 1, last)];
      const [dx, dz] = [x[after] - x[before], z[after] - z[before]];
      const scale = (across * (widths[at] / 2 + 0.5)) / (hypot(dx, dz) || 1);
      side.x[at] -= scale * dz;
      side.z[at] += scale * dx;
    }
    const { heights } = country.ground.probe(side);
    country.waterLevels(side).forEach((level, at) => {
      water[at] = Math.max(water[at], level);
      if (heights[at] <= level) wet[at] = 1;
    });
  }
  return { along: distancesAlong(course), ground, wet, water, curvature: curvatures(course, course.closed) };
}

/** The course's own pins, and the height of each earlier road that it meets. It passes over or under a distant bridge. */
function pinsOf(country: Country, course: Course, wanted: Float64Array): Float64Array {
  const { x, z, widths } = course;
  const roads = new RoadLines(country.roads(padBox(boxOfSamples(course), rangeOf(widths)[1] + APPROACH)));
  return x.map((_, at) => {
    const road = roads.nearest(x[at], z[at], widths[at] / 2 + APPROACH);
    // A road on the ground is met however deep its cutting will be.
    const isGrounded = road?.line.spans?.every(([first, last]) => road.segment < first || road.segment >= last);
    const isMet = road && (isGrounded || Math.abs(road.y - wanted[at]) < RAVINE_DEPTH);
    return isMet ? road.y : (course.pins?.[at] ?? Number.NaN);
  });
}

/** Lets the grade grow only gradually from each junction, in place. */
function easeOutOf(pins: Float64Array, along: Float64Array, rises: Float64Array): void {
  const isPinned = (at: number): boolean => !Number.isNaN(pins[at]);
  const lengths = along.map((here, at) => along[at + 1] - here);
  const distances = spread(
    pins.map((_, at) => (isPinned(at) ? 0 : Infinity)),
    lengths,
    -1,
  );
  for (let at = 0; at + 1 < pins.length; at++) {
    const distance = Math.max(distances[at], distances[at + 1]);
    if (distance > 0) rises[at] *= Math.min(distance / EASING, 1);
  }
}

/** Solves a closed road as the middle of three laps, and makes its ends meet. */
function solve(problem: ProfileProblem, closed: boolean): Float64Array {
  if (!closed) return keepLimits(fitProfile(problem), problem);
  const lap = problem.wanted.length - 1;
  const laps = (values: Float64Array): Float64Array => new Float64Array(3 * lap + 1).map((_, at) => values[at % lap]);
  const [wanted, weights, rises, lowest, highest] = (['wanted', 'weights', 'rises', 'lowest', 'highest'] as const).map(
    (name) => laps(problem[name]),
  );
  const unrolled = { ...problem, wanted, weights, rises, lowest, highest };
  const heights = keepLimits(laps(fitProfile(unrolled).subarray(lap)), unrolled).slice(lap, 2 * lap + 1);
  heights[lap] = heights[0];
  return heights;
}

/** As much of the roll as keeps both edges within the grade, and `most`. Bridges are level. */
function banksOf(route: Route, rolls: Float64Array, rises: Float64Array, most: Float64Array): Float64Array {
  const { y, widths, spans, closed = false } = route;
  const highest = most.map((limit, at) => Math.min(limit, (widths[at] / 2) * tan(MOST_ROLL * DEGREE)));
  for (const [first, last] of spans) highest.fill(0, first, last + 1);
  const wanted = rolls.map((roll, at) => (widths[at] / 2) * tan(clamp(roll, -MOST_ROLL, MOST_ROLL) * DEGREE));
  const spare = rises.map((rise, at) => Math.max(rise - Math.abs((y[at + 1] ?? y[at]) - y[at]), 0));
  const [lowest, weights] = [highest.map((limit) => -limit), y.map(() => BANK_WEIGHT)];
  return solve({ wanted, weights, rises: spare, lowest, highest, stiffness: 0 }, closed);
}

export function layRoute(country: Country, course: Course, rules: Rules): Laid {
  const { id, x, z, widths, closed = false } = course;
  const section = sectionOf(country, course);
  const { along, ground, wet, water, curvature } = section;
  const last = x.length - 1;
  const rises = along.map((_, at) => {
    if (at === last) return 0;
    const share = innerShare(Math.max(widths[at], widths[at + 1]), Math.max(curvature[at], curvature[at + 1]));
    return SAFE_GRADE * rules.maxGrade * share * (along[at + 1] - along[at]);
  });
  const wanted = ground.map((height, at) => (course.absolute ? 0 : height) + (course.y?.[at] ?? 0));

  // Junctions come before a bridge's headroom, and staying dry comes before both.
  const pins = pinsOf(country, course, wanted);
  easeOutOf(pins, along, rises);
  const highest = pins.map((pin) => (Number.isNaN(pin) ? Infinity : pin));
  const ceiling = spread(highest, rises, -1);
  const lowest = water.map((level, at) => {
    const clear = Math.max(level + FREEBOARD, Math.min(level + (wet[at] ? HEADROOM : 0), ceiling[at]));
    if (!Number.isNaN(pins[at])) return Math.max(pins[at], level);
    return wanted[at] - clear > 2 * RAVINE_DEPTH ? level + FREEBOARD : clear;
  });
  const floor = spread(lowest, rises, 1);
  for (let at = 0; at <= last; at++) highest[at] = Math.max(highest[at], floor[at]);

  const weights = new Float64Array(x.length).fill(1);
  if (!closed) weights[0] = weights[last] = END_WEIGHT;
  // What lies under a bridge does not draw it down.
  for (const span of course.absolute ? [] : findSpans(section, rimHeights(ground, rises))) {
    const [from, to] = toRims(span, ground, rises);
    for (let at = from + 1; at < to; at++) wanted[at] = lerp(wanted[from], wanted[to], (at - from) / (to - from));
    weights.fill(SPAN_WEIGHT, from + 1, to);
  }
  const stiffness = stiffnessFor(Math.max(VERTICAL_CURVE, 0.4 * rules.minRadius), along[last] / last);
  const y = solve({ wanted, weights, rises, lowest, highest, stiffness }, closed);
  const missed = pins.findIndex((pin, at) => Math.abs(pin - y[at]) > 0.1);
  const route: Route = { id, x, y, z, widths, spans: findSpans(section, y), ...(closed && { closed }) };
  const dry = y.map((height, at) => (Number.isNaN(pins[at]) ? Math.max(height - water[at] - FREEBOARD, 0) : 0));
  return {
    route: course.rolls ? { ...route, banks: banksOf(route, course.rolls, rises, dry) } : route,
    missed: missed < 0 ? undefined : missed,
  };
}
