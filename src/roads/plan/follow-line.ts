// A road along a line that is given.

import { hypot, lerp } from '../../math/scalar.js';
import { distancesAlong } from '../../path/distances.js';
import { rangeOf } from '../../values/samples.js';
import type { Route, Span } from '../route.js';
import { curvatures } from './centre-line.js';
import type { Country, Rules } from './country.js';
import { APPROACH, type Course, type Laid, layRoute } from './lay-route.js';
import { RAVINE_DEPTH, runsWhere } from './spans.js';

/** The most rounds of easing corners. */
const ROUNDS = 60;
const PASSES = 12;

/** The course with evenly spaced stations. */
function respaced(course: Course, spacing: number): Course {
  const along = distancesAlong(course);
  const total = along[along.length - 1];
  const count = Math.max(Math.round(total / spacing), course.closed ? 3 : 1);
  const column = (values: Float64Array): Float64Array => {
    let at = 0;
    return new Float64Array(count + 1).map((_, station) => {
      if (station === count) return values[values.length - 1];
      const distance = (total * station) / count;
      while (along[at + 1] <= distance) at++;
      return lerp(values[at], values[at + 1], (distance - along[at]) / (along[at + 1] - along[at]));
    });
  };
  return {
    ...course,
    x: column(course.x),
    y: course.y && column(course.y),
    z: column(course.z),
    widths: column(course.widths),
    rolls: course.rolls && column(course.rolls),
  };
}

/** Eases each bend that is too tight for the road's width, or tighter than `minRadius`, and leaves the rest alone. */
export function eased(given: Course, { spacing, minRadius }: Rules): Course {
  let course = respaced(given, spacing);
  for (let round = 0; round < ROUNDS; round++) {
    const { x, z, widths, closed } = course;
    const last = x.length - 1;
    const bends = curvatures(course, closed);
    const loose = new Set<number>();
    bends.forEach((curvature, at) => {
      const radius = Math.max(minRadius, 0.75 * widths[at]);
      const reach = curvature * radius > 1 ? Math.ceil(radius / spacing / 2) : -1;
      for (let near = at - reach; near <= at + reach; near++) {
        if (closed || (near > 0 && near < last)) loose.add(((near % last) + last) % last);
      }
    });
    // A loop that is too small all round cannot be eased, only shrunk.
    if (loose.size === 0 || loose.size === last) break;
    for (let pass = 0; pass < PASSES; pass++) {
      for (const values of [x, z]) {
        for (const at of loose) values[at] = (values[at > 0 ? at - 1 : last - 1] + values[at + 1]) / 2;
        if (closed) values[last] = values[0];
      }
    }
    course = respaced(course, spacing);
  }
  return course;
}

/** Where a route runs over itself, both parts get the mean of their heights. Far apart in height, one is a bridge. */
function crossingPins(route: Route): Float64Array {
  const { x, y, z, widths, closed } = route;
  const along = distancesAlong(route);
  const total = along[along.length - 1];
  const reach = rangeOf(widths)[1] + APPROACH;
  const partners = new Int32Array(x.length).fill(-1);
  for (let at = 0; at < x.length; at++) {
    for (let other = 0; other < x.length && partners[at] < 0; ) {
      const distance = hypot(x[other] - x[at], z[other] - z[at]);
      const between = Math.abs(along[other] - along[at]);
      const isOtherLeg = Math.min(between, closed ? total - between : Infinity) > 3 * reach;
      if (distance < reach && isOtherLeg && Math.abs(y[other] - y[at]) < RAVINE_DEPTH) partners[at] = other;
      other += Math.max(1, Math.floor((distance - reach) / (1.1 * along[1])));
    }
  }
  const pins = x.map(() => Number.NaN);
  const runs = runsWhere(x.length, (at) => partners[at] >= 0);
  const middleHeight = ([first, last]: Span): number => y[(first + last) >> 1];
  for (const run of runs) {
    const partner = partners[(run[0] + run[1]) >> 1];
    const other = runs.find(([first, last]) => first <= partner && partner <= last) ?? run;
    pins.fill((middleHeight(run) + middleHeight(other)) / 2, run[0], run[1] + 1);
  }
  return pins;
}

/** The line must have some length. If it is closed, its last corner repeats its first. */
export function followLine(country: Country, line: Course, rules: Rules): Laid {
  const course = eased(line, rules);
  const laid = layRoute(country, course, rules);
  const pins = crossingPins(laid.route);
  return pins.every(Number.isNaN) ? laid : layRoute(country, { ...course, pins }, rules);
}
