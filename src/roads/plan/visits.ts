// A road whose waypoints lie in settlements. Within one it uses the lanes, so it is planned from gate to gate.

import { findNearest } from '../../path/nearest.js';
import { type Box, padBox, type Vec2 } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Enclosure } from '../../values/works.js';
import type { Country, Rules } from './country.js';
import { planRoad, type RoadPlan } from './plan-road.js';
import type { Progress } from './travel.js';
import type { Settled } from './waypoints.js';

/** Metres beyond a boundary within which a waypoint means the settlement. */
const FRINGE = 3;
/** The most pairs of entrances that one stretch tries. */
const MOST_TRIES = 3;

/** For each waypoint, the settlement that it lies in, if that can be entered. */
export type Visits = readonly (Enclosure | undefined)[];

export function visitsOf(through: readonly Vec2[], enclosuresIn: (box: Box) => readonly Enclosure[]): Visits {
  return through.map(([x, z]) =>
    enclosuresIn(padBox([x, z, x, z], FRINGE)).find(
      ({ boundary, entrances }) =>
        entrances.length > 0 &&
        findNearest({ x: Float64Array.of(x), z: Float64Array.of(z) }, boundary).distance[0] < FRINGE,
    ),
  );
}

/** The first and last waypoint of each stretch that lies outside all settlements. */
function stretchesOf(visits: Visits): Vec2[] {
  const ends = [...visits.keys()].filter((at) => at === 0 || at === visits.length - 1 || visits[at]);
  return ends
    .slice(1)
    .map((last, at): Vec2 => [ends[at], last])
    .filter(([first, last]) => last > first + 1 || !visits[first] || visits[first] !== visits[last]);
}

/** The waypoints of a stretch with entrances for its ends, in every way, the shortest first. */
function choicesOf(places: readonly Vec2[], from: Enclosure | undefined, to: Enclosure | undefined): Vec2[][] {
  const [start, end] = [places[0], places[places.length - 1]];
  const lengthOf = (choice: Vec2[]): number =>
    [...choice, end].reduce((sum, place, at) => sum + distance(choice[at - 1] ?? start, place), 0);
  return (from?.entrances ?? [start])
    .flatMap((first) => (to?.entrances ?? [end]).map((last) => [first, ...places.slice(1, -1), last]))
    .sort((a, b) => lengthOf(a) - lengthOf(b));
}

/** Whether a road that was sent to an entrance is joined to the lanes, there or by way of another road. */
function isJoined(settled: Settled | undefined): boolean {
  return settled !== undefined && (settled.reason === undefined || settled.reason === 'junction');
}

/** As `planRoad`. A waypoint that the road reaches by a settlement's lanes counts as passed. */
export function* planVisits(
  given: Country,
  through: readonly Vec2[],
  visits: Visits,
  rules: Rules,
  salt: string,
): Progress<RoadPlan> {
  const roads: RoadPlan['roads'][number][] = [];
  const shared: RoadPlan['shared'][number][] = [];
  const waypoints = through.map((place): Settled => ({ place }));
  const stretches = stretchesOf(visits);
  for (const [index, [first, last]] of stretches.entries()) {
    const own = roads.map(({ route }) => route);
    const country: Country = { ...given, roads: (box) => [...given.roads(box), ...own] };
    const faultsOf = (plan: RoadPlan): number =>
      [first, last].filter((end) => visits[end] && !isJoined(plan.waypoints[end - first])).length +
      plan.roads.filter(({ missed }) => missed !== undefined).length / 2;
    let best: RoadPlan | undefined;
    for (const choice of choicesOf(through.slice(first, last + 1), visits[first], visits[last]).slice(0, MOST_TRIES)) {
      const steps = planRoad(country, choice, rules, `${salt}/${index},0`);
      let step = steps.next();
      for (; !step.done; step = steps.next()) yield (index + (best ? 1 : step.value)) / stretches.length;
      if (!best || faultsOf(step.value) < faultsOf(best)) best = step.value;
      if (faultsOf(best) === 0) break;
    }
    roads.push(...(best as RoadPlan).roads);
    shared.push(...(best as RoadPlan).shared);
    for (const [at, settled] of (best as RoadPlan).waypoints.entries())
      if (!visits[first + at] || !isJoined(settled)) waypoints[first + at] = settled;
  }
  return { roads, waypoints, shared };
}
