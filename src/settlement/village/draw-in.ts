// Once the houses stand, lanes that lead nowhere go, and the boundary closes in on what is left.

import { cosDegrees } from '../../math/trigonometry.js';
import { sidesOf } from '../../mesh/rings.js';
import type { Vec2 } from '../../values/box.js';
import {
  crossing,
  distance,
  facing,
  type Line,
  partWay,
  rayThrough,
  step,
  yawAt,
  yawTowards,
} from '../../values/flat.js';
import type { Lane } from '../plan.js';
import { use, type Village } from './village.js';

/** Metres that the boundary keeps from what it holds, where it has the room. */
const MARGIN = 6.5;
/** It never closes in to less than this share of its radius. */
const TIGHTEST = 0.72;

/** Points by which a loop may prolong the lane that it joins. */
const LONGEST_DETOUR = 10;
/** Metres from water within which a lane is a bridge or its approach. */
const SHORE = 6;

/** The first and last point of each lane that must stay. */
function neededStretches(village: Village): Map<Lane, Vec2> {
  const { survey, depths } = village.draft;
  const stretches = new Map<Lane, Vec2>();
  for (const lane of village.draft.lanes.toReversed()) {
    const used = village.used.get(lane);
    if (!used) continue;
    const end = lane.points.length - 1;
    const junctions = village.junctions.get(lane) ?? [];
    // A loop that would wander far beyond the last houses stops among them.
    const met = junctions[1];
    const detour = met && met.street.kind !== 'road' ? met.index - (village.used.get(met.street)?.[1] ?? 0) : 0;
    if (met && met.street !== junctions[0].street && (detour > LONGEST_DETOUR || end - used[1] > 5 * LONGEST_DETOUR))
      junctions.pop();
    for (const station of junctions) use(village, station);
    const toWater = lane.points.map((at) => survey.toWater.at(at));
    const shores = toWater.flatMap((metres, index) => (metres < SHORE ? [index] : []));
    // No gate may fall on a bridge, and no bridge is built for the sake of a second gate.
    if (shores.some((index) => index > used[1])) village.outlets.delete(lane);
    const first = lane.parent ? 0 : Math.min(used[0], ...shores);
    let last = junctions.length > 1 ? end : used[1];
    // It runs a little past its last house, and well off a bridge, but never towards the water.
    const isShort = (): boolean => last <= Math.max(used[1], 2) || toWater[last] < SHORE;
    while (last < end && isShort() && toWater[last + 1] >= Math.min(toWater[last], SHORE)) last++;
    // One that would stop just short of the fence goes through it.
    if (depths.at(lane.points[last]) < 8 && depths.at(lane.points[end]) < 2) village.outlets.add(lane);
    stretches.set(lane, [first, last]);
  }
  return stretches;
}

/** The boundary drawn in, corner by corner, towards the centre. */
function hug(boundary: Line, center: Vec2, contents: Line): Line {
  const count = boundary.length;
  const limits = boundary.map((corner) => distance(center, corner));
  const ways = boundary.map((corner) => facing(yawTowards(center, corner)));
  let radii = ways.map((way, corner) => {
    let radius = TIGHTEST * limits[corner];
    for (const point of contents) radius = Math.max(radius, rayThrough(center, way, point, MARGIN)?.[1] ?? 0);
    return radius;
  });
  // Like a slack rope: it spans narrow bays and sags a little into wide ones. Then its corners are eased outward.
  const around = (corner: number): number => (radii[(corner + count - 1) % count] + radii[(corner + 1) % count]) / 2;
  const chord = cosDegrees(360 / count);
  for (let pass = 0; pass < count; pass++)
    radii = radii.map((radius, at) => Math.max(radius, chord * around(at) - 0.25));
  const least = radii;
  radii = radii.map((radius, at) => Math.max(radius, radii[(at + 1) % count] - 1, radii[(at + count - 1) % count] - 1));
  for (let pass = 0; pass < 3; pass++)
    radii = radii.map((radius, at) => Math.max(least[at], (radius + around(at)) / 2));
  return radii.map((radius, at) => (radius < limits[at] ? step(center, ways[at], radius) : boundary[at]));
}

/** The points from one of a lane's own to where it first meets the boundary, going one `way` along it. */
function tailOf(points: Line, from: number, way: number, boundary: Line): Vec2[] {
  const sides = sidesOf(boundary);
  const tail: Vec2[] = [];
  for (let at = from; points[at + way]; at += way) {
    const shares = sides.flatMap(([a, b]) => crossing(points[at], points[at + way], a, b) ?? []);
    const share = Math.min(...shares, 1);
    const next = partWay(points[at], points[at + way], share);
    // The last step is never a sliver.
    if (share < 0.3 && tail.length > 0) tail[tail.length - 1] = partWay(points[at - way], next, 0.5);
    if (share > 1e-3 || tail.length > 0) tail.push(next);
    if (shares.length > 0) break;
  }
  return tail;
}

/** `held` are the corners of all that the boundary must hold besides the lanes. */
export function drawIn(village: Village, held: Line): void {
  const { draft, outlets } = village;
  const stretches = neededStretches(village);
  const paths = draft.lanes.filter(({ kind }) => kind === 'path');
  if (!draft.options.boundary && held.length > 0) {
    const lanes = [...stretches].flatMap(([{ points }, [first, last]]) => points.slice(first, last + 1));
    // It must not come to lie along a road: only where that leads outward may it cross.
    const { center } = draft.options;
    const roads = draft.roads.flatMap(({ points }) =>
      points.filter(
        (at, index) =>
          draft.depths.at(at) > 0 && Math.abs(cosDegrees(yawAt(points, index) - yawTowards(center, at))) < 0.7,
      ),
    );
    const contents = [...held, ...lanes, ...roads, ...paths.map(({ points }) => points[0])];
    draft.setBoundary(hug(draft.boundary, center, contents));
  }
  const lanes = draft.lanes.flatMap((lane) => {
    const [first, last] = stretches.get(lane) ?? [];
    if (first === undefined || last === undefined) return [];
    const head = tailOf(lane.points, first, -1, draft.boundary).reverse();
    const tail = outlets.has(lane) ? tailOf(lane.points, last, 1, draft.boundary) : [];
    const { joins, ...deadEnd } = lane;
    return [
      {
        ...(joins && last === lane.points.length - 1 ? lane : deadEnd),
        points: [...head, ...lane.points.slice(first, last + 1), ...tail],
      },
    ];
  });
  draft.lanes.splice(0, Infinity, ...lanes, ...paths);
  draft.claims.release('lane');
  draft.claims.release('bridge');
  for (const street of [...draft.roads, ...lanes]) draft.claimStreet(street);
}
