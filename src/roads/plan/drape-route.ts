// A road on ground that may not be changed. It has no embankments, so a bridge lasts until it is down on the ground.

import { hypot, smoothstep } from '../../math/scalar.js';
import { LIFT } from '../build/earthworks.js';
import type { Route } from '../route.js';
import type { Country, Rules } from './country.js';
import { eased } from './follow-line.js';
import { type Course, sectionOf } from './lay-route.js';
import { spread } from './profile.js';
import { rimHeights, runsWhere } from './spans.js';

/** Metres from the water to a deck. */
const HEADROOM = 1.5;
/** Stations on the ground at each end of a bridge, and those over which it levels out. */
const LANDING = 1;
const LEVELLING = 4;
const ROUNDING_PASSES = 4;
const ACROSS = [-1, -0.5, 0, 0.5, 1];

/** The ground at a place on a course, at each of `ACROSS`. `share` is of the way to the next station. */
function groundAcross({ ground }: Country, { x, z, widths }: Course, at: number, share = 0): number[] {
  const [before, after] = [Math.max(at - 1, 0), Math.min(at + 1, x.length - 1)];
  const [dx, dz] = [x[after] - x[before], z[after] - z[before]];
  const half = widths[at] / 2 / (hypot(dx, dz) || 1);
  const [atX, atZ] = [x[at] + (share * dx) / 2, z[at] + (share * dz) / 2];
  return ACROSS.map((across) => ground.heightAt(atX - across * half * dz, atZ + across * half * dx));
}

export function drapeRoute(country: Country, line: Course, rules: Rules): Route {
  const course = eased(line, rules);
  const { id, x, z, widths } = course;
  const { along, ground, wet, water } = sectionOf(country, course);
  const last = x.length - 1;
  const rises = along.map((here, at) => (at < last ? rules.maxGrade * (along[at + 1] - here) : 0));
  const clear = spread(
    water.map((level, at) => (wet[at] ? level + HEADROOM : -Infinity)),
    rises,
    1,
  );
  const needed = rimHeights(ground, rises).map((rim, at) => Math.max(rim, clear[at]));
  const carried = new Uint8Array(x.length);
  for (const [from, to] of runsWhere(x.length, (at) => wet[at] === 1 || needed[at] > ground[at]))
    if (wet.subarray(from, to + 1).includes(1)) carried.fill(1, Math.max(from - LANDING, 0), to + LANDING + 1);
  const spans = runsWhere(x.length, (at) => carried[at] === 1).filter(([from, to]) => from < to);

  const y = ground.map((height) => height + LIFT);
  const banks = y.map((_, at) => {
    const [left, , , , right] = groundAcross(country, course, at);
    return (left - right) / 2;
  });
  for (const [from, to] of spans) {
    for (let at = from + 1; at < to; at++) {
      banks[at] *= 1 - smoothstep(0, LEVELLING, Math.min(at - from, to - at));
      const beneath = [-0.5, 0, 0.5].flatMap((share) =>
        groundAcross(country, course, at, share).map((height, column) => height + banks[at] * ACROSS[column]),
      );
      y[at] = Math.max(needed[at], ...beneath) + LIFT;
    }
    for (let pass = 0; pass < ROUNDING_PASSES; pass++)
      for (let at = from + 1; at < to; at++) y[at] = Math.max(y[at], (y[at - 1] + y[at + 1]) / 2);
  }
  return { id, x, y, z, widths, banks, spans };
}
