// Moves each waypoint to the nearest place that a road can use and reach.

import { clamp, hypot } from '../../math/scalar.js';
import { boxOwns, intersectBoxes, padBox, type Vec2 } from '../../values/box.js';
import { CostMap } from './cost-map.js';
import { CLIFF, type Country } from './country.js';
import type { Survey } from './survey.js';
import type { Region } from './travel.js';

export type Reason = 'bounds' | 'water' | 'claim' | 'cliff' | 'reach' | 'junction';

/** Where a waypoint is to be, and why not where it was. */
export interface Settled {
  readonly place: Vec2;
  readonly reason?: Reason;
}

/** In samples of a close survey, how far around a waypoint is looked at closely. */
const LOOK_AROUND = 30;

/** A close survey that holds a place, or the nearest part of the region. */
export function surveyAround({ overview, survey }: Region, [x, z]: Vec2): Survey {
  if (overview.close) return overview;
  const [minX, minZ, maxX, maxZ] = overview.box;
  const [atX, atZ] = [clamp(x, minX, maxX), clamp(z, minZ, maxZ)];
  const box = padBox([atX, atZ, atX, atZ], LOOK_AROUND * overview.rules.sampling);
  return survey(intersectBoxes(box, overview.box) ?? box);
}

function objectionTo(survey: Survey, [x, z]: Vec2): Reason | undefined {
  if (!survey.moveTo(x, z)) return 'bounds';
  if (survey.read(survey.shore) < 0.25) return 'water';
  if (survey.read(survey.room) < 0.25) return 'claim';
  return survey.read(survey.slope) > 0.9 * CLIFF ? 'cliff' : undefined;
}

/** The nearest sample that is firm and passes a test. */
function nearestSample(survey: Survey, [x, z]: Vec2, test: (sample: number) => boolean): Vec2 | undefined {
  const { positions } = survey;
  let [least, found]: [number, Vec2 | undefined] = [Infinity, undefined];
  for (let sample = 0; sample < positions.x.length; sample++) {
    const distance = hypot(positions.x[sample] - x, positions.z[sample] - z);
    if (distance >= least || !survey.isFirm(sample) || !test(sample)) continue;
    const place: Vec2 = [positions.x[sample], positions.z[sample]];
    if (!objectionTo(survey, place)) [least, found] = [distance, place];
  }
  return found;
}

/** The nearest usable place that a close look finds. */
function settleNearby(country: Country, region: Region, given: Vec2): Settled | undefined {
  const survey = surveyAround(region, given);
  const objection = objectionTo(survey, given);
  if (!objection) return { place: given };
  const place = nearestSample(survey, given, (sample) => Math.min(survey.shore[sample], survey.room[sample]) > 2);
  const { bounds } = country;
  if (!bounds || boxOwns(padBox(bounds, -survey.rules.berth), ...given)) return place && { place, reason: objection };
  // A road may be led right to the world's edge, and stops just short of it.
  const inner = padBox(bounds, -survey.rules.width / 2 - 2.5);
  const inside: Vec2 = [clamp(given[0], inner[0], inner[2]), clamp(given[1], inner[1], inner[3])];
  const outside = boxOwns(padBox(bounds, 1e-6), ...given) ? undefined : 'bounds';
  const still = objectionTo(survey, inside);
  return still ? place && { place, reason: outside ?? still } : { place: inside, reason: outside };
}

/** Of the parts of the country that a road cannot leave, the one with most waypoints, and then with most ground. */
function mainland(overview: Survey, places: readonly Vec2[]): CostMap | undefined {
  const parts: { map: CostMap; waypoints: number; size: number }[] = [];
  for (const [x, z] of places) {
    const part = parts.find(({ map }) => map.at(x, z) < Infinity);
    if (part) part.waypoints++;
    else {
      const map = new CostMap(overview, [{ x, z }]);
      parts.push({ map, waypoints: 1, size: map.costs.reduce((sum, cost) => sum + Number(cost < Infinity), 0) });
    }
  }
  return parts.sort((a, b) => b.waypoints - a.waypoints || b.size - a.size)[0]?.map;
}

/** A place for each waypoint; none at all if the region has no ground for a road. */
export function settleWaypoints(country: Country, region: Region, through: readonly Vec2[]): Settled[] {
  const { overview } = region;
  const afar = (given: Vec2, test: (sample: number) => boolean, reason: Reason): Settled | undefined => {
    const place = nearestSample(overview, given, test);
    return place && { place: settleNearby(country, region, place)?.place ?? place, reason };
  };
  const usable = through.flatMap(
    (given) =>
      settleNearby(country, region, given) ?? afar(given, () => true, objectionTo(overview, given) ?? 'reach') ?? [],
  );
  if (usable.length < through.length) return [];
  const map = mainland(
    overview,
    usable.map(({ place }) => place),
  ) as CostMap;
  return usable.map((settled, index) => {
    if (map.at(...settled.place) < Infinity) return settled;
    return afar(through[index], (sample) => map.costs[sample] < Infinity, settled.reason ?? 'reach') ?? settled;
  });
}
