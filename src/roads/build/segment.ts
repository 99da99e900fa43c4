import { clamp, hypot } from '../../math/scalar.js';
import type { Box } from '../../values/box.js';
import { type Deck, type Run, runsNear } from './deck.js';

/** Narrower sections, at the tip of an end, would make a cross fall steep beyond the edge. */
const LEAST_HALF = 0.5;

/** The part of a deck between two sections, set up for measuring many places against it. */
export class Segment {
  readonly length: number;
  /** The unit vector to its right. */
  readonly rightX: number;
  readonly rightZ: number;
  /** Of the place last measured: metres right of the centre line, its share of the way along, and the half width there. */
  private aside = 0.5;
  private fraction = 0.5;
  private half = 0.5;

  constructor(
    readonly deck: Deck,
    readonly first: number,
  ) {
    this.length = hypot(deck.x[first + 1] - deck.x[first], deck.z[first + 1] - deck.z[first]);
    this.rightX = (deck.z[first] - deck.z[first + 1]) / (this.length || 1);
    this.rightZ = (deck.x[first + 1] - deck.x[first]) / (this.length || 1);
  }

  /** Metres from a place to the segment, seen from above; on it, minus the distance to the road's edge. */
  measure(x: number, z: number): number {
    const { deck, first } = this;
    const dx = x - deck.x[first];
    const dz = z - deck.z[first];
    const ahead = dx * deck.headingX[first] + dz * deck.headingZ[first];
    const behind =
      (deck.x[first + 1] - x) * deck.headingX[first + 1] + (deck.z[first + 1] - z) * deck.headingZ[first + 1];
    this.fraction = ahead <= 0 ? 0 : behind <= 0 ? 1 : ahead / (ahead + behind);
    const past = Math.max(0, -ahead, -behind);
    this.aside = dx * this.rightX + dz * this.rightZ;
    this.half = this.blend(deck.half);
    const outside = Math.abs(this.aside) - this.half;
    if (past === 0) return outside;
    return outside > 0 ? Math.sqrt(outside * outside + past * past) : past;
  }

  /** The deck's height abreast of the place last measured. Its cross fall carries on for `overhang` past the edge. */
  height(overhang: number): number {
    const centre = this.blend(this.deck.y);
    const edge = this.blend(this.aside < 0 ? this.deck.left : this.deck.right);
    const across = clamp(Math.abs(this.aside), 0, this.half + overhang);
    return centre + ((edge - centre) * across) / Math.max(this.half, LEAST_HALF);
  }

  private blend(column: Float64Array): number {
    return column[this.first] + (column[this.first + 1] - column[this.first]) * this.fraction;
  }
}

/** A run with its segments. */
export interface Stretch extends Run {
  readonly deck: Deck;
  readonly segments: readonly Segment[];
}

const stretches = /* @__PURE__ */ new WeakMap<Deck, Map<Run, Stretch>>();

export function stretchOf(deck: Deck, run: Run): Stretch {
  const known = stretches.get(deck) ?? new Map<Run, Stretch>();
  stretches.set(deck, known);
  const stretch = known.get(run) ?? {
    ...run,
    deck,
    segments: Array.from({ length: run.last - run.first }, (_, at) => new Segment(deck, run.first + at)),
  };
  known.set(run, stretch);
  return stretch;
}

/** The stretches of the decks that may come within `reach` of a box. */
export function stretchesNear(decks: readonly Deck[], box: Box, reach: number): Stretch[] {
  return decks.flatMap((deck) => runsNear(deck, box, reach).map((run) => stretchOf(deck, run)));
}

/** The nearest of the segments that are less than `reach` from a place. That place is the last that it measured. */
export function nearestSegment(
  near: readonly Stretch[],
  x: number,
  z: number,
  reach: number,
): { segment: Segment; stretch: Stretch; distance: number } | undefined {
  let best: ReturnType<typeof nearestSegment>;
  let least = reach;
  for (const stretch of near) {
    const { box } = stretch;
    if (Math.max(box[0] - x, x - box[2], box[1] - z, z - box[3]) > Math.max(least, 0)) continue;
    for (const segment of stretch.segments) {
      const distance = segment.measure(x, z);
      if (!(distance < least)) continue;
      least = distance;
      best = { segment, stretch, distance };
    }
  }
  return best;
}
