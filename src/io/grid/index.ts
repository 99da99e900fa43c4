// Each function loads its parsers when it is first called.

import type { CellGrid, TileSetFile } from '../../values/cell-grid.js';
import { checkKeys } from '../../values/check-keys.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import { toBytes } from '../bytes.js';
import type { GridFile, GridFileOptions } from './write-grid.js';

export type { GridFile, GridFileOptions };

/** Options of `readGrid` and `readTileSet`. */
export interface ReadGridOptions {
  /** The file's path or URL, which the files that it names are relative to. */
  name?: string;
  /** Gives the bytes of those files: tilesets and images. It rejects for one that is absent. */
  readFile?: (location: string) => Promise<Uint8Array>;
}

async function readEither(
  file: Uint8Array | ArrayBuffer,
  options: ReadGridOptions,
): Promise<{ tiles: CellGrid | TileSetFile; warnings: Problem[] }> {
  checkKeys(options, 'name readFile');
  const { name = '', readFile: read = () => Promise.reject(new Error('give the option "readFile".')) } = options;
  return (await import('./read-tiles.js')).readTiles(toBytes(file), { name, read });
}

/**
 * Reads a PNG (a cell for each pixel), a Tiled map, or a grid that was built to JSON.
 *
 * @example
 * const { grid } = await readGrid(await readFile('town.tmx'), { name: 'town.tmx', readFile });
 */
export async function readGrid(
  file: Uint8Array | ArrayBuffer,
  options: ReadGridOptions = {},
): Promise<{ grid: CellGrid; warnings: Problem[] }> {
  const { tiles, warnings } = await readEither(file, options);
  if ('set' in tiles) throw new WorldloomError('INVALID_FILE', 'It is a tile set, not a grid. Use readTileSet.');
  return { grid: tiles, warnings };
}

/**
 * Reads a tile set in the XML of mxgmn's WaveFunctionCollapse, with whichever of its images exist.
 *
 * @example
 * const { set } = await readTileSet(await readFile('Knots.xml'));
 * const rules = tileSetRules(set, { subset: 'Standard' });
 */
export async function readTileSet(file: Uint8Array | ArrayBuffer, options: ReadGridOptions = {}): Promise<TileSetFile> {
  const { tiles } = await readEither(file, options);
  if ('set' in tiles) return tiles;
  throw new WorldloomError('INVALID_FILE', 'It is a grid, not a tile set. Use readGrid.');
}

/**
 * A grid as JSON, a picture or a Tiled map.
 *
 * @example
 * const { bytes, files } = await writeGrid(world.grid(), { format: 'tmx', name: 'level.tmx' });
 */
export async function writeGrid(grid: CellGrid, options: GridFileOptions): Promise<GridFile> {
  return (await import('./write-grid.js')).writeGrid(grid, options);
}
