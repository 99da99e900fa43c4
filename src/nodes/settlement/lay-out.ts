// Gives a plan the heights that must be decided before the ground is changed: those of its lanes and its pads.

import { clamp } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import { LIFT } from '../../roads/build/earthworks.js';
import { RoadLines } from '../../roads/plan/road-lines.js';
import type { Route } from '../../roads/route.js';
import { placeGiver } from '../../settlement/draft.js';
import type { Lane, SettlementPlan, Site } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import { tileOf, tilesAlong } from '../../settlement/road-tiles.js';
import type { Vec2 } from '../../values/box.js';
import { distance, partWay } from '../../values/flat.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import { countryOf } from '../roads/planning.js';
import { withEntrances } from './entrances.js';
import { routesOf } from './lanes.js';
import { footprintOf, positionsOf, toWorld } from './outlines.js';
import { climbOf } from './ramps.js';
import { type Climb, isFounded, type Layout, type Mouth, type Pad } from './settlement.js';
import { isWalkable, withoutPaths } from './stranded.js';

/** The steepest that a pad leaves the way from its door to the lane, and the farthest lane that it looks to. */
const PATH_GRADE = 0.2;
const LANE_REACH = 40;
/** The most metres that it is cut below the lowest ground for that. */
const DEEPEST = 1.5;
/** The most metres of fill: past the first a foundation looks better than a mound, but a door below its lane may need more. */
const FILL = [1.8, 3.2] as const;
/** Metres by which a pad stays above any water beside it. */
const DRY = 0.3;
/** Metres by which a path runs on under the lane that it leaves. */
const TUCK = 0.5;

export interface LayOutOptions {
  readonly id: string;
  readonly seed: string;
  readonly site: Site;
  readonly recipe: Recipe;
  readonly lockGround: boolean;
}

/** A path from where it comes out from under a lane or a road. */
function besideRoads(points: readonly Vec2[], roads: RoadLines): readonly Vec2[] {
  const isUnder = (place: Vec2): boolean => {
    const road = roads.nearest(...place, -TUCK);
    // A rounded end that lies on another road is tucked away, so it cannot be counted on.
    return (
      road !== undefined &&
      [0, road.line.x.length - 1].every(
        (end) => distance([road.x, road.z], [road.line.x[end], road.line.z[end]]) > 0.01,
      )
    );
  };
  const first = points.findIndex((place) => !isUnder(place));
  if (first <= 0) return first < 0 ? [] : points;
  let [under, out] = [points[first - 1], points[first]];
  while (distance(under, out) > 0.1) {
    const middle = partWay(under, out, 0.5);
    if (isUnder(middle)) under = middle;
    else out = middle;
  }
  return [under, ...points.slice(first)];
}

/** A pad cuts about as much as it fills, unless that would leave its door far above or below the lane. */
function padsOf(plan: SettlementPlan, roads: RoadLines, { site, recipe }: LayOutOptions): Pad[] {
  const doors = new Map(plan.markers.filter(({ kind }) => kind === 'door').map(({ parent, at }) => [parent, at]));
  return plan.placements.flatMap((placement, index): Pad[] => {
    if (!isFounded(placement)) return [];
    const outline = footprintOf(placement, recipe.models[placement.model]);
    const corners = positionsOf(outline);
    const [low, high] = rangeOf(site.heights(corners));
    const door = doors.get(index) ?? placement.at;
    const lane = roads.nearest(...door, LANE_REACH);
    const leeway = lane ? PATH_GRADE * Math.max(distance(door, [lane.x, lane.z]) - lane.half - 1, 0) : 0;
    const middle = (low + high) / 2;
    const wanted = lane ? Math.max(clamp(middle, lane.y - leeway, lane.y + leeway), low - DEEPEST) : middle;
    const water = rangeOf(site.waterLevels?.(corners) ?? [])[1];
    const height = placement.floor ?? Math.max(wanted, Math.min(water + DRY, high));
    const fill = clamp(height - site.heights(positionsOf([door]))[0], ...FILL);
    return outline.length > 2 ? [{ outline, height, fill }] : [];
  });
}

function mouthsOf(paths: Layout['paths'], roads: RoadLines, draped: readonly Route[]): Mouth[] {
  return Object.entries(paths).flatMap(([path, points]): Mouth[] => {
    const lane = points.length > 1 ? roads.nearest(...points[0], 0) : undefined;
    if (!lane) return [];
    const side = Math.sign((points[1][0] - lane.x) * lane.dirZ - (points[1][1] - lane.z) * lane.dirX) || 1;
    const yaw = atan2(side * lane.dirZ, -side * lane.dirX) / DEGREE;
    const spans = draped.find((route) => route === lane.line)?.spans;
    const firm = !spans || spans.some(([first, last]) => first <= lane.segment && lane.segment < last);
    const at = toWorld({ at: [lane.x, lane.z], yaw }, [0, lane.half]);
    return [{ path, height: lane.y - LIFT, at, yaw, firm }];
  });
}

/** The plan with the recipe's road model, if it has one, along more lanes. */
function withTiles(plan: SettlementPlan, lanes: readonly Lane[], options: LayOutOptions): SettlementPlan {
  const tile = tileOf(options);
  if (!tile) return plan;
  const placeOf = placeGiver();
  for (const { role, at } of plan.placements) if (role === 'road') placeOf(at);
  return { ...plan, placements: [...plan.placements, ...lanes.flatMap((lane) => tilesAlong(tile, lane, placeOf))] };
}

/** A plan with its pads and the climbs of its paths. `routes` are its own lanes, which `roads` must hold. */
export function gradeLayout(
  land: Land,
  plan: SettlementPlan,
  roads: RoadLines,
  options: LayOutOptions,
  routes: readonly Route[] = [],
): Layout {
  const { id, lockGround } = options;
  const walks = plan.lanes.filter(({ kind }) => kind === 'path');
  const paths = Object.fromEntries(walks.map((path) => [path.id, besideRoads(path.points, roads)]));
  const mouths = mouthsOf(paths, roads, lockGround ? routes : []);
  const pads = lockGround ? [] : padsOf(plan, roads, options);
  const climbs: Climb[] = [];
  for (const { path } of lockGround ? [] : mouths)
    climbs.push(climbOf(paths[path], { ground: land.surface, roads, pads, climbs }));
  const steep = climbs.flatMap((climb, at) => (isWalkable(climb, land.surface.cellSize) ? [] : [mouths[at].path]));
  if (steep.length === 0) return { id, plan, routes, paths, pads, mouths, climbs, entrances: [] };
  const stranded = walks.filter((path) => steep.includes(path.id));
  return gradeLayout(land, withoutPaths(plan, stranded), roads, options, routes);
}

export function layOut(land: Land, plan: SettlementPlan, options: LayOutOptions): Layout {
  const { id, site, lockGround } = options;
  if (plan.boundary.length < 3)
    return { id, plan, routes: [], paths: {}, pads: [], mouths: [], climbs: [], entrances: [] };
  const country = countryOf(land, site.bounds);
  const { lanes, approaches, entrances } = withEntrances(plan, site, country);
  const routes = routesOf(country, lanes, id, lockGround);
  const roads = new RoadLines([...country.roads(boxOfSamples(positionsOf(plan.boundary))), ...routes]);
  return { ...gradeLayout(land, withTiles(plan, approaches, options), roads, options, routes), entrances };
}
