import {
  checkCoordinates,
  checkCount,
  checkList,
  checkPositive,
  checkRange,
  checkSeed,
  checkWhole,
  refuse,
} from '../mesh/check-options.js';
import type { SettlementOptions } from './plan.js';
import type { Entry, Recipe, SettlementType } from './recipe.js';

export const LEAST_SIZE = 20;
export const GREATEST_SIZE = 1000;

function checkEntry(name: string, entry: Entry, { models }: Recipe): void {
  if (models.length === 0) refuse('recipe.models', models, `the model that ${name} names`);
  checkCount(`${name}.model`, entry?.model, 0, models.length - 1);
  for (const key of ['scaleMin', 'scaleMax'] as const)
    for (const axis of [0, 1, 2]) checkPositive(`${name}.${key}[${axis}]`, entry[key]?.[axis]);
  checkRange(`${name}.weight`, entry.weight, 0, 1e12);
  for (const key of ['yaw', 'lift'] as const) checkRange(`${name}.${key}`, entry[key], -1e6, 1e6);
  const { extent, footprint, sockets } = models[entry.model] ?? {};
  const model = `recipe.models[${entry.model}]`;
  if (!(extent?.min?.length === 3 && extent.max?.length === 3 && footprint && Array.isArray(sockets)))
    refuse(model, models[entry.model], 'a model with an extent, a footprint and a list of sockets');
  checkCoordinates(`${model}.extent`, [...extent.min, ...extent.max]);
  checkCoordinates(`${model}.footprint`, footprint);
  const reaches = [0, 2].map(
    (axis) => Math.max(-extent.min[axis], extent.max[axis]) * Math.max(entry.scaleMin[axis], entry.scaleMax[axis]),
  );
  const width = 2 * Math.max(...reaches);
  if (width > GREATEST_SIZE) {
    const found = `${models[entry.model].name}, ${Math.round(width)} m wide once scaled`;
    refuse(name, found, 'a model or a scale that makes it at most 1,000 m');
  }
}

function checkRecipe(recipe: Recipe, type: SettlementType): void {
  if (recipe?.type !== type) refuse('recipe.type', recipe?.type, `a recipe for a ${type}`);
  for (const key of ['models', 'buildings'] as const) checkList<unknown>(`recipe.${key}`, recipe[key]);
  const checkEntries = (name: string, entries: readonly Entry[]): void => {
    checkList(name, entries);
    for (const [index, entry] of entries.entries()) checkEntry(`${name}[${index}]`, entry, recipe);
  };
  for (const [index, slot] of recipe.buildings.entries()) {
    const name = `recipe.buildings[${index}]`;
    if (typeof slot?.id !== 'string' || recipe.buildings.findIndex(({ id }) => id === slot.id) < index)
      refuse(`${name}.id`, slot?.id, 'a name that no other building slot has');
    checkRange(`${name}.weight`, slot.weight, 0, 1e12);
    checkCount(`${name}.minCount`, slot.minCount, 0, 10_000);
    if (slot.maxCount !== undefined) checkWhole(`${name}.maxCount`, slot.maxCount, slot.minCount);
    for (const key of ['buildings', 'localProps'] as const) checkEntries(`${name}.${key}`, slot[key]);
    checkEntries(`${name}.gardenFences`, slot.gardenFences ?? []);
  }
  for (const key of ['fence', 'gate', 'road', 'centerpiece'] as const)
    if (recipe[key]) checkEntry(`recipe.${key}`, recipe[key], recipe);
  if (!recipe.densities) refuse('recipe.densities', recipe.densities, 'an object, which may be empty');
  for (const [id, slot] of Object.entries(recipe.densities)) {
    if (!slot) continue;
    checkRange(`recipe.densities.${id}.density`, slot.density, 0, 1);
    checkEntries(`recipe.densities.${id}.entries`, slot.entries);
  }
}

/** All but the boundary, which is checked as it is cleaned. */
export function checkSettlement(options: SettlementOptions, type: SettlementType): void {
  if (options?.center?.length !== 2) refuse('center', options?.center, 'two numbers, [x, z]');
  checkCoordinates('center', options.center);
  checkRange('size', options.size, LEAST_SIZE, GREATEST_SIZE);
  checkSeed(options.seed ?? 0);
  checkRecipe(options.recipe, type);
  if (options.site && typeof options.site.heights !== 'function')
    refuse('site.heights', options.site.heights, 'a function from positions to heights');
}
