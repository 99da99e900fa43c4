// Where two roads overlap, one gives way: it takes the other's heights there, and eases back to its own.

import { contentHash } from '../../math/content-hash.js';
import { clamp, hypot, lerp } from '../../math/scalar.js';
import { boxesTouch } from '../../values/box.js';
import { type Deck, pointOn, type Run } from './deck.js';
import { nearestSegment, type Segment, type Stretch, stretchesNear, stretchOf } from './segment.js';

/** The metres over which a centre line, and an edge, return to their planned heights. */
const CENTRE_EASE = 30;
const EDGE_EASE = 10;
const MOST_CROSS_FALL = 1;
/** A bridge that is farther than this above or below another road passes it. */
const HEADROOM = 2;
/** How far one junction's effect can lie from the road that it gives way to. */
export const JOIN_REACH = CENTRE_EASE + EDGE_EASE + 10;

/** The roads that a node builds, and those that the land already bears. */
export interface Decks {
  readonly own: readonly Deck[];
  readonly earlier: readonly Deck[];
}

/** The sections of its route's first and last station; none if it is closed. */
function endsOf({ cap, closed, x }: Deck): number[] {
  return closed ? [] : [cap, x.length - 1 - cap];
}

function segmentUnder(deck: Deck, section: number, others: readonly Deck[]): Segment | undefined {
  const [x, z] = [deck.x[section], deck.z[section]];
  return nearestSegment(stretchesNear(others, [x, z, x, z], 0), x, z, 0)?.segment;
}

/** Whether either end of one deck lies on the other, away from the other's ends. */
function endsOn(deck: Deck, other: Deck): boolean {
  const isNear = (end: number, at: number): boolean =>
    hypot(other.x[at] - deck.x[end], other.z[at] - deck.z[end]) < 2 * other.half[at];
  return endsOf(deck).some((end) => !endsOf(other).some((at) => isNear(end, at)) && segmentUnder(deck, end, [other]));
}

/** A side road gives way to the road that it ends on. Otherwise their ids decide, so that every tile agrees. */
function givesWay(deck: Deck, other: Deck): boolean {
  const isSideRoad = endsOn(deck, other);
  return isSideRoad === endsOn(other, deck) ? deck.id > other.id : isSideRoad;
}

/** The other decks that a deck gives way to, of those that may overlap it. */
export function majorsOf(deck: Deck, { own, earlier }: Decks): Deck[] {
  const touches = (other: Deck): boolean =>
    boxesTouch(deck.box, other.box) && deck.runs.some((run) => stretchesNear([other], run.box, 0).length > 0);
  const peers = own.filter((other) => other.id !== deck.id && touches(other) && givesWay(deck, other));
  // What is draped will lie on this road's bed, and so has no heights to insist on.
  return [...earlier.filter((other) => (deck.draped || !other.draped) && touches(other)), ...peers];
}

/** What a run gives way to: the majors, and its own deck where that has passed before. */
export function majorStretches(deck: Deck, run: Run, majors: readonly Deck[]): Stretch[] {
  const { along, half, closed } = deck;
  const apart = 6 * half[run.first];
  const passed = deck.runs.filter(
    (other) =>
      along[run.first] - along[other.last] > apart &&
      (!closed || along[along.length - 1] - along[run.last] + along[other.first] > apart) &&
      boxesTouch(run.box, other.box),
  );
  return [...stretchesNear(majors, run.box, 0), ...passed.map((other) => stretchOf(deck, other))];
}

/** Whether a run at one height and another at another make a junction where they overlap. */
export function meet(run: Run, height: number, other: Run, otherHeight: number): boolean {
  return (run.span < 0 && other.span < 0) || Math.abs(height - otherHeight) < HEADROOM;
}

/** By section, the height that a line must take: wherever it is on a major road, and one section more each way. */
function pinsOf(deck: Deck, across: number, near: readonly (readonly Stretch[])[]): Map<number, number> {
  const pins = new Map<number, number>();
  deck.runs.forEach((run, index) => {
    for (let section = run.first; near[index].length > 0 && section <= run.last; section++) {
      const [x, y, z] = pointOn(deck, section, across);
      const under = nearestSegment(near[index], x, z, 0);
      if (!under || !meet(run, y, under.stretch, under.segment.height(0))) continue;
      pins.set(section, under.segment.height(0));
      const major = under.stretch.deck;
      for (const next of [section - 1, section + 1]) {
        if (pins.has(next) || next < 0 || next >= deck.x.length) continue;
        const [nextX, , nextZ] = pointOn(deck, next, across);
        const beside = nearestSegment(
          near[index].filter((stretch) => stretch.deck === major),
          nextX,
          nextZ,
          Infinity,
        );
        if (beside) pins.set(next, beside.segment.height(beside.distance + 1));
      }
    }
  });
  return pins;
}

function steepestGrade({ y, along }: Deck): number {
  let steepest = 0;
  for (let at = 1; at < y.length; at++) {
    if (along[at] > along[at - 1])
      steepest = Math.max(steepest, Math.abs(y[at] - y[at - 1]) / (along[at] - along[at - 1]));
  }
  return steepest;
}

/** How a line returns to its planned heights: within `reach` metres, and if it can, no steeper than `limit`. */
interface Ease {
  readonly reach: number;
  readonly limit: number;
}

/** The heights, pinned. What a pin adds is given back where the line has grade to spare, and any rest evenly. */
function eased(
  { along }: Deck,
  heights: Float64Array,
  pins: Map<number, number>,
  { reach, limit }: Ease,
): Float64Array {
  const result = heights.slice();
  for (const [pin, height] of [...pins].sort((a, b) => a[0] - b[0])) {
    result[pin] = height;
    const sign = Math.sign(height - heights[pin]);
    const size = Math.abs(height - heights[pin]);
    const distanceTo = (section: number): number => Math.abs(along[section] - along[pin]);
    for (const step of [-1, 1]) {
      const free: { section: number; spared: number }[] = [];
      let spare = 0;
      let at = pin;
      do {
        if (along[at + step] === undefined) break;
        const run = Math.abs(along[at + step] - along[at]);
        spare += Math.max(limit * run + sign * (heights[at + step] - heights[at]), 0);
        at += step;
        if (!pins.has(at)) free.push({ section: at, spared: spare });
      } while (!pins.has(at) && distanceTo(at) < reach);
      // A road that ends sooner is free to end at another height.
      const length = pins.has(at) ? distanceTo(at) : Math.max(distanceTo(at), reach);
      spare += (length - distanceTo(at)) * limit;
      const used = spare > size ? size / spare : 1;
      for (const { section, spared } of free) {
        const evenly = (Math.max(size - spare, 0) * distanceTo(section)) / (length || 1);
        result[section] += sign * (size - used * spared - evenly);
      }
    }
  }
  return result;
}

/** A rounded end on a narrower road is flattened, so that it does not stick out on the far side. */
function withEndsTucked(deck: Deck, majors: readonly Deck[]): Deck {
  const [x, z] = [deck.x.slice(), deck.z.slice()];
  for (const [index, end] of endsOf(deck).entries()) {
    const major = segmentUnder(deck, end, majors);
    const share = major ? major.deck.half[major.first] / deck.half[end] : 1;
    for (let step = 1; share < 1 && step <= deck.cap; step++) {
      const section = index === 0 ? end - step : end + step;
      x[section] = lerp(x[end], x[section], Math.max(share, 0.2));
      z[section] = lerp(z[end], z[section], Math.max(share, 0.2));
    }
  }
  return { ...deck, x, z };
}

function fitted(planned: Deck, majors: readonly Deck[]): Deck {
  const near = planned.runs.map((run) => majorStretches(planned, run, majors));
  if (near.every((stretches) => stretches.length === 0)) return planned;
  const deck = withEndsTucked(planned, majors);
  const y = eased(deck, deck.y, pinsOf(deck, 0, near), { reach: CENTRE_EASE, limit: steepestGrade(deck) });
  const banked = (edge: Float64Array): Float64Array => y.map((height, at) => height + (edge[at] - deck.y[at]));
  const [left, right] = [-1, 1].map((across) =>
    eased(deck, banked(across < 0 ? deck.left : deck.right), pinsOf(deck, across, near), {
      reach: EDGE_EASE,
      limit: 1,
    }).map((edge, section) => {
      const most = MOST_CROSS_FALL * deck.half[section];
      return clamp(edge, y[section] - most, y[section] + most);
    }),
  );
  return { ...deck, key: contentHash(deck.key, keysOf(majors)), left, y, right };
}

function keysOf(decks: readonly Deck[]): string[] {
  return decks.map(({ key }) => key);
}

/**
 * A node's decks, each fitted to those that it gives way to. Two rounds let a road follow one that has itself given
 * way, and no more, so that a deck at any place hangs only on roads within twice `JOIN_REACH` of it.
 */
export function joinDecks(decks: Decks, cached: (key: string, compute: () => Deck) => Deck): Deck[] {
  const { own } = decks;
  const majors = own.map((deck) => majorsOf(deck, decks));
  const round = (before: readonly Deck[]): Deck[] =>
    own.map((deck, index) => {
      const latest = majors[index].map((major) => before[own.indexOf(major)] ?? major);
      return cached(`joined ${deck.key} ${keysOf(latest)}`, () => fitted(deck, latest));
    });
  return round(round(own));
}
