// The hashes behind all randomness. Their output is frozen: changing it would change every world.

/** Any safe integer or string. 7 and "7" are the same seed. */
export type Seed = number | string;

const TWO_TO_THE_32 = 4294967296;

/** A bijection of 32-bit words in which every input bit affects every output bit (Wellons's lowbias32 constants). */
export function scramble(word: number): number {
  let h = word ^ (word >>> 16);
  h = Math.imul(h, 0x7feb352d);
  h ^= h >>> 15;
  h = Math.imul(h, 0x846ca68b);
  return h ^ (h >>> 16);
}

/**
 * Folds a safe integer into a 32-bit hash. Chain it to hash a cell, an id or a purpose.
 *
 * @example
 * const chance = unitFloat(hashInteger(hashInteger(hashSeed(7), cellX), cellZ));
 */
export function hashInteger(hash: number, value: number): number {
  const low = value | 0;
  const mixed = scramble((scramble(low + 0x9e3779b9) ^ hash) + 0x632be5ab);
  return low === value ? mixed : scramble(mixed + Math.imul((value - low) / TWO_TO_THE_32, 0x85ebca6b));
}

/** Folds a string into a 32-bit hash. */
export function hashString(hash: number, text: string): number {
  let h = hashInteger(hash, text.length);
  for (let index = 0; index < text.length; index++) h = hashInteger(h, text.charCodeAt(index));
  return h;
}

/** The 32-bit hash that a seed stands for. Each salt (a node's name, a purpose) gives an unrelated one. */
export function hashSeed(seed: Seed, salt = ''): number {
  return hashString(hashString(0, salt), String(seed));
}

/** A hash as a number in [0, 1). */
export function unitFloat(hash: number): number {
  return (hash >>> 0) / TWO_TO_THE_32;
}
