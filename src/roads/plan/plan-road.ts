// A road through waypoints.

import { clamp, hypot } from '../../math/scalar.js';
import { type Box, intersectBoxes, padBox, uniteBoxes, type Vec2 } from '../../values/box.js';
import type { Route } from '../route.js';
import { centreLine } from './centre-line.js';
import type { Country, Rules } from './country.js';
import { UTMOST } from './effort.js';
import { type Gate, gateAt, junctionsOn, roadBeside } from './gates.js';
import { type Laid, layRoute } from './lay-route.js';
import { RoadLines } from './road-lines.js';
import type { Way } from './search.js';
import type { Step } from './step.js';
import { type Corridor, Survey } from './survey.js';
import { type Progress, type Region, travel } from './travel.js';
import { type Settled, settleWaypoints, surveyAround } from './waypoints.js';

export interface RoadPlan {
  /** Several where it runs into itself or through a junction; none if there is no way at all. */
  readonly roads: readonly Laid[];
  /** Where it passes for each waypoint. Empty if there is no ground for a road. */
  readonly waypoints: readonly Settled[];
  /** Where it joins and leaves each earlier road that it had to use. */
  readonly shared: readonly { from: Vec2; to: Vec2 }[];
}

/** In radii, how far short of a waypoint a way may stop before a better one is sought. */
const NEAR_ENOUGH = 1;
/** Shares of the grade limit with which a road that missed a junction's height is planned again. */
const GENTLER = [0.85, 0.7];

/** All that a road through these waypoints may use: the box around them, with room for detours. */
export function regionBox(through: readonly Vec2[], rules: Rules, bounds: Box | undefined): Box {
  const within = (value: number, axis: number): number =>
    bounds ? clamp(value, bounds[axis], bounds[axis + 2]) : value;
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
  roads: readonly Laid[] = [];
  shared: RoadPlan['shared'] = [];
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
    const missBy = ({ x, z }: Gate): number => hypot(x - goal.x, z - goal.z);
    const miss = (tried: Way | undefined): number => (tried?.arrived ? 0 : missBy(tried?.end ?? stay));
    if (miss(way) > NEAR_ENOUGH * radius) {
      const bolder = yield* travel(this.region, this.gate(from), goal, UTMOST);
      if (miss(bolder) < miss(way) - radius / 2) way = bolder;
    }
    if (miss(way) > NEAR_ENOUGH * radius) {
      const before = { ...this };
      const reached = yield* this.share(from, to, onward, way?.end ?? stay);
      if (reached && missBy(reached) < miss(way) - radius / 2) return reached;
      // Takes back the roads that it laid.
      Object.assign(this, before);
    }
    return this.follow(way, goal) ?? stay;
  }

  /**
   * Goes by the earlier road nearest to where a way got stuck, for one that cannot be crossed or left just there. It
   * joins that road wherever it can, and leaves it wherever the goal can be reached from.
   */
  private *share(from: Vec2, to: Vec2, onward: Vec2 | undefined, stuck: Gate): Progress<Gate | undefined> {
    const blocker = this.region.overview.roads.nearest(stuck.x, stuck.z, Infinity);
    if (!blocker) return undefined;
    const road = new RoadLines([blocker.line]);
    const around = ({ x, z }: Gate): Gate & { anyOf: Gate[] } => ({
      x,
      z,
      anyOf: junctionsOn(surveyAround(this.region, [x, z]), blocker.line),
    });
    let joined: Gate | undefined = road.nearest(...from, 0);
    if (!joined) {
      const junctions = around(blocker);
      if (junctions.anyOf.length === 0) return undefined;
      const way = yield* travel(this.region, this.gate(from), junctions, UTMOST);
      if (!way?.arrived) return undefined;
      joined = this.follow(way, way.end) as Gate;
      this.finish(true);
    }
    const nearest = road.nearest(...to, Infinity) as Gate;
    const goal = { ...this.gate(to), onward };
    const missBy = ({ x, z }: Gate): number => hypot(x - to[0], z - to[1]);
    let way = roadBeside(road, this.rules, to) ? undefined : yield* travel(this.region, around(nearest), goal, UTMOST);
    if (way && !way.arrived && missBy(way.end) > missBy(nearest) - NEAR_ENOUGH * this.rules.radius) way = undefined;
    const left = way?.end.trail()[0] ?? nearest;
    this.shared = [...this.shared, { from: [joined.x, joined.z], to: [left.x, left.z] }];
    return this.follow(way, goal) ?? (road.nearest(...to, 0) ? { x: to[0], z: to[1] } : nearest);
  }

  /** Makes a way the road's, if it goes anywhere, and returns the gate that it got to. */
  private follow(way: Way | undefined, goal: Gate): Gate | undefined {
    if (!way || way.end.along < 1) return undefined;
    this.end = way.end;
    this.end.leeway = 0;
    if (way.arrived && goal.junction) this.finish(true);
    return way.arrived ? goal : way.end;
  }

  finish(goesOn: boolean): void {
    const { rules, given } = this;
    if (!this.end) return;
    const line = centreLine(this.end, rules);
    const id = `${this.prefix}/${this.roads.length}`;
    this.roads = [...this.roads, layRoute(this.country, { ...line, id, widths: line.x.map(() => rules.width) }, rules)];
    this.end = undefined;
    if (!goesOn) return;
    const own: Route[] = this.roads.map(({ route }) => route);
    this.country = { ...given, roads: (box) => [...given.roads(box), ...own] };
    this.region = regionOf(this.country, rules, this.box);
  }
}

function* attempt(country: Country, through: readonly Vec2[], rules: Rules, prefix: string): Progress<RoadPlan> {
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
  return { roads: planner.roads, waypoints, shared: planner.shared };
}

function missesJunction({ roads }: RoadPlan): boolean {
  return roads.some(({ missed }) => missed !== undefined);
}

/** `prefix` starts the ids of its routes. */
export function* planRoad(
  country: Country,
  through: readonly Vec2[],
  rules: Rules,
  prefix: string,
): Progress<RoadPlan> {
  const first = yield* attempt(country, through, rules, prefix);
  const shortfall = ({ waypoints }: RoadPlan): number =>
    waypoints.reduce((sum, { place }, at) => sum + hypot(place[0] - through[at][0], place[1] - through[at][1]), 0);
  // The search does not see all that heights must allow for, such as water beside a junction. Another way may fit.
  for (const share of missesJunction(first) ? GENTLER : []) {
    const steps = attempt(country, through, { ...rules, maxGrade: share * rules.maxGrade }, prefix);
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield 1;
    if (!missesJunction(step.value) && shortfall(step.value) <= shortfall(first) + rules.radius) return step.value;
  }
  return first;
}
