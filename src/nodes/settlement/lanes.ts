// A plan's lanes with heights and bridges.

import { type Country, type Rules, rulesFor } from '../../roads/plan/country.js';
import { drapeRoute } from '../../roads/plan/drape-route.js';
import { followLine } from '../../roads/plan/follow-line.js';
import type { Course } from '../../roads/plan/lay-route.js';
import type { Route } from '../../roads/route.js';
import type { Lane } from '../../settlement/plan.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import { positionsOf } from './outlines.js';

/** Rise over run. Houses and fences stand too near a lane for deep earthworks, so it takes the first that needs none. */
const GRADES = [0.2, 0.26, 0.34, 0.45, 0.6];
/** Metres of cut or fill. */
const DEEP = 1.5;
/** Stations at each end of a bridge over which a lane may be on a bank. */
const BRIDGE_RAMP = 8;
const SPACING = 1.5;

function deepestEarthworks(route: Route, { ground }: Country): number {
  const isByBridge = (at: number): boolean =>
    route.spans.some(([first, last]) => at >= first - BRIDGE_RAMP && at <= last + BRIDGE_RAMP);
  return rangeOf(
    ground.probe(route).heights.map((height, at) => (isByBridge(at) ? 0 : Math.abs(route.y[at] - height))),
  )[1];
}

function gradedRoute(country: Country, course: Course, rules: Rules): Route {
  let best: { route: Route; depth: number } | undefined;
  for (const maxGrade of GRADES) {
    const { route, missed } = followLine(country, course, { ...rules, maxGrade });
    const depth = deepestEarthworks(route, country) + (missed === undefined ? 0 : DEEP);
    // A steeper lane must be worth it.
    if (!best || depth < best.depth - 0.1) best = { route, depth };
    if (depth <= DEEP) break;
  }
  return best?.route as Route;
}

/** Each meets those before it at their height. Paths are left out. */
export function routesOf(given: Country, lanes: readonly Lane[], prefix: string, lockGround: boolean): Route[] {
  const laid: { route: Route; box: Box }[] = [];
  const country: Country = {
    ...given,
    roads: (near) => [
      ...given.roads(near),
      ...laid.flatMap(({ route, box }) => (boxesTouch(box, near) ? [route] : [])),
    ],
  };
  for (const { id, kind, points, width } of lanes) {
    if (kind === 'path' || points.length < 2) continue;
    const limits = { width, maxGrade: GRADES[0], minRadius: 1, maxSpan: Infinity };
    const rules = { ...rulesFor(limits, given.ground.cellSize), spacing: SPACING };
    const course = {
      ...positionsOf(points),
      id: `${prefix}/lanes/${id}`,
      widths: new Float64Array(points.length).fill(width),
    };
    const route = (lockGround ? drapeRoute : gradedRoute)(country, course, rules);
    laid.push({ route, box: padBox(boxOfSamples(route), width) });
  }
  return laid.map(({ route }) => route);
}
