import { boxOfSamples, type Positions } from '../../values/samples.js';
import type { Deck } from './deck.js';
import { nearestSegment, stretchesNear } from './segment.js';

/** Metres beyond its edges that a road claims, and that a bridge does, with its parapets and piers. */
const VERGE = 1;
export const BRIDGE_VERGE = 1.6;

/** Metres from each position to the strips that the decks claim: zero or less on one, and at most `maxDistance`. */
export function claimDistances(decks: readonly Deck[], positions: Positions, maxDistance: number): Float64Array {
  const near = stretchesNear(decks, boxOfSamples(positions), maxDistance + BRIDGE_VERGE);
  const distances = new Float64Array(positions.x.length).fill(maxDistance);
  for (const verge of [VERGE, BRIDGE_VERGE]) {
    const stretches = near.filter(({ span }) => (span < 0 ? VERGE : BRIDGE_VERGE) === verge);
    for (let row = 0; stretches.length > 0 && row < distances.length; row++) {
      const nearest = nearestSegment(stretches, positions.x[row], positions.z[row], distances[row] + verge);
      if (nearest) distances[row] = Math.min(nearest.distance - verge, distances[row]);
    }
  }
  return distances;
}
