import { blueNoise } from '../points/blue-noise.js';
import { filterByDensity } from '../points/filter-density.js';
import { randomPerPoint } from '../points/random-per-point.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { createPoints } from '../values/features.js';
import { boxAround } from '../values/flat.js';
import type { Gaps } from './claims.js';
import type { Draft, Stand } from './draft.js';
import { drawFigure, type Figure, outlineOf } from './figure.js';
import type { DensitySlotId } from './recipe.js';

const PROP_GAPS: Gaps = {
  building: 0.6,
  lane: 0.6,
  path: 0.3,
  prop: 0.4,
  plant: 0.4,
  open: 0,
  hedge: 0.15,
  steps: 0,
  bridge: 0,
};

/** A place where a prop may stand. */
export interface Spot {
  readonly place: Vec3;
  readonly at: Vec2;
  /** Default: any. */
  readonly yaw?: number;
  /** The share of the slot's density that it has. Default 1. */
  readonly share?: number;
}

/** Stands a prop if it fits, with a tree's crown off the roofs. `gaps` add to the usual ones. Says whether it did. */
export function tryProp(draft: Draft, figure: Figure, stand: Stand, gaps: Gaps = {}): boolean {
  if (figure.isTree) {
    const crown = Math.max(...figure.box.map(Math.abs));
    if (!draft.claims.isClear([stand.at], { building: 0.85 * crown, plant: crown, lane: 0.3 * crown })) return false;
  }
  if (!draft.fits(outlineOf(figure, stand.at, stand.yaw), { ...PROP_GAPS, ...gaps })) return false;
  draft.stand(figure, stand);
  return true;
}

/** Spots all over the settlement, at least `spacing` apart. */
export function spotsAllOver(draft: Draft, slot: DensitySlotId, spacing: number): Spot[] {
  const { x, z, ids } = blueNoise(boxAround(draft.boundary), { seed: `${draft.seed}/${slot}`, spacing });
  const spots = Array.from(x, (_, row): Spot => {
    return { place: [ids[3 * row], ids[3 * row + 1], ids[3 * row + 2]], at: [x[row], z[row]] };
  });
  return spots.filter(({ at }) => draft.depths.at(at) > 0);
}

/**
 * Fills a density slot from spots, each kept by chance. The likeliest go first, so raising the density only adds
 * props. `shift` may move a figure from its spot, as to clear a lane.
 */
export function fillSlot(
  draft: Draft,
  slot: DensitySlotId,
  spots: readonly Spot[],
  options: { readonly gaps?: Gaps; readonly shift?: (spot: Spot, figure: Figure) => Vec2 } = {},
): void {
  const { density = 0, entries = [] } = draft.recipe.densities[slot] ?? {};
  if (entries.length === 0) return;
  const seed = `${draft.seed}/${slot}`;
  const [x, z] = [0, 1].map((axis) => Float64Array.from(spots, ({ at }) => at[axis]));
  const all = {
    ...createPoints({ x, z, ids: Float64Array.from(spots.flatMap(({ place }) => place)) }),
    attributes: { row: Float64Array.from(spots.keys()) },
  };
  const kept = filterByDensity(all, { seed, density: Float64Array.from(spots, ({ share = 1 }) => share * density) });
  const chances = randomPerPoint(kept, { seed, purpose: 'density' });
  const ranked = Array.from(kept.attributes.row, (row, at) => ({
    spot: spots[row],
    rank: chances[at] / (spots[row].share ?? 1),
  }));
  const slotDice = draft.dice(slot);
  for (const { spot } of ranked.sort((a, b) => a.rank - b.rank)) {
    const dice = slotDice.at(...spot.place);
    const figure = drawFigure(draft.recipe, entries, dice);
    const at = options.shift?.(spot, figure) ?? spot.at;
    tryProp(draft, figure, { slot, place: spot.place, at, yaw: spot.yaw ?? dice.roll('yaw', 0, 360) }, options.gaps);
  }
}
