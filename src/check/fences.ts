// FENCE_GAP: two loose ends that face each other, with nothing between them that accounts for it.

import { sidesOf } from '../mesh/rings.js';
import { padBox, type Vec2 } from '../values/box.js';
import { boxAround, distance, distanceToSide } from '../values/flat.js';
import { Placed } from './bodies.js';
import { least } from './extremes.js';
import { hitsOn, topOf } from './facets.js';
import { compareText, FIT, type Report } from './faults.js';
import { covers, type Outline, placesBetween, squareAround } from './outlines.js';
import type { Surroundings } from './surroundings.js';

/** Ends more than this many metres apart belong to two fences. */
export const WIDEST_GAP = 16;
/** The least cosine between the way that an end points and the way to another that it faces. */
const FACING = 0.3;
/** Metres within which ends face each other whichever way they point, as at a corner. */
const CORNER = 0.75;
const PROBE_STEP = 0.25;
/** Metres to either side of a gap within which water closes it. */
const SHORE = 0.5;

interface End {
  readonly fence: Placed;
  readonly at: Vec2;
  /** Its fence's other end. */
  readonly from: Vec2;
  /** The top of a fence that follows a slope leans past its foot. */
  readonly width: number;
}

function distanceTo(outline: Outline, place: Vec2): number {
  if (covers(outline, ...place)) return 0;
  return least(sidesOf(outline), ([from, to]) => distanceToSide(place, from, to));
}

/** Between two fences, seen from above; or their distance in height, if that is more. */
function gapBetween(a: Placed, b: Placed): number {
  const [first, second] = [a.shadow(), b.shadow()];
  const nearest = (outline: Outline, corners: readonly Vec2[]): number =>
    least(corners, (corner) => distanceTo(outline, corner));
  const level = Math.min(nearest(first, [...second, ...b.span().ends]), nearest(second, [...first, ...a.span().ends]));
  return Math.max(level, a.bottom - b.top, b.bottom - a.top);
}

function endsOf(fence: Placed): End[] {
  const { ends, width } = fence.span();
  // A post has no ends. A gate whose leaves stand open is as deep as one, but has.
  const isPost = distance(...ends) < 2 * width && !fence.label.tags.includes('gate');
  return isPost ? [] : ends.map((at, side) => ({ fence, at, from: ends[1 - side], width }));
}

function fencesNear(place: Vec2, reach: number, around: Surroundings): Placed[] {
  return around.bodies
    .touching(padBox(boxAround([place]), reach))
    .filter((body): body is Placed => body instanceof Placed && body.label.role === 'fence');
}

function isLoose({ fence, at, from, width }: End, around: Surroundings): boolean {
  return !fencesNear(at, distance(at, from), around).some((other) => {
    if (other === fence) return false;
    const shadow = other.shadow();
    const here = distanceTo(shadow, at);
    return here <= Math.min(width + CORNER, distanceTo(shadow, from)) && gapBetween(fence, other) <= FIT;
  });
}

function pointsAt({ at, from }: End, to: Vec2): boolean {
  const ahead = (at[0] - from[0]) * (to[0] - at[0]) + (at[1] - from[1]) * (to[1] - at[1]);
  return ahead > FACING * distance(at, from) * distance(at, to);
}

/** Whether water, a road, a building, a wall or another fence lies in the gap. A shore beside it closes it too. */
function isAccountedFor(a: End, b: End, around: Surroundings): boolean {
  const box = padBox(boxAround([a.at, b.at]), SHORE);
  const [ground, water, roads] = [around.ground.touching(box), around.water.touching(box), around.roads(box)];
  const built = around.bodies
    .touching(box)
    .filter((body) => body !== a.fence && body !== b.fence && ['building', 'wall', 'fence'].includes(body.label.role));
  const isWet = ([x, z]: Vec2): boolean => topOf(water, x, z) > topOf(ground, x, z);
  // Nothing accounts for a crack: a gate must meet its fence, though the road runs close by.
  const isWide = distance(a.at, b.at) > CORNER;
  return placesBetween(a.at, b.at, PROBE_STEP).some(
    ([x, z]) =>
      built.some(({ footprint }) => covers(footprint, x, z)) ||
      (isWide && (hitsOn(roads, x, z).length > 0 || isWet([x, z]) || squareAround(x, z, SHORE).some(isWet))),
  );
}

export function judgeFence(fence: Placed, around: Surroundings, report: Report): void {
  if (fence.label.role !== 'fence') return;
  for (const end of endsOf(fence).filter((each) => isLoose(each, around))) {
    const [facing] = fencesNear(end.at, WIDEST_GAP, around)
      .filter((other) => other !== fence && other.label.node === fence.label.node)
      .flatMap(endsOf)
      .filter(({ at }) => distance(at, end.at) <= WIDEST_GAP)
      .filter((other) => distance(other.at, end.at) < CORNER || (pointsAt(end, other.at) && pointsAt(other, end.at)))
      .filter((other) => isLoose(other, around))
      .sort(
        (a, b) => distance(a.at, end.at) - distance(b.at, end.at) || compareText(a.fence.label.id, b.fence.label.id),
      );
    // Each of the two finds the other.
    if (!facing || facing.fence.label.id < fence.label.id || isAccountedFor(end, facing, around)) continue;
    const [x, z] = [0, 1].map((axis) => (end.at[axis] + facing.at[axis]) / 2);
    const other = facing.fence.label.id;
    report(fence.label, {
      code: 'FENCE_GAP',
      at: [x, fence.base(...end.at), z],
      measured: gapBetween(fence, facing.fence),
      allowed: FIT,
      other,
      says: `ends # m short of ${other}`,
    });
  }
}
