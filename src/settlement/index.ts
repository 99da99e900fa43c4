// The planners of villages, farms and cemeteries.

export type { DensitySlotId } from '../values/recipe.js';
export { planCemetery } from './cemetery/plan-cemetery.js';
export { planFarm } from './farm/plan-farm.js';
export type { Area, Lane, Marker, Placement, SettlementOptions, SettlementPlan, Site } from './plan.js';
export type { BuildingSlot, DensitySlot, Entry, ModelShape, Recipe, SettlementType } from './recipe.js';
export { planVillage, type VillageOptions } from './village/plan-village.js';
export type { VillageForm } from './village/village.js';
