// Gives a plan the heights that must be decided before the ground is changed: those of its lanes and its pads.

import { clamp } from '../../math/scalar.js';
import { type Country, rulesFor } from '../../roads/plan/country.js';
import { drapeRoute } from '../../roads/plan/drape-route.js';
import { followLine } from '../../roads/plan/follow-line.js';
import { RoadLines } from '../../roads/plan/road-lines.js';
import type { Route } from '../../roads/route.js';
import type { Lane, SettlementPlan, Site } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import { countryOf } from '../roads/planning.js';
import { withEntrances } from './entrances.js';
import { between, distanceBetween, footprintOf, positionsOf } from './outlines.js';
import type { Layout, Pad } from './settlement.js';

/** Rise over run. It is more than planners count on, since houses stand too near a lane for deep cuttings. */
const LANE_GRADE = 0.2;
/** The steepest that a pad leaves the way from its door to the lane, and the farthest lane that it looks to. */
const PATH_GRADE = 0.2;
const LANE_REACH = 20;
/** Metres by which a pad stays above any water beside it. */
const DRY = 0.3;
/** Metres by which a path runs on under the lane that it leaves. */
const TUCK = 0.5;

export interface LayOutOptions {
  readonly id: string;
  readonly site: Site;
  readonly recipe: Recipe;
  readonly lockGround: boolean;
}

function routesOf(land: Land, given: Country, lanes: readonly Lane[], { id, lockGround }: LayOutOptions): Route[] {
  const laid: { route: Route; box: Box }[] = [];
  const roads: Country['roads'] = (near) => [
    ...given.roads(near),
    ...laid.flatMap(({ route, box }) => (boxesTouch(box, near) ? [route] : [])),
  ];
  for (const { id: name, kind, points, width, maxGrade = 0 } of lanes) {
    if (kind === 'path' || points.length < 2) continue;
    const limits = { width, maxGrade: Math.max(LANE_GRADE, 1.1 * maxGrade), minRadius: 1, maxSpan: Infinity };
    const rules = { ...rulesFor(limits, land.surface.cellSize), spacing: 1.5 };
    const course = {
      ...positionsOf(points),
      id: `${id}/lanes/${name}`,
      widths: new Float64Array(points.length).fill(width),
    };
    const route = lockGround ? drapeRoute(given, course, rules) : followLine({ ...given, roads }, course, rules).route;
    laid.push({ route, box: padBox(boxOfSamples(route), width) });
  }
  return laid.map(({ route }) => route);
}

/** A path from where it comes out from under a lane or a road. */
function besideRoads(points: readonly Vec2[], roads: RoadLines): readonly Vec2[] {
  const isUnder = (place: Vec2): boolean => roads.nearest(...place, -TUCK) !== undefined;
  const first = points.findIndex((place) => !isUnder(place));
  if (first <= 0) return first < 0 ? [] : points;
  let [under, out] = [points[first - 1], points[first]];
  while (distanceBetween(under, out) > 0.1) {
    const middle = between(under, out, 0.5);
    if (isUnder(middle)) under = middle;
    else out = middle;
  }
  return [under, ...points.slice(first)];
}

/** A pad cuts about as much as it fills, unless that would leave its door far above or below the lane. */
function padsOf(plan: SettlementPlan, roads: RoadLines, { site, recipe }: LayOutOptions): Pad[] {
  const doors = new Map(plan.markers.filter(({ kind }) => kind === 'door').map(({ parent, at }) => [parent, at]));
  return plan.placements.flatMap((placement, index): Pad[] => {
    if (placement.role !== 'building' && placement.slot !== 'centrepiece') return [];
    const outline = footprintOf(placement, recipe.models[placement.model]);
    const corners = positionsOf(outline);
    const [low, high] = rangeOf(site.heights(corners));
    const door = doors.get(index) ?? placement.at;
    const lane = roads.nearest(...door, LANE_REACH);
    const leeway = lane ? PATH_GRADE * Math.max(distanceBetween(door, [lane.x, lane.z]) - lane.half - 1, 0) : 0;
    const middle = (low + high) / 2;
    const wanted = lane ? clamp(clamp(middle, lane.y - leeway, lane.y + leeway), low - 0.5, high + 0.3) : middle;
    const water = rangeOf(site.waterLevels?.(corners) ?? [])[1];
    return outline.length > 2 ? [{ outline, height: Math.max(wanted, Math.min(water + DRY, high)) }] : [];
  });
}

export function layOut(land: Land, plan: SettlementPlan, options: LayOutOptions): Layout {
  const { id, site, lockGround } = options;
  if (plan.boundary.length < 3) return { id, plan, routes: [], paths: {}, pads: [], entrances: [] };
  const country = countryOf(land, site.bounds);
  const { lanes, entrances } = withEntrances(plan, site, country);
  const routes = routesOf(land, country, lanes, options);
  const roads = new RoadLines([...country.roads(boxOfSamples(positionsOf(plan.boundary))), ...routes]);
  const paths = lanes.filter(({ kind }) => kind === 'path').map((path) => [path.id, besideRoads(path.points, roads)]);
  const pads = lockGround ? [] : padsOf(plan, roads, options);
  return { id, plan, routes, paths: Object.fromEntries(paths), pads, entrances };
}
