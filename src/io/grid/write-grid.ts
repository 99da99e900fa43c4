import type { CellGrid } from '../../values/cell-grid.js';
import { checkKeys } from '../../values/check-keys.js';
import { WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';
import { encodePixelsPng } from '../raster/png-writer.js';
import { drawTiledMap } from '../tiled/draw-map.js';
import { ownMap, sourceCells } from '../tiled/to-map.js';
import { checkGrid, writeGridJson } from './grid-json.js';

const FORMATS = ['json', 'png', 'tmj', 'tmx'] as const;

/** Options of `writeGrid`. */
export interface GridFileOptions {
  format: (typeof FORMATS)[number];
  /** For a Tiled map: its file's name, which its tileset's image is named after. Default `grid`. */
  name?: string;
  /** For a map whose tiles come from another: the path from it to one of that one's files. Default: as it was read. */
  pathTo?: (location: string) => string;
}

/** What `writeGrid` gives. */
export interface GridFile {
  bytes: Uint8Array;
  /** What must be stored in the same folder: the image of a map's own tileset. */
  files: { name: string; bytes: Uint8Array }[];
}

function writePicture(grid: CellGrid): Uint8Array {
  const { map, images } = grid.tiled ?? {};
  if (map && images) return encodePixelsPng(drawTiledMap({ map, images }, sourceCells(grid, { map })));
  const own = ownMap(grid, 1);
  return encodePixelsPng(drawTiledMap(own, own));
}

export async function writeGrid(grid: CellGrid, options: GridFileOptions): Promise<GridFile> {
  checkKeys(options, 'format name pathTo');
  const { format, name = 'grid', pathTo = (location: string): string => location } = options;
  if (!FORMATS.includes(format))
    throw new WorldloomError('INVALID_VALUE', `A grid has no format "${format}". ${suggest(String(format), FORMATS)}`);
  checkGrid(grid, 'INVALID_VALUE');
  if (format === 'png') return { bytes: writePicture(grid), files: [] };
  if (format === 'json') return { bytes: new TextEncoder().encode(writeGridJson(grid)), files: [] };
  const { writeTiledMap } = await import('../tiled/write-map.js');
  const imageName = `${name.replace(/^.*[/\\]/, '').replace(/\.tm[jx]$/i, '')}.tiles.png`;
  // Tiled takes a name with a colon in it for an address.
  const written = imageName.includes(':') ? `./${imageName}` : imageName;
  const { text, image } = writeTiledMap(grid, { format, imageName: written, pathTo });
  return { bytes: new TextEncoder().encode(text), files: image ? [{ name: imageName, bytes: image }] : [] };
}
