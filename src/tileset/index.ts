// Builds into a folder of 3D Tiles, which resume.

export { buildTileset, type TilesetOptions, type TilesetSummary as TilesetResult } from './build-tileset.js';
