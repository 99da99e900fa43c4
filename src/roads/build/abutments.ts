// A bridge must end where the ground can carry the road. Beside water it cannot, for nothing is tipped in.

import { contentHash } from '../../math/content-hash.js';
import { padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { coveringLattice, rangeOf, toPositions } from '../../values/samples.js';
import type { Span } from '../route.js';
import { boxOfSections, type Deck, runsOf } from './deck.js';
import { bedMargin, highestFill, type Site } from './earthworks.js';
import { Segment } from './segment.js';
import { splat } from './splat.js';

/** The most segments that a bridge gains at each end. */
const MOST_GROWTH = 10;
/** Metres by which the ground may fall short of a road's edge. */
const SHORTFALL = 0.08;

/** For each of a few segments that lie together, whether the ground cannot be raised to carry it. */
function hanging(deck: Deck, firsts: readonly number[], site: Site, ground: Ground): boolean[] {
  if (firsts.length === 0) return [];
  const box = boxOfSections(deck, Math.min(...firsts), Math.max(...firsts) + 1);
  const lattice = coveringLattice(padBox(box, bedMargin(site)), ...site.cellSize);
  const positions = toPositions(lattice);
  const levels = site.waterLevels(positions);
  const clearances = site.clearances(positions, site.shoulder);
  const highest = ground.heights(lattice).map((height, at) => highestFill(site, height, levels[at], clearances[at]));
  const hangs = (first: number): boolean => {
    const segment = new Segment(deck, first);
    let shortfall = 0;
    splat(segment, lattice, bedMargin(site), (sample, distance) => {
      const weight = Math.min(1 - distance / bedMargin(site), 1);
      shortfall = Math.max(shortfall, weight * (segment.height(0) - highest[sample]));
    });
    return shortfall > SHORTFALL;
  };
  return firsts.map(hangs);
}

/** Short bridges for where a road skirts a river too closely, away from those that were planned. */
function bankSpans(deck: Deck, site: Site, ground: Ground): Span[] {
  const reach = bedMargin(site) + 1;
  const clearances = site.clearances({ x: deck.x, z: deck.z }, rangeOf(deck.half)[1] + reach);
  const spans: [first: number, last: number][] = [];
  for (let first = deck.cap; first < deck.x.length - 1 - deck.cap; first++) {
    if (clearances[first] >= deck.half[first] + reach) continue;
    if (deck.spans.some((span) => first >= span[0] - MOST_GROWTH && first < span[1] + MOST_GROWTH)) continue;
    if (!hanging(deck, [first], site, ground)[0]) continue;
    const before = spans[spans.length - 1];
    if (before && first - before[1] < MOST_GROWTH) before[1] = first + 1;
    else spans.push([first, first + 1]);
  }
  return spans;
}

/** The deck with bridges wherever it would hang beside water. Two bridges may come to touch. */
export function withFirmAbutments(deck: Deck, site: Site, ground: Ground): Deck {
  const planned = [...deck.spans, ...bankSpans(deck, site, ground)].sort((a, b) => a[0] - b[0]);
  const growth = (firsts: number[]): number => hanging(deck, firsts, site, ground).lastIndexOf(true) + 1;
  const spans = planned.map(([first, last], span): Span => {
    const halfway = (at: number): number => (planned[at - 1][1] + planned[at][0]) >> 1;
    const least = span > 0 ? halfway(span) : deck.cap;
    const most = span + 1 < planned.length ? halfway(span + 1) : deck.x.length - 1 - deck.cap;
    const before = Array.from({ length: Math.min(first - least, MOST_GROWTH) }, (_, step) => first - 1 - step);
    const after = Array.from({ length: Math.min(most - last, MOST_GROWTH) }, (_, step) => last + step);
    return [first - growth(before), last + growth(after)];
  });
  return {
    ...deck,
    key: contentHash(deck.key, planned, spans),
    plannedSpans: planned,
    spans,
    runs: runsOf(deck, spans),
  };
}
