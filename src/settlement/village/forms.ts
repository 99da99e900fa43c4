// What each form of village adds to its main street: the first lanes, and the green or square.

import { clamp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, partWay, step, yawAt, yawTowards } from '../../values/flat.js';
import type { Lane } from '../plan.js';
import { routeLane } from '../route-lane.js';
import type { Station } from '../streets.js';
import { layBranch } from './branches.js';
import { joinBackToBack } from './main-street.js';
import { centerpieceOf, openSquare } from './square.js';
import { openLane, pointOf, use, type Village } from './village.js';

const HOUSES_PER_GREEN = 80;

/** A lane that leaves a street before a station, bows `out` metres to one side, and comes back after it. */
function layLoop(
  village: Village,
  { street, index }: Station,
  side: number,
  half: number,
  out: number,
): Lane | undefined {
  const { draft, laneWidth, effort } = village;
  const [from, to] = [-1, 1].map((way) => ({ street, index: index + way * Math.round(half / 2) }));
  if (from.index < 4 || to.index > street.points.length - 3) return undefined;
  const yaw = yawTowards(pointOf(from), pointOf(to));
  const apex = step(street.points[index], facing(yaw + 90 * side), out);
  const inset = village.house[1] + 3;
  const cramped = [pointOf(from), pointOf(to)].some((at) => draft.survey.toWater.at(at) < 8 || draft.depths.at(at) < 8);
  if (cramped || draft.depths.at(apex) < inset) return undefined;
  const route = { from: apex, width: laneWidth, apart: 0.6 * out, inset, steep: effort.tight };
  const back = routeLane(draft, { ...route, yaw: yaw + 180, to: pointOf(from), bend: [0.22 * side, 0] });
  const on = back && routeLane(draft, { ...route, yaw, to: pointOf(to), bend: [-0.22 * side, 0] });
  const line = back && on && joinBackToBack(back, on, 10);
  return line && openLane(village, 'lane', line, from, to);
}

function layGreen(village: Village, heart: Station, side: number): boolean {
  const reach = clamp(0.3 * village.radius, 15, 40) * village.dice.roll('green', 0.9, 1.2);
  for (const [way, scale] of [side, -side, side, -side].map((way, at) => [way, at < 2 ? 1 : 0.75])) {
    const out = reach * scale * village.dice.roll('breadth', 1, 1.3);
    const loop = layLoop(village, heart, way, reach * scale, out);
    if (!loop) continue;
    const apex = { street: loop, index: loop.points.length >> 1 };
    use(village, apex);
    village.heart = partWay(pointOf(heart), pointOf(apex), 0.48);
    return openSquare(village, 'green', [village.heart], 2 * reach);
  }
  return false;
}

/** Lays the lanes that give the village its form, and opens its green or square. */
export function layForm(village: Village, heart: Station): void {
  const { dice, form, radius, apart, draft } = village;
  const side = dice.side('side');
  const along = yawAt(heart.street.points, heart.index);
  if (form === 'green' && layGreen(village, heart, side)) return;
  let yaws = [90 * side, -90 * side, 60 * side, -120 * side, 120 * side, -60 * side, 0];
  if (form === 'crossroads') {
    const skew = dice.roll('skew', -18, 18);
    for (const way of [side, -side]) layBranch(village, heart, along + 90 * way + skew, 2 * radius, true);
    yaws = [45, 225, 135, 315].map((turn) => side * turn + skew / 2);
  } else if (form === 'fork') {
    const arm = layBranch(village, heart, along + 58, 2 * radius, true);
    if (arm) yaws = [25, ...yaws];
  } else if (form === 'ring') {
    for (const way of [side, -side]) {
      const out = Math.max(1.25 * apart, 0.28 * radius) * dice.at(way).roll('ring', 1, 1.25);
      const loop = layLoop(village, heart, way, out, out) ?? layLoop(village, heart, way, 0.8 * out, 0.85 * out);
      if (loop) use(village, { street: loop, index: loop.points.length >> 1 });
      if (loop && dice.roll('one ring') < 0.5) break;
    }
  }
  const kind = form === 'fork' || form === 'green' ? 'green' : 'square';
  const usual = clamp(0.11 * radius, 3, 16) * dice.roll('square', 0.9, 1.2) * (kind === 'green' ? 1.35 : 1);
  const reach = Math.max(usual, 2.7 * Math.max(0, ...(centerpieceOf(draft)?.box.map(Math.abs) ?? [])));
  const near = pointOf(heart);
  // As near to the streets as leaves it most of its width.
  const middles = yaws.flatMap((turn): Vec2[] => {
    const room = 0.6 * reach + heart.street.width / 2;
    const ray = [1, 1.2, 1.45, 1.8, 2.2].map((times) => step(near, facing(along + turn), times * room));
    return ray.filter((at) => draft.streets.distanceTo(at) > 0.95 * room).slice(0, 1);
  });
  middles.sort((a, b) => Number(distance(a, near) > 2.6 * reach) - Number(distance(b, near) > 2.6 * reach));
  if (!openSquare(village, kind, middles, reach)) markHeart(village);
}

/** A large village has lesser greens at some of the junctions among its houses. */
export function openLesserGreens(village: Village): void {
  const { wanted, house, heart } = village;
  const greens = [heart];
  const junctions = [...village.junctions].flatMap(([lane, [from]]) => (from ? [lane] : []));
  for (const { points } of junctions) {
    if (greens.length > wanted / HOUSES_PER_GREEN) return;
    if (greens.some((green) => distance(green, points[0]) < 14 * house[0])) continue;
    const middles = [45, -45].map((turn) => step(points[0], facing(yawAt(points, 1) + turn), 1.5 * house[0] + 2));
    if (openSquare(village, 'green', middles, 1.3 * house[0], false)) greens.push(points[0]);
  }
}

/** With no room for a square, the heart of the street serves as one. */
export function markHeart({ draft, heart }: Village): void {
  draft.markers.push({ kind: 'square', place: [0, 0, 0], at: heart, yaw: 0 });
}
