import type { Draft, Stand } from '../draft.js';
import type { DensitySlotId } from '../recipe.js';

/**
 * The share of a few spots that a slot's density fills. It is rounded up, since chance alone would often leave none.
 * `first` of them go before all others. Raising the density only adds to them.
 */
export function likeliest<Spot extends Stand>(
  draft: Draft,
  slot: DensitySlotId,
  spots: readonly Spot[],
  first = 0,
): Spot[] {
  const dice = draft.dice(slot);
  const ranked = spots.map((spot, at) => ({ spot, rank: at < first ? -1 : dice.at(...spot.place).roll('rank') }));
  const count = Math.ceil((draft.recipe.densities[slot]?.density ?? 0) * spots.length);
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ spot }) => spot);
}
