export { buildTileset, type TilesetOptions, type TilesetSummary as TilesetResult } from './build-tileset.js';
