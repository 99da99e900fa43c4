// A bridge must end where the ground can carry the road. Beside water it cannot, for nothing is tipped in.

import { contentHash } from '../../math/content-hash.js';
import { padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { coveringLattice, toPositions } from '../../values/samples.js';
import type { Span } from '../route.js';
import { boxOfSections, type Deck, runsOf } from './deck.js';
import { bedMargin, highestFill, marginOf, type Site } from './earthworks.js';
import { Segment } from './segment.js';
import { splat } from './splat.js';

/** The most segments that a bridge gains at each end. */
const MOST_GROWTH = 10;
/** Metres by which the ground may fall short of a road's edge. */
const SHORTFALL = 0.08;

/** How many of the segments, which lead away from a bridge, it must carry too. */
function growth(deck: Deck, firsts: readonly number[], site: Site, ground: Ground): number {
  if (firsts.length === 0) return 0;
  const box = boxOfSections(deck, Math.min(...firsts), Math.max(...firsts) + 1);
  const lattice = coveringLattice(padBox(box, bedMargin(site)), ...site.cellSize);
  const positions = toPositions(lattice);
  const levels = site.waterLevels(positions);
  const clearances = site.clearances(positions, site.shoulder);
  const highest = ground.heights(lattice).map((height, at) => highestFill(site, height, levels[at], clearances[at]));
  const hangs = (first: number): boolean => {
    const segment = new Segment(deck, first);
    const margin = marginOf(segment, site.cellSize);
    let shortfall = 0;
    splat(segment, lattice, bedMargin(site), (sample, distance) => {
      const weight = Math.min(1 - distance / Math.max(margin, 0.85 * bedMargin(site)), 1);
      if (weight > 0) shortfall = Math.max(shortfall, weight * (segment.height(0) - highest[sample]));
    });
    return shortfall > SHORTFALL;
  };
  return firsts.findLastIndex(hangs) + 1;
}

/** The deck with each bridge lengthened as far as it must be. Two bridges may come to touch. */
export function withFirmAbutments(deck: Deck, site: Site, ground: Ground): Deck {
  const planned = deck.spans;
  const spans = planned.map(([first, last], span): Span => {
    const halfway = (at: number): number => (planned[at - 1][1] + planned[at][0]) >> 1;
    const least = span > 0 ? halfway(span) : deck.cap;
    const most = span + 1 < planned.length ? halfway(span + 1) : deck.x.length - 1 - deck.cap;
    const before = Array.from({ length: Math.min(first - least, MOST_GROWTH) }, (_, step) => first - 1 - step);
    const after = Array.from({ length: Math.min(most - last, MOST_GROWTH) }, (_, step) => last + step);
    return [first - growth(deck, before, site, ground), last + growth(deck, after, site, ground)];
  });
  return { ...deck, key: contentHash(deck.key, spans), spans, runs: runsOf(deck, spans) };
}
