// The rivers and lakes that drain a ground.

export { type FoundRivers, findRivers } from './find-rivers.js';
export type { Inflow } from './inflows.js';
export type { WatersOptions as RiverOptions } from './plan-waters.js';
