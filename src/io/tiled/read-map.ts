// A Tiled map as a grid, in which each distinct stack of tiles, through all the layers, is one entry of the legend.

import type { CellGrid, CellLook } from '../../values/cell-grid.js';
import { checkLimit } from '../../values/limits.js';
import { resolveLocation } from '../../values/location.js';
import { checkPixels } from '../../values/pixels.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import { isRecord } from '../../values/records.js';
import type { TiledLayer, TiledMap, TiledSource } from '../../values/tiled.js';
import { naming } from '../file-faults.js';
import type { GridFiles } from '../grid/files.js';
import { readMarkup } from '../grid/read-markup.js';
import { drawTiledMap } from './draw-map.js';
import { fromXml } from './from-xml.js';
import { readLayerCells } from './layer-cells.js';
import { mapLayers, tileLayersOf } from './layers.js';
import { mapPaths } from './paths.js';
import { checked, mapSchema, tilesetSchema } from './schema.js';
import { type Json, TILE_MASK } from './shape.js';
import { readTileImages, type Tileset } from './tile-images.js';

/** What says where and how a layer's cells were stored, which a new map says anew. */
const STORAGE = ['data', 'chunks', 'encoding', 'compression', 'startx', 'starty', 'width', 'height', 'x', 'y', 'id'];

function withoutCells(layer: TiledLayer): TiledLayer {
  return Object.fromEntries(Object.entries(layer).filter(([key]) => !STORAGE.includes(key))) as TiledLayer;
}

async function readTileset(entry: Json & { firstgid: number; source?: string }, files: GridFiles): Promise<Tileset> {
  const { firstgid, source } = entry;
  if (!source) return { ...checked(tilesetSchema(), entry, 'a Tiled map with a whole tileset'), firstgid };
  const bytes = await files.read(source);
  return naming(source, () => {
    const { xml, json } = readMarkup(bytes);
    const tileset = checked(tilesetSchema(), xml ? fromXml(xml) : json, 'a Tiled tileset');
    return { ...mapPaths(tileset, (path) => resolveLocation(source, path)), firstgid };
  });
}

function indexStacks(gids: readonly Uint32Array[]): { cells: Uint16Array; stacks: Map<string, number> } {
  const stacks = new Map<string, number>();
  const cells = new Uint16Array(gids[0].length).map((_, at) => {
    const name = gids.map((layer) => layer[at]).join('+');
    if (!stacks.has(name)) {
      checkLimit('gridLegend', stacks.size + 1, 'distinct stacks of tiles so far', 'Use a smaller example.');
      stacks.set(name, stacks.size);
    }
    return stacks.get(name) as number;
  });
  return { cells, stacks };
}

function lookOf({ map, images }: TiledSource, gids: number[]): CellLook {
  if (gids.every((gid) => gid === 0)) return { gids, color: '#00000000' };
  return { gids, image: images && drawTiledMap({ map, images }, { size: [1, 1], gids: gids.map((gid) => [gid]) }) };
}

/** `stored` is in the shape of Tiled's JSON. */
export async function readTiledMap(
  stored: unknown,
  files: GridFiles,
): Promise<{ grid: CellGrid; warnings: Problem[] }> {
  if (isRecord(stored) && 'tilewidth' in stored && !('layers' in stored) && !('orientation' in stored)) {
    const message = 'It is a Tiled tileset, which does not say what may lie side by side. Give a map painted with it.';
    throw new WorldloomError('INVALID_FILE', message);
  }
  const parsed = checked(mapSchema(), stored, 'a Tiled map');
  if (parsed.orientation !== 'orthogonal' && parsed.orientation !== 'isometric') {
    const message = `Its orientation is "${parsed.orientation}", and only orthogonal and isometric maps have rows and columns of neighbours.`;
    throw new WorldloomError('UNSUPPORTED', message);
  }
  const layers = tileLayersOf(parsed.layers).map(({ layer }) => layer);
  const { size, gids } = await readLayerCells(parsed, layers);
  const { cells, stacks } = indexStacks(gids);
  const legend = [...stacks.keys()];
  const stackGids = legend.map((name) => name.split('+').map(Number));

  const bare = { ...parsed, layers: mapLayers(parsed.layers, withoutCells), editorsettings: undefined };
  const located = mapPaths(bare, (path) => resolveLocation(files.name, path));
  const tilesets: Tileset[] = [];
  for (const entry of located.tilesets.toSorted((a, b) => a.firstgid - b.firstgid))
    tilesets.push(await readTileset(entry, files));
  const used = [...new Set(stackGids.flat().map((gid) => gid & TILE_MASK))].filter((gid) => gid > 0);
  const stray = used.find((gid) => !(tilesets[0]?.firstgid <= gid));
  if (stray) throw new WorldloomError('INVALID_FILE', `It uses tile ${stray}, which none of its tilesets holds.`);

  const warnings: Problem[] = [];
  const images = await readTileImages(tilesets, used, files.read).catch((error: unknown) => {
    if (!(error instanceof WorldloomError) || error.code === 'USAGE') throw error;
    warnings.push({ code: 'MISSING_IMAGE', message: `${error.message} Pictures show a colour for each tile instead.` });
    return undefined;
  });
  if (images) checkPixels(parsed.tilewidth * legend.length, parsed.tileheight, 'Use fewer or smaller tiles.');
  const tiled: TiledSource = { map: located as TiledMap, images };
  return { grid: { size, legend, cells, looks: stackGids.map((stack) => lookOf(tiled, stack)), tiled }, warnings };
}
