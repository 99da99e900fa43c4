// Ground over a height function, with its cover, brushes and tiles.

export { type BrushOptions, brushField } from './brush/brush-field.js';
export type { Stroke } from './brush/strokes.js';
export { type CoverOptions, type CoverRule, createCover } from './cover.js';
export { createGround, type GroundOptions } from './ground.js';
export type { Values as RasterValues } from './interpolate-raster.js';
export { interpolateRaster, type RasterPlacement } from './interpolate-raster.js';
export { waterLevels } from './land-queries.js';
export { landTiles, type TileOptions } from './land-tiles.js';
