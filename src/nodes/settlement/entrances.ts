// Where later roads may join a settlement. A lane that ends at a gate is carried on a little way outside it.

import { findNearest } from '../../path/nearest.js';
import type { Country } from '../../roads/plan/country.js';
import { RoadLines } from '../../roads/plan/road-lines.js';
import type { Lane, SettlementPlan, Site } from '../../settlement/plan.js';
import { boxOwns, padBox, type Vec2 } from '../../values/box.js';
import { createShapes } from '../../values/features.js';
import { boxOfSamples } from '../../values/samples.js';
import { between, distanceBetween, positionsOf, toWorld } from './outlines.js';

/** Metres beyond the boundary at which an entrance lies, if nothing is in the way. */
export const APPROACH = 12;
/** Metres within the boundary at which a lane's end still counts as leaving. */
const NEARLY_OUT = 2;
const STRIDE = 2;
const STEEPEST = 0.4;

/** The places on from a lane's end, for as long as they are open, dry and not steep. */
function onward([before, end]: readonly Vec2[], length: number, width: number, site: Site, country: Country): Vec2[] {
  const stride = STRIDE / distanceBetween(before, end);
  const count = Math.max(Math.round(length / STRIDE), 0);
  const places = Array.from({ length: count + 1 }, (_, step) => between(before, end, 1 + step * stride));
  const positions = positionsOf(places);
  const heights = site.heights(positions);
  const levels = country.waterLevels(positions);
  const toWater = country.toWater(positions, 2 * width);
  const clearances = site.clearances?.(positions, 2 * width);
  const roads = new RoadLines(country.roads(padBox(boxOfSamples(positions), width)));
  const isBlocked = (place: Vec2, at: number): boolean =>
    Math.min(toWater[at], clearances?.[at] ?? Infinity) < width ||
    heights[at] < levels[at] + 0.5 ||
    Math.abs(heights[at] - (heights[at - 1] ?? heights[at])) > STEEPEST * STRIDE ||
    roads.nearest(...place, width) !== undefined ||
    (site.bounds !== undefined && !boxOwns(padBox(site.bounds, -width), ...place));
  const blocked = places.findIndex(isBlocked);
  return places.slice(1, blocked < 0 ? undefined : Math.max(blocked, 1));
}

/** The plan's lanes, those that leave it lengthened, and its entrances. */
export function withEntrances(
  plan: SettlementPlan,
  site: Site,
  country: Country,
): { lanes: Lane[]; entrances: Vec2[] } {
  const boundary = createShapes('polygon', [plan.boundary]);
  const entrances: Vec2[] = [];
  const lanes = plan.lanes.map((lane): Lane => {
    const leadOut = (points: readonly Vec2[]): Vec2[] => {
      const [beyond] = findNearest(positionsOf(points.slice(-1)), boundary).distance;
      if (beyond < -NEARLY_OUT) return [...points];
      const longer = [...points, ...onward(points.slice(-2), APPROACH - beyond, lane.width, site, country)];
      entrances.push(longer[longer.length - 1]);
      return longer;
    };
    if (lane.kind === 'path' || lane.points.length < 2) return lane;
    const fromGate = lane.parent ? lane.points : leadOut(lane.points.toReversed()).reverse();
    return { ...lane, points: lane.joins ? fromGate : leadOut(fromGate) };
  });
  for (const gate of plan.markers.filter(({ kind }) => kind === 'gate')) {
    const outside = toWorld(gate, [0, APPROACH]);
    const roads = new RoadLines(country.roads(padBox([...gate.at, ...gate.at], 2 * APPROACH)));
    const road = roads.nearest(...gate.at, 1) && roads.nearest(...outside, APPROACH);
    if (road) entrances.push([road.x, road.z]);
  }
  return { lanes, entrances };
}
