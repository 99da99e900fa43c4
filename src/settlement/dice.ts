import { hashInteger, hashSeed, hashString, type Seed, unitFloat } from '../math/hash.js';

/** Random numbers that depend only on a seed, a slot, a place and what they are for: never on what was drawn before. */
export class Dice {
  private constructor(private readonly hash: number) {}

  static of(seed: Seed, slot: string): Dice {
    return new Dice(hashSeed(seed, slot));
  }

  /** Those of a place, which is any list of whole numbers. */
  at(...place: readonly number[]): Dice {
    return new Dice(place.reduce(hashInteger, this.hash));
  }

  /** Uniform in [low, high). */
  roll(purpose: string, low = 0, high = 1): number {
    return low + (high - low) * unitFloat(hashString(this.hash, purpose));
  }

  /** 1 or -1. */
  side(purpose: string): number {
    return this.roll(purpose) < 0.5 ? 1 : -1;
  }

  /** One of a list that is not empty, by weight. If all weights are zero they are equal. */
  pick<Item extends { readonly weight: number }>(purpose: string, items: readonly Item[]): Item {
    const total = items.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0) return items[Math.floor(this.roll(purpose) * items.length)];
    let left = this.roll(purpose) * total;
    for (const item of items) {
      left -= item.weight;
      if (left < 0) return item;
    }
    return items.findLast(({ weight }) => weight > 0) as Item;
  }
}
