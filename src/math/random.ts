import { hashSeed, type Seed, unitFloat } from './hash.js';

/**
 * A seeded stream of random numbers (Doty-Humphrey's sfc32). Use one inside a single feature, such as a tree; across
 * features hash their ids instead, or one edit reshuffles all that follow.
 *
 * @example
 * const random = new Random(7, 'branches');
 * const length = random.between(2, 3);
 */
export class Random {
  private readonly state: Int32Array;

  constructor(seed: Seed, purpose = '') {
    this.state = Int32Array.of(...['a', 'b', 'c'].map((word) => hashSeed(seed, word + purpose)), 1);
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.state;
    const word = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + word;
    return unitFloat(word);
  }

  /** Uniform in [low, high). */
  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return low + Math.floor((high - low + 1) * this.next());
  }
}
