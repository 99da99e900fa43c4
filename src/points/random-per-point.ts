import { hashInteger, hashSeed, type Seed, unitFloat } from '../math/hash.js';
import { checkKeys } from '../values/check-keys.js';
import type { Points } from '../values/features.js';
import { ID_STRIDE } from '../values/ids.js';

/**
 * A number in [0, 1) for each point, decided by the seed, the purpose and the point's id, so that it stays the same
 * whichever other points come or go.
 */
export function randomPerPoint(points: Points, options: { seed?: Seed; purpose: string }): Float64Array {
  checkKeys(options, 'seed purpose');
  const hash = hashSeed(options.seed ?? 0, options.purpose);
  const parts = points.ids.parts;
  const values = new Float64Array(points.count);
  let cellHash = 0;
  for (let row = 0, at = 0; row < values.length; row++, at += ID_STRIDE) {
    const sameCell = row > 0 && parts[at] === parts[at - ID_STRIDE] && parts[at + 1] === parts[at + 1 - ID_STRIDE];
    if (!sameCell) cellHash = hashInteger(hashInteger(hash, parts[at]), parts[at + 1]);
    values[row] = unitFloat(hashInteger(cellHash, parts[at + 2]));
  }
  return values;
}

/** A number for each point, uniform from `range[0]` to `range[1]`. */
export function drawPerPoint(
  points: Points,
  range: readonly [number, number],
  seed: Seed,
  purpose: string,
): Float64Array {
  const [low, high] = range;
  if (low === high) return new Float64Array(points.count).fill(low);
  const values = randomPerPoint(points, { seed, purpose });
  for (let row = 0; row < values.length; row++) values[row] = low + (high - low) * values[row];
  return values;
}
