// Where later roads may join a settlement. A lane that ends at a gate is carried on a little way outside it.

import { atan2, DEGREE } from '../../math/trigonometry.js';
import { findNearest } from '../../path/nearest.js';
import type { Country } from '../../roads/plan/country.js';
import { RoadLines } from '../../roads/plan/road-lines.js';
import type { Lane, SettlementPlan, Site } from '../../settlement/plan.js';
import { boxOwns, padBox, type Vec2 } from '../../values/box.js';
import { createShapes, type Shapes } from '../../values/features.js';
import { distance, partWay } from '../../values/flat.js';
import { boxOfSamples } from '../../values/samples.js';
import { positionsOf, toWorld } from './outlines.js';

/** Metres beyond the boundary at which an entrance lies, if nothing is in the way. */
export const APPROACH = 12;
/** Metres from a gate's marker within which a lane ends at it. */
const AT_GATE = 1;
const STRIDE = 1;
/** Degrees to a stride, for the first few. */
const TURNS = [0, 4, -4, 9, -9];
const BEND_STRIDES = 6;
const FENCE_VERGE = 0.25;
const STEEPEST = 0.5;

interface Outside {
  readonly site: Site;
  readonly country: Country;
  readonly fence: Shapes;
}

/** The places after the first, for as long as they are open, dry and not steep. */
function whileOpen(places: readonly Vec2[], width: number, { site, country, fence }: Outside): Vec2[] {
  const positions = positionsOf(places);
  const heights = site.heights(positions);
  const levels = country.waterLevels(positions);
  const toWater = country.toWater(positions, 2 * width);
  const toFence = findNearest(positions, fence, { maxDistance: width }).distance;
  const clearances = site.clearances?.(positions, 2 * width);
  const roads = new RoadLines(country.roads(padBox(boxOfSamples(positions), width)));
  const isBlocked = (place: Vec2, at: number): boolean =>
    Math.min(toWater[at], clearances?.[at] ?? Infinity) < width ||
    (at > 0 && toFence[at] < width / 2 + FENCE_VERGE) ||
    heights[at] < levels[at] + 0.5 ||
    Math.abs(heights[at] - (heights[at - 1] ?? heights[at])) > STEEPEST * STRIDE ||
    roads.nearest(...place, width) !== undefined ||
    (site.bounds !== undefined && !boxOwns(padBox(site.bounds, -width), ...place));
  const blocked = places.findIndex(isBlocked);
  return places.slice(1, blocked < 0 ? undefined : Math.max(blocked, 1));
}

/** On from a lane's end: straight if that is open, or else in the bend that gets farthest. */
export function onward([before, end]: readonly Vec2[], length: number, width: number, outside: Outside): Vec2[] {
  const count = Math.max(Math.round(length / STRIDE), 0);
  const heading = atan2(end[0] - before[0], end[1] - before[1]) / DEGREE;
  let best: Vec2[] = [];
  for (const turn of TURNS) {
    if (best.length === count) break;
    const places = [end];
    for (let step = 1; step <= count; step++)
      places.push(toWorld({ at: places[step - 1], yaw: heading + turn * Math.min(step, BEND_STRIDES) }, [0, STRIDE]));
    const open = whileOpen(places, width, outside);
    if (open.length > best.length) best = open;
  }
  return best;
}

/** The plan's lanes, those that leave it lengthened; the `approaches` that they gained; and its entrances. */
export function withEntrances(
  plan: SettlementPlan,
  site: Site,
  country: Country,
): { lanes: Lane[]; approaches: Lane[]; entrances: Vec2[] } {
  const boundary = createShapes('polygon', [plan.boundary]);
  const gates = plan.markers.filter(({ kind }) => kind === 'gate');
  const fence = createShapes(
    'path',
    plan.placements.flatMap(({ slot, ends }) => (slot === 'fence' && ends ? [ends] : [])),
  );
  const entrances: Vec2[] = [];
  const approaches: Lane[] = [];
  const lanes = plan.lanes.map((lane): Lane => {
    const leadOut = (points: readonly Vec2[]): Vec2[] => {
      const [beyond] = findNearest(positionsOf(points.slice(-1)), boundary).distance;
      const isAtGate = gates.some(({ at }) => distance(at, points[points.length - 1]) < AT_GATE);
      if (beyond < AT_GATE && !isAtGate) return [...points];
      const longer = [...points, ...onward(points.slice(-2), APPROACH - beyond, lane.width, { site, country, fence })];
      entrances.push(longer[longer.length - 1]);
      // A later road leaves room for the lane's rounded end.
      const [before, end] = longer.slice(-2);
      const tip = partWay(before, end, 1 + lane.width / 2 / distance(before, end));
      approaches.push({ ...lane, points: [...longer.slice(points.length - 1), tip] });
      return longer;
    };
    if (lane.kind === 'path' || lane.points.length < 2) return lane;
    const fromGate = lane.parent ? lane.points : leadOut(lane.points.toReversed()).reverse();
    return { ...lane, points: lane.joins ? fromGate : leadOut(fromGate) };
  });
  for (const gate of gates) {
    const outside = toWorld(gate, [0, APPROACH]);
    const roads = new RoadLines(country.roads(padBox([...gate.at, ...gate.at], 2 * APPROACH)));
    const road = roads.nearest(...gate.at, 1) && roads.nearest(...outside, APPROACH);
    if (road) entrances.push([road.x, road.z]);
  }
  return { lanes, approaches, entrances };
}
