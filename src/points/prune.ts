// Luby's rounds for a maximal independent set: "A simple parallel algorithm for the maximal independent set problem".

import type { Seed } from '../math/hash.js';
import { checkKeys } from '../values/check-keys.js';
import { filterPoints, type Points } from '../values/features.js';
import { ID_STRIDE } from '../values/ids.js';
import { DiscGrid } from './disc-grid.js';
import { type PerPoint, toColumn } from './per-point.js';
import { randomPerPoint } from './random-per-point.js';

/** Options of `prune`. */
export interface PruneOptions {
  /** Each point's radius in metres. */
  radius: PerPoint;
  seed?: Seed;
  /**
   * Stop after this many rounds and drop the few points still undecided. A point's fate then depends only on points
   * within `2 * rounds - 1` of the largest diameters, so tiles agree. Default: until all are decided.
   */
  rounds?: number;
}

const UNDECIDED = 0;
const KEPT = 1;
const DROPPED = 2;

/**
 * Drops points until no two discs overlap. Which one stays is decided by ids, not by order.
 *
 * @example
 * const spaced = prune(points, { radius: 1.5, seed: 7 });
 */
export function prune(points: Points, options: PruneOptions): Points {
  checkKeys(options, 'radius seed rounds');
  const { rounds = Infinity } = options;
  const grid = new DiscGrid(points, toColumn(points, options.radius, 'radius'));
  // All that follows is by the grid's slots.
  const { x, z, radii, order } = grid;
  const priority = grid.bySlot(randomPerPoint(points, { seed: options.seed, purpose: 'prune' }));
  const state = new Uint8Array(points.count);

  const outranks = (a: number, b: number): boolean => {
    if (priority[a] !== priority[b]) return priority[a] > priority[b];
    const { parts } = points.ids;
    for (let part = 0; part < ID_STRIDE; part++) {
      const difference = parts[order[a] * ID_STRIDE + part] - parts[order[b] * ID_STRIDE + part];
      if (difference !== 0) return difference > 0;
    }
    return order[a] > order[b];
  };
  // The disc that beat one point mostly beats the next too. Among thousands that overlap, that spares a search for each.
  let victor = 0;
  const wins = (slot: number): boolean => {
    const beats = (other: number): boolean => {
      if (state[other] !== UNDECIDED || !outranks(other, slot)) return false;
      victor = other;
      return true;
    };
    if (grid.overlaps(victor, x[slot], z[slot], radii[slot]) && beats(victor)) return false;
    return !grid.someOverlap(x[slot], z[slot], radii[slot], beats);
  };
  const drop = (other: number): boolean => {
    if (state[other] === UNDECIDED) state[other] = DROPPED;
    return false;
  };

  const kept = new Uint8Array(points.count);
  let undecided = order.map((_, slot) => slot);
  for (let round = 0; round < rounds && undecided.length > 0; round++) {
    for (const slot of undecided.filter(wins)) {
      state[slot] = KEPT;
      kept[order[slot]] = 1;
      grid.someOverlap(x[slot], z[slot], radii[slot], drop);
    }
    undecided = undecided.filter((slot) => state[slot] === UNDECIDED);
  }
  return filterPoints(points, (row) => kept[row] === 1);
}

/** Keeps the points whose discs overlap none of the others' discs. Both tables need a `radius` attribute. */
export function keepClearOf(points: Points, others: Points): Points {
  if (others.count === 0) return points;
  const grid = new DiscGrid(others, others.attributes.radius);
  const { x, z } = points;
  const { radius } = points.attributes;
  return filterPoints(points, (row) => !grid.someOverlap(x[row], z[row], radius[row], () => true));
}
