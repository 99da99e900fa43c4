// One leg of a road, of any length. A long one is searched a window at a time, along the way that a coarse survey finds.

import { hypot } from '../../math/scalar.js';
import { type Box, intersectBoxes, padBox } from '../../values/box.js';
import { boxOfSamples } from '../../values/samples.js';
import { CostMap } from './cost-map.js';
import { type Effort, USUAL } from './effort.js';
import type { Gate } from './gates.js';
import { search, type Way } from './search.js';
import type { Step } from './step.js';
import type { Survey } from './survey.js';

/** In samples of a close survey: how far a window looks along the guide, and how far to its sides. */
const WINDOW_AHEAD = 110;
const WINDOW_SIDE = 55;
/** The share of each window's way that is kept. The rest only showed that the way goes on. */
const KEPT = 0.7;

/** Work done a step at a time. It yields how far it is, from 0 to 1. */
export type Progress<Result> = Generator<number, Result, void>;

/** All the country that a road may use, and a way to look closely at a part of it. */
export interface Region {
  readonly overview: Survey;
  survey(box: Box): Survey;
}

/** Points along the cheapest way over a coarse survey, no farther apart than `spacing`. */
function guideBetween(overview: Survey, from: Gate, goal: Gate, spacing: number): Gate[] {
  const { costs, next } = new CostMap(overview, [goal], from);
  const [first] = overview.corners(from.x, from.z).sort((a, b) => costs[a] - costs[b] || a - b);
  const corners: Gate[] = [];
  for (let sample = next[first]; sample >= 0; sample = next[sample]) {
    corners.push({ x: overview.positions.x[sample], z: overview.positions.z[sample] });
  }
  return [...corners, goal].flatMap((to, index) => {
    const { x, z } = corners[index - 1] ?? from;
    const count = Math.max(Math.ceil(hypot(to.x - x, to.z - z) / spacing), 1);
    const at = (share: number): Gate => ({ x: x + share * (to.x - x), z: z + share * (to.z - z) });
    return Array.from({ length: count }, (_, part) => at((part + 1) / count));
  });
}

export function* travel(
  region: Region,
  from: Gate | Step,
  goal: Gate,
  effort: Effort = USUAL,
): Progress<Way | undefined> {
  const { overview } = region;
  if (overview.close) return search(overview, from, goal, effort);
  const { sampling } = overview.rules;
  const guide = guideBetween(overview, from, goal, 10 * sampling);
  let here = from;
  let way: Way | undefined;
  for (let first = 0, failures = 0; failures < 2; ) {
    let last = first;
    const isWithin = ({ x, z }: Gate): boolean =>
      hypot(x - guide[first].x, z - guide[first].z) < WINDOW_AHEAD * sampling;
    while (last + 1 < guide.length && isWithin(guide[last + 1])) last++;
    const final = last === guide.length - 1;
    const seen = [here, ...guide.slice(first, last + 1)];
    const box = boxOfSamples({ x: Float64Array.from(seen, ({ x }) => x), z: Float64Array.from(seen, ({ z }) => z) });
    const survey = region.survey(intersectBoxes(padBox(box, WINDOW_SIDE * sampling), overview.box) ?? overview.box);
    way = search(survey, here, final ? goal : { ...guide[last], radius: 15 * sampling }, effort);
    if (!way || final) return way;
    failures = way.arrived ? 0 : failures + 1;

    const setOut = 'along' in here ? here.along : 0;
    let kept = way.end;
    while (kept.parent && (kept.midway || kept.along - setOut > KEPT * (way.end.along - setOut))) kept = kept.parent;
    if (kept.along > setOut) here = kept;
    const distance = ({ x, z }: Gate): number => hypot(x - here.x, z - here.z);
    // Each window begins farther along the guide than the last, so there is an end to them.
    first++;
    for (let index = first; index <= last; index++) if (distance(guide[index]) < distance(guide[first])) first = index;
    yield first / guide.length;
  }
  return way && { ...way, arrived: false };
}
