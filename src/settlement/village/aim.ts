// How many houses a village aims at, and how large they are.

import { smoothstep } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { areaOf } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { type Figure, figureOf, scaleWithin } from '../figure.js';
import type { BuildingSlot, Recipe } from '../recipe.js';

/** Square metres of the size squared for each house, at the sparsest. */
const AREA_PER_HOUSE = 1900;
const FEWEST = 5;
/** A small village would look deserted at that density, so it has up to this many more. */
const MOST_EXTRA = 24;
/** The share of the size squared that an irregular boundary holds. */
const FILLED = 0.6;
/** Houses from so many metres wide or deep to so many are planned for as if they had the standard width or depth. */
const ORDINARY = [5, 12.5];
const STANDARD = [9, 11];
const SIZE_STEP = 1.5;

export function slotsOf({ buildings }: Recipe): BuildingSlot[] {
  return buildings.filter((slot) => slot.buildings.length > 0 && slot.maxCount !== 0);
}

/** Its width along the lane, and its depth: a metre at least. */
export function sizeOf({ box }: Pick<Figure, 'box'>): Vec2 {
  return [Math.max(box[2] - box[0], 1), Math.max(box[3] - box[1], 1)];
}

/** The chance of each, by weight. */
export function sharesOf(items: readonly { readonly weight: number }[]): number[] {
  const total = items.reduce((sum, { weight }) => sum + weight, 0);
  return items.map(({ weight }) => (total > 0 ? weight / total : 1 / items.length));
}

function meanSize<Item extends { readonly weight: number }>(items: readonly Item[], size: (item: Item) => Vec2): Vec2 {
  const shares = sharesOf(items);
  const [width, depth] = [0, 1].map((axis) => items.reduce((sum, item, at) => sum + shares[at] * size(item)[axis], 0));
  return [width, depth];
}

export function usualSizeOf(recipe: Recipe, slot: BuildingSlot): Vec2 {
  const halfWay = (): number => 0.5;
  return meanSize(slot.buildings, (entry) => sizeOf(figureOf(recipe, entry, scaleWithin(entry, halfWay))));
}

export function usualHouse(recipe: Recipe): Vec2 {
  const slots = slotsOf(recipe);
  return slots.length > 0 ? meanSize(slots, (slot) => usualSizeOf(recipe, slot)) : [8, 7];
}

/**
 * The size that lanes and plots are laid out for. It is the same for all ordinary houses, and beyond those goes in
 * wide steps, so that a new model seldom changes it. A slot with a greatest count has no say, if there are others.
 */
export function standardHouse(recipe: Recipe): Vec2 {
  const common = slotsOf(recipe).filter(({ weight, maxCount }) => weight > 0 && maxCount === undefined);
  const usual = usualHouse(common.length > 0 ? { ...recipe, buildings: common } : recipe);
  const [width, depth] = usual.map((metres, axis) => {
    let factor = 1;
    while (metres > ORDINARY[1] * factor) factor *= SIZE_STEP;
    while (metres < ORDINARY[0] * factor) factor /= SIZE_STEP;
    return STANDARD[axis] * factor;
  });
  return [width, depth];
}

/** The metres of lane that so many houses would fill, side by side on both sides. */
export function rowLength(houses: number, house: Vec2): number {
  return (houses * (house[0] + 4)) / 2;
}

/** From 0 for a village to 1 for a town, whose outskirts are so wide that houses must spread thinly to reach them. */
export function sprawlOf(radius: number): number {
  return smoothstep(100, 400, radius);
}

/** Square metres within the boundary that are dry, free and gentle. */
function easyGround({ survey, depths }: Draft): number {
  const [slopes, toWater, toBuilt] = [survey.slopes.values, survey.toWater.values, survey.toBuilt.values];
  let samples = 0;
  for (let at = 0; at < slopes.length; at++)
    if (depths.values[at] > 4 && slopes[at] < 0.26 && toWater[at] > 6 && toBuilt[at] > 4) samples++;
  return samples * depths.cell * depths.cell;
}

export function housesWanted(draft: Draft, house: Vec2, asked: number | undefined): number {
  const { size, boundary } = draft.options;
  const squared = boundary ? areaOf(draft.boundary) / FILLED : size * size;
  const least = Math.max(FEWEST, Math.ceil(squared / AREA_PER_HOUSE));
  const plot = 1.55 * (house[0] + 5) * (house[1] + 12);
  const lively = Math.min(least + Math.min(1.3 * least, MOST_EXTRA), easyGround(draft) / plot);
  const slots = slotsOf(draft.recipe);
  const shares = sharesOf(slots);
  const fewest = slots.reduce((sum, slot) => sum + slot.minCount, 0);
  const most = slots.reduce((sum, slot, at) => sum + (shares[at] > 0 ? (slot.maxCount ?? Infinity) : slot.minCount), 0);
  return Math.max(Math.min(asked ?? Math.max(least, Math.floor(lively)), most), fewest);
}
