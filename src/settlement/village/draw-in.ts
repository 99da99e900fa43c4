// Once the houses stand, lanes that lead nowhere go, and the boundary closes in on what is left.

import { cosDegrees } from '../../math/trigonometry.js';
import { sidesOf } from '../../mesh/rings.js';
import type { Vec2 } from '../../values/box.js';
import { crossing, distance, facing, type Line, partWay, step, yawTowards } from '../flat.js';
import type { Lane } from '../plan.js';
import { use, type Village } from './village.js';

/** Metres that the boundary keeps from what it holds, where it has the room. */
const MARGIN = 8;
/** It never closes in to less than this share of its radius. */
const TIGHTEST = 0.6;

/** The first and last point of each lane that must stay. */
function neededStretches(village: Village): Map<Lane, Vec2> {
  const stretches = new Map<Lane, Vec2>();
  for (const lane of village.draft.lanes.toReversed()) {
    const used = village.used.get(lane);
    if (!used) continue;
    for (const station of village.junctions.get(lane) ?? []) use(village, station);
    const end = lane.points.length - 1;
    stretches.set(lane, [lane.parent ? 0 : used[0], lane.joins ? end : Math.min(Math.max(used[1] + 1, 3), end)]);
  }
  return stretches;
}

/** The boundary drawn in, corner by corner, towards the centre. */
function hug(boundary: Line, center: Vec2, contents: Line): Line {
  const count = boundary.length;
  const limits = boundary.map((corner) => distance(center, corner));
  const ways = boundary.map((corner) => facing(yawTowards(center, corner)));
  let radii = ways.map(([x, z], corner) => {
    let radius = TIGHTEST * limits[corner];
    for (const point of contents) {
      const aside = (point[0] - center[0]) * z - (point[1] - center[1]) * x;
      if (Math.abs(aside) > MARGIN) continue;
      const ahead = (point[0] - center[0]) * x + (point[1] - center[1]) * z;
      radius = Math.max(radius, ahead + Math.sqrt(MARGIN * MARGIN - aside * aside));
    }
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
    if (share > 0.02) tail.push(partWay(points[at], points[at + way], share));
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
    const contents = [...held, ...lanes, ...paths.map(({ points }) => points[0])];
    draft.setBoundary(hug(draft.boundary, draft.options.center, contents));
  }
  const lanes = draft.lanes.flatMap((lane) => {
    const [first, last] = stretches.get(lane) ?? [];
    if (first === undefined || last === undefined) return [];
    const head = tailOf(lane.points, first, -1, draft.boundary).reverse();
    const tail = outlets.has(lane) ? tailOf(lane.points, last, 1, draft.boundary) : [];
    return [{ ...lane, points: [...head, ...lane.points.slice(first, last + 1), ...tail] }];
  });
  draft.lanes.splice(0, Infinity, ...lanes, ...paths);
  draft.claims.release('lane');
  for (const { points, width } of [...draft.roads, ...lanes]) draft.claims.addLine('lane', points, width);
}
