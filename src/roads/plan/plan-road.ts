// A road through waypoints.

import { hypot } from '../../math/scalar.js';
import { type Box, intersectBoxes, padBox, uniteBoxes, type Vec2 } from '../../values/box.js';
import type { Route } from '../route.js';
import { centreLine } from './centre-line.js';
import type { Country, Rules } from './country.js';
import { type Gate, gateAt } from './gates.js';
import { type Laid, layRoute } from './lay-route.js';
import type { Step } from './step.js';
import { type Corridor, Survey } from './survey.js';
import { type Progress, type Region, travel } from './travel.js';
import { type Settled, settleWaypoints, surveyAround } from './waypoints.js';

export interface RoadPlan {
  /** Several where it runs into itself or through a junction; none if there is no way at all. */
  readonly roads: readonly Laid[];
  /** Where it passes for each waypoint. Empty if there is no ground for a road. */
  readonly waypoints: readonly Settled[];
}

/** All that a road through these waypoints may use: the box around them, with room for detours. */
export function regionBox(through: readonly Vec2[], rules: Rules, bounds: Box | undefined): Box {
  const within = (value: number, axis: number): number =>
    bounds ? Math.min(Math.max(value, bounds[axis]), bounds[axis + 2]) : value;
  const box = through.map(([x, z]): Box => [within(x, 0), within(z, 1), within(x, 0), within(z, 1)]).reduce(uniteBoxes);
  const padded = padBox(box, Math.max(0.4 * hypot(box[2] - box[0], box[3] - box[1]), 20 * rules.radius, 300));
  return (bounds && intersectBoxes(padded, bounds)) ?? padded;
}

export function regionOf(country: Country, rules: Rules, box: Box, corridor?: Corridor): Region {
  const survey = (part: Box): Survey => new Survey(country, rules, part, corridor);
  return { overview: survey(box), survey };
}

/** Lays a road leg by leg. Where it must cross or join itself, what there is so far becomes an earlier road. */
class Planner {
  readonly roads: Laid[] = [];
  region: Region;
  /** The end of the way that is not yet a road. */
  private end: Step | undefined;
  private country: Country;

  constructor(
    private readonly given: Country,
    private readonly rules: Rules,
    private readonly box: Box,
    private readonly prefix: string,
  ) {
    this.country = given;
    this.region = regionOf(given, rules, box);
  }

  gate(place: Vec2): Gate {
    return gateAt(surveyAround(this.region, place), place);
  }

  /** Returns the gate that it got to, which is the goal if it can be reached. */
  *leg(from: Vec2, to: Vec2, onward: Vec2 | undefined): Progress<Gate> {
    const { gap, radius } = this.rules;
    const { end } = this;
    const stay = { x: from[0], z: from[1] };
    // Within either of its tightest circles, a place could be reached only by a curl.
    const isInTurn = (side: number): boolean =>
      end !== undefined && hypot(end.x - side * end.dirZ - to[0], end.z + side * end.dirX - to[1]) < radius;
    if (isInTurn(radius) || isInTurn(-radius)) return stay;
    if (end?.trail().some(({ x, z, along }) => end.along - along > 2 * gap && hypot(x - to[0], z - to[1]) < gap))
      this.finish(true);
    let goal = { ...this.gate(to), onward };
    let way = yield* travel(this.region, this.end ?? this.gate(from), goal);
    if (this.end && !way?.arrived) {
      this.finish(true);
      goal = { ...this.gate(to), onward };
      way = yield* travel(this.region, this.gate(from), goal);
    }
    if (!way || way.end.along < 1) return stay;
    this.end = way.end;
    this.end.leeway = 0;
    if (way.arrived && goal.junction) this.finish(true);
    return way.arrived ? goal : way.end;
  }

  finish(goesOn: boolean): void {
    const { rules, given } = this;
    if (!this.end) return;
    const line = centreLine(this.end, rules);
    const id = `${this.prefix}/0,0/${this.roads.length}`;
    this.roads.push(layRoute(this.country, { ...line, id, widths: line.x.map(() => rules.width) }, rules));
    this.end = undefined;
    if (!goesOn) return;
    const own: Route[] = this.roads.map(({ route }) => route);
    this.country = { ...given, roads: (box) => [...given.roads(box), ...own] };
    this.region = regionOf(this.country, rules, this.box);
  }
}

/** `prefix` starts the ids of its routes. */
export function* planRoad(
  country: Country,
  through: readonly Vec2[],
  rules: Rules,
  prefix: string,
): Progress<RoadPlan> {
  const planner = new Planner(country, rules, regionBox(through, rules, country.bounds), prefix);
  const waypoints = settleWaypoints(country, planner.region, through);
  const moveTo = (index: number, { x, z, junction }: Gate): void => {
    const { place, reason } = waypoints[index];
    const isMoved = hypot(x - place[0], z - place[1]) > (junction ? rules.width : 1);
    waypoints[index] = { place: [x, z], reason: isMoved ? (junction ? (reason ?? 'junction') : 'reach') : reason };
  };
  if (waypoints.length > 0) moveTo(0, planner.gate(waypoints[0].place));
  for (let index = 1; index < waypoints.length; index++) {
    const [from, to] = [waypoints[index - 1].place, waypoints[index].place];
    const toHere = ([x, z]: Vec2): number => hypot(x - to[0], z - to[1]);
    if (toHere(from) < 1) continue;
    const onward = waypoints.slice(index).find(({ place }) => toHere(place) > 2 * rules.radius);
    const leg = planner.leg(from, to, onward?.place);
    let step = leg.next();
    for (; !step.done; step = leg.next()) yield (index - 1 + step.value) / (waypoints.length - 1);
    moveTo(index, step.value);
    yield index / (waypoints.length - 1);
  }
  planner.finish(false);
  return { roads: planner.roads, waypoints };
}
