// Choosing models for points, and standing them on a surface.

export { type AssetChoice, chooseAssets, paletteOf } from './choose-assets.js';
export { filterBySurface, type SurfaceFilterOptions } from './filter-surface.js';
export { type InstanceOptions, toInstances } from './seat.js';
