// What comes as one mesh with footings of its own: brick walls and houses, and foundations.

import { sidesOf } from '../mesh/rings.js';
import { padBox, type Vec2, type Vec3 } from '../values/box.js';
import { boxAround, distance, fromAbove } from '../values/flat.js';
import { mix, vectorsIn } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';
import type { Body } from './bodies.js';
import { greatest, least } from './extremes.js';
import { cornersWithin, type Facets, hitsOn } from './facets.js';
import type { Report } from './faults.js';
import type { Stretch } from './lines.js';
import { covers, outlineAround, placesBetween, squareAround, trapezoidsOf } from './outlines.js';
import { FLOATS } from './resting.js';
import { boxAt, type Surroundings } from './surroundings.js';

/** Metres between probes of a footing, and how far around each its lowest point is sought. */
export const FOOTING_STEP = 0.5;
const FOOTING_REACH = 0.15;
/** A probe that passes farther than this from a mesh might find only a stone that juts from it. */
const TOUCH = 0.03;
/** What starts this many metres above a floor is an eave or an arch, if the rest of the building comes down lower. */
const OVERHEAD = 1.5;
/** Metres of height that the footprint of a wall or a house stands for, on either side of its foot. */
const PRESENCE = 2;

function bodyOf(label: PlanFeature, at: Vec3, corners: readonly Vec2[]): Body {
  const footprint = outlineAround(corners);
  const [, y] = at;
  return { label, at, footprint, box: boxAround(footprint), base: () => y, bottom: y - PRESENCE, top: y + PRESENCE };
}

/** A house's footprint in convex parts, at the height of its floor. */
export function bodiesOfHouse(house: PlanFeature, courtyards: readonly PlanFeature[]): Body[] {
  const rings = [house, ...courtyards].map((ring) => vectorsIn(ring.points).slice(1).map(fromAbove));
  const [west, north, east, south] = boxAround(rings[0]);
  const at: Vec3 = [(west + east) / 2, house.points[1], (north + south) / 2];
  const isConvex = rings.length === 1 && outlineAround(rings[0]).length === rings[0].length;
  return (isConvex ? rings : trapezoidsOf(rings)).map((corners) => bodyOf(house, at, corners));
}

export function bodiesOfWall(wall: PlanFeature): Body[] {
  const points = vectorsIn(wall.points);
  return points.slice(1).flatMap((to, at) => {
    const from = points[at];
    const length = distance(fromAbove(from), fromAbove(to));
    if (length === 0) return [];
    const corners = [from, to].flatMap(([x, , z], end) =>
      [-0.5, 0.5].map((side): Vec2 => {
        const share = (side * (wall.widths?.[at + end] ?? 0)) / length;
        return [x + share * (to[2] - from[2]), z - share * (to[0] - from[0])];
      }),
    );
    return [bodyOf(wall, mix(from, to, 0.5), corners)];
  });
}

/** The lowest point of some meshes around a place, and its height above the ground there. */
function footingAt(meshes: readonly Facets[], [x, z]: Vec2, around: Surroundings): { at: Vec3; measured: number }[] {
  if (cornersWithin(meshes, squareAround(x, z, TOUCH)).length === 0) return [];
  const square = squareAround(x, z, FOOTING_REACH);
  const lowest = least(cornersWithin(meshes, square), ([, y]) => y);
  const ground = greatest(cornersWithin(around.ground.touching(boxAround(square)), square), ([, y]) => y);
  return around.holds(x, z) && Number.isFinite(lowest - ground)
    ? [{ at: [x, lowest, z], measured: lowest - ground }]
    : [];
}

/** Whether a wall is meant to be off the ground at a place: over a road or a gateway, or within a tower. */
function isOpen(line: PlanFeature, place: Vec3, around: Surroundings): boolean {
  const [x, , z] = place;
  const near = boxAt(place, FOOTING_STEP);
  return (
    hitsOn(around.roads(near), x, z, FOOTING_STEP).length > 0 ||
    (line.role === 'wall' && around.tagged('door', near).length > 0) ||
    around.bodies
      .touching(near)
      .some(({ label, footprint }) => label !== line && label.role === 'building' && covers(footprint, x, z))
  );
}

/** `line` is a wall's centre line or a house's outline. */
export function judgeFootings(line: PlanFeature, stretch: Stretch, around: Surroundings, report: Report): void {
  const meshes = around.solids
    .touching(padBox(stretch.box, FOOTING_REACH))
    .filter(({ label }) => label.id === line.id || label.parent === (line.parent ?? line.id));
  const footings = stretch
    .places()
    .filter((place) => !isOpen(line, place, around))
    .flatMap((place) => footingAt(meshes, fromAbove(place), around).map((each) => ({ ...each, floor: place[1] })));
  const low = footings.filter(({ at, floor }) => at[1] < floor + OVERHEAD);
  const isAloft = low.length === 0 && footings.length * FOOTING_STEP > 2 * OVERHEAD;
  for (const { at, measured } of isAloft ? footings : low) report(line, { ...FLOATS, at, measured });
}

export function judgeFoundation(foundation: Facets, around: Surroundings, report: Report): void {
  const outline = outlineAround(foundation.triangles().flat().map(fromAbove));
  const meshes = around.ways.touching(foundation.box).filter(({ label }) => label.role === 'foundation');
  for (const place of sidesOf(outline).flatMap(([from, to]) => placesBetween(from, to, FOOTING_STEP)))
    for (const footing of footingAt(meshes, place, around)) report(foundation.label, { ...FLOATS, ...footing });
}
