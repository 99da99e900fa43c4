// A land as a settlement's planner sees it.

import { contentHash } from '../../math/content-hash.js';
import { hypot } from '../../math/scalar.js';
import { findNearest } from '../../path/nearest.js';
import { runsWhere } from '../../roads/plan/spans.js';
import type { Site } from '../../settlement/plan.js';
import {
  distancesToEnclosures,
  distancesToWorks,
  enclosuresOf,
  roadsOf,
  waterLevels,
} from '../../terrain/land-queries.js';
import type { Box, Vec2 } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Land } from '../../values/land.js';
import type { PlanFeature } from '../../values/works.js';
import { obstaclesOf } from '../roads/planning.js';

/** Metres that each of two neighbours leaves on its side of the line halfway between them. */
const MARCH = 6;

export interface SiteOptions {
  /** All that the settlement may read. */
  readonly box: Box;
  readonly bounds?: Box;
  /** Its own centre, and those of settlements that are planned apart from it. It keeps to the ground nearest its own. */
  readonly rivalry?: { readonly center: Vec2; readonly rivals: readonly Vec2[] };
}

/** The parts of a road that lie outside the earlier settlements in a box: their streets are their own. */
function openStretches(road: PlanFeature, { works }: Land, box: Box): PlanFeature[] {
  const { id, points, widths } = road;
  const enclosures = enclosuresOf(works, box);
  if (!widths || enclosures.length === 0) return [road];
  const [x, z] = [0, 2].map((axis) => widths.map((_, at) => points[3 * at + axis]));
  const distances = enclosures.map(({ boundary }) => findNearest({ x, z }, boundary, { maxDistance: 1 }).distance);
  return runsWhere(widths.length, (at) => distances.every((each) => each[at] > 0))
    .filter(([first, last]) => first < last)
    .map(([first, last]) => ({
      ...road,
      id: first > 0 ? `${id}/${first}` : id,
      points: points.subarray(3 * first, 3 * last + 3),
      widths: widths.subarray(first, last + 1),
    }));
}

export function siteOf(land: Land, { box, bounds, rivalry }: SiteOptions): Site {
  const built = land.works.filter(({ role }) => role !== 'water' && role !== 'road');
  const obstacles = obstaclesOf(land, box);
  const { center = [0, 0], rivals = [] } = rivalry ?? {};
  const toMarch = (x: number, z: number, rival: Vec2): number => {
    const apart = distance(center, rival);
    const toward = (x - center[0]) * (rival[0] - center[0]) + (z - center[1]) * (rival[1] - center[1]);
    return apart / 2 - toward / apart - MARCH;
  };
  return {
    bounds,
    roads: roadsOf(land, box).flatMap((road) => openStretches(road, land, box)),
    heights: ({ x, z }) => x.map((_, row) => land.surface.heightAt(x[row], z[row])),
    waterLevels: (positions) => waterLevels(land, positions),
    clearances(positions, maxDistance) {
      if (positions.x.length === 0) return new Float64Array(0);
      const toEnclosures = distancesToEnclosures(built, positions, maxDistance);
      return distancesToWorks(built, positions, maxDistance).map((toWorks, row) => {
        const [x, z] = [positions.x[row], positions.z[row]];
        let least = Math.min(toWorks, toEnclosures[row]);
        for (const rival of rivals) least = Math.min(least, toMarch(x, z, rival));
        for (const discs of obstacles) {
          for (let at = 0; at < discs.count; at++)
            least = Math.min(least, hypot(discs.x[at] - x, discs.z[at] - z) - discs.attributes.radius[at]);
        }
        return least;
      });
    },
  };
}

/** Covers all that `siteOf` reads of a land. No plant or prop enters it. */
export function siteKey(land: Land, box: Box): string {
  return contentHash(
    box,
    land.groundKey(box),
    obstaclesOf(land, box).map(({ x, z, attributes }) => [x, z, attributes.radius]),
  );
}
