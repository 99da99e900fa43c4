// Scattering an exact number: grow a pattern with some to spare, and keep those that rank first.

import type { Steps } from '../../graph/define-node.js';
import { clamp } from '../../math/scalar.js';
import { BLUE_NOISE_DENSITY } from '../../points/blue-noise.js';
import { randomPerPoint } from '../../points/random-per-point.js';
import { type Box, boxArea, intersectBoxes } from '../../values/box.js';
import { cellsOf } from '../../values/cells.js';
import type { PointSource, Points } from '../../values/features.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { cellSizeFor } from '../points/sources.js';

/** Which pattern to use, and the last rank that stays. */
export interface Quota {
  spacing: number;
  lastRank: number;
}

export interface QuotaOptions {
  count: number;
  /** The user's own; without it, the widest that is found to hold enough. */
  spacing: number | undefined;
  bounds: Box;
  seed: string;
  /** The points that pass every filter at a spacing. */
  passing(spacing: number): PointSource;
  warn(warning: Problem): void;
}

/** Points grown for each one wanted, so that small changes to the land seldom change the pattern. */
const SURPLUS = 1.5;
/** The most places that one step of the search tries: if some pass, and if none has yet. */
const MOST_TRIES = 10_000_000;
const MOST_TRIES_IN_VAIN = 400_000;
/** When twice the points give less than this many times the things, the things are in each other's way. */
const LEAST_GAIN = 1.25;
const FAIR_SAMPLE = 30;
const LEAST_SPACING = 0.01;

/** A rank in [0, 1) for each point, with enough bits that no two of millions tie. */
export function ranksOf(points: Points, seed: string): Float64Array {
  const fine = randomPerPoint(points, { seed, purpose: 'fine rank' });
  return randomPerPoint(points, { seed, purpose: 'rank' }).map((rank, row) => rank + fine[row] / 4294967296);
}

function* sortedRanks(source: PointSource, { bounds, seed }: QuotaOptions): Steps<Float64Array> {
  checkLimit(
    'instances',
    source.candidates(bounds) / 4,
    'things to choose the count from',
    'Leave out spacing, or raise it.',
  );
  const size = Math.max(cellSizeFor(source.spacing), Math.sqrt(boxArea(bounds)) / 256);
  const cells = cellsOf(bounds, size);
  const ranks: number[] = [];
  for (const [index, cell] of cells.entries()) {
    const part = intersectBoxes(cell, bounds);
    if (part) for (const rank of ranksOf(source.inBox(part), seed)) ranks.push(rank);
    yield (index + 1) / cells.length;
  }
  return Float64Array.from(ranks).sort();
}

export function* findQuota(options: QuotaOptions): Steps<Quota> {
  const { count, bounds } = options;
  const roomy = Math.sqrt((boxArea(bounds) * BLUE_NOISE_DENSITY) / (SURPLUS * Math.max(count, 1)));
  let spacing = options.spacing ?? clamp(roomy, LEAST_SPACING, 1e6);
  let ranks = yield* sortedRanks(options.passing(spacing), options);
  let advice = 'Lower its spacing, or loosen its limits.';
  for (let before = 0; ranks.length < count && options.spacing === undefined; ) {
    // Fixed steps, each doubling the points, so that a small edit rarely lands on another pattern.
    const source = options.passing(Math.max(spacing * Math.SQRT1_2, LEAST_SPACING));
    const full = before >= FAIR_SAMPLE && ranks.length < LEAST_GAIN * before;
    const budget = ranks.length > 0 ? MOST_TRIES : MOST_TRIES_IN_VAIN;
    if (full || source.spacing === spacing || source.candidates(bounds) > budget) {
      advice = full
        ? 'They fill the ground that is left to them.'
        : `The search stopped at a spacing of ${spacing.toFixed(2)} m. Loosen its limits, or give a smaller spacing.`;
      break;
    }
    before = ranks.length;
    spacing = source.spacing;
    ranks = yield* sortedRanks(source, options);
  }
  if (ranks.length < count) {
    const message = `only ${formatCount(ranks.length)} of the ${formatCount(count)} things wanted were placed. ${advice}`;
    options.warn({ code: 'SHORTFALL', message, wanted: count, placed: ranks.length });
  }
  return { spacing, lastRank: count === 0 ? -1 : (ranks[count - 1] ?? 1) };
}
