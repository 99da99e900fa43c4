export type { Area, Lane, Marker, Placement, SettlementOptions, SettlementPlan, Site } from './plan.js';
export type { BuildingSlot, DensitySlot, Entry, ModelShape, Recipe, SettlementType } from './recipe.js';
export { planVillage, type VillageOptions } from './village/plan-village.js';
