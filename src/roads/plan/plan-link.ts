// One road of a network. It keeps to the ground that is nearer to its own spine than to any other, so it needs to know
// nothing of the other roads, and never meets one but at a site.

import { hypot } from '../../math/scalar.js';
import { distancesAlong } from '../../path/distances.js';
import { intersectBoxes } from '../../values/box.js';
import type { Positions } from '../../values/samples.js';
import { finish } from '../../values/steps.js';
import type { Route } from '../route.js';
import { centreLine } from './centre-line.js';
import type { Country, Rules } from './country.js';
import { exitFrom, type Gate } from './gates.js';
import { EASING, FREEBOARD, layRoute } from './lay-route.js';
import type { Link } from './links.js';
import { regionOf } from './plan-road.js';
import { distanceToSegment } from './road-lines.js';
import type { Corridor } from './survey.js';
import { type Region, travel } from './travel.js';
import { surveyAround } from './waypoints.js';

/** Metres: more than a distance's rounding error anywhere in a world. */
const ROUNDING = 1e-4;

function toSpine(spine: Positions, x: number, z: number): number {
  return Math.min(
    distanceToSegment(spine, 0, x, z),
    distanceToSegment(spine, 1, x, z),
    distanceToSegment(spine, 2, x, z),
  );
}

/** Two roads that each keep half the gap from the border between their spines keep the whole gap from each other. */
function corridorOf({ spine, sway }: Link, rivals: readonly Positions[], { gap, width }: Rules): Corridor {
  return ({ x, z }) => {
    const spares = new Float64Array(x.length);
    // The least that each rival's distance can be: it shrinks no faster than the samples move.
    const atLeast = new Float64Array(rivals.length);
    for (let at = 0; at < x.length; at++) {
      const moved = at === 0 ? 0 : Math.abs(x[at] - x[at - 1]) + Math.abs(z[at] - z[at - 1]) + ROUNDING;
      const own = toSpine(spine, x[at], z[at]);
      let spare = sway - width - own;
      for (let rival = 0; rival < rivals.length; rival++) {
        atLeast[rival] -= moved;
        if (spare <= -gap * 2 || (atLeast[rival] - own - gap) / 2 - 1 >= spare) continue;
        atLeast[rival] = toSpine(rivals[rival], x[at], z[at]);
        spare = Math.min(spare, (atLeast[rival] - own - gap) / 2 - 1);
      }
      spares[at] = spare;
    }
    return spares;
  };
}

/** The junction at a corner of the spine, left toward another. Its height hangs on nothing but its place. */
function siteGate(
  country: Country,
  region: Region,
  spine: Positions,
  corner: number,
  toward: number,
): Gate | undefined {
  const [x, z] = [spine.x[corner], spine.z[corner]];
  const [dx, dz] = [spine.x[toward] - x, spine.z[toward] - z];
  const exit = exitFrom(surveyAround(region, [x, z]), { x, z, dirX: dx / hypot(dx, dz), dirZ: dz / hypot(dx, dz) });
  const [level] = country.waterLevels({ x: Float64Array.of(x), z: Float64Array.of(z) });
  return exit && { x, z, junction: { y: Math.max(country.ground.heightAt(x, z), level + FREEBOARD), exits: [exit] } };
}

/** The link's road, if there is a way. */
export function planLink(country: Country, link: Link, rivals: readonly Positions[], rules: Rules): Route | undefined {
  const box = intersectBoxes(link.box, country.bounds ?? link.box) ?? link.box;
  const region = regionOf(country, rules, box, corridorOf(link, rivals, rules));
  const [from, to] = [siteGate(country, region, link.spine, 0, 1), siteGate(country, region, link.spine, 3, 2)];
  if (!from?.junction || !to?.junction) return undefined;
  const way = finish(travel(region, from, to));
  if (!way?.arrived) return undefined;

  const line = centreLine(way.end, rules);
  // The last steps add up to the site only within rounding.
  line.x[line.x.length - 1] = to.x;
  line.z[line.z.length - 1] = to.z;
  const [start, end] = [from.junction, to.junction];
  const pins = distancesAlong(line).map((along, _, all) => {
    if (along <= start.exits[0].length - EASING / 2) return start.y;
    return all[all.length - 1] - along <= end.exits[0].length - EASING / 2 ? end.y : Number.NaN;
  });
  const { route, missed } = layRoute(
    country,
    { ...line, id: link.name, pins, widths: pins.map(() => rules.width) },
    rules,
  );
  return missed === undefined ? route : undefined;
}
