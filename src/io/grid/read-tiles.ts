import type { CellGrid, TileSetFile } from '../../values/cell-grid.js';
import { messageOf, type Problem, WorldloomError } from '../../values/problem.js';
import { isRecord } from '../../values/records.js';
import { toBytes } from '../bytes.js';
import { fromXml } from '../tiled/from-xml.js';
import { readTiledMap } from '../tiled/read-map.js';
import type { GridFiles } from './files.js';
import { readGridJson } from './grid-json.js';
import { readMarkup } from './read-markup.js';
import { imageFormatOf, readImageGrid } from './read-pixels.js';
import { readTileSet } from './read-tile-set.js';

/** A host's own reader may fail in any way for a file that is not there. */
function withCodes({ name, read }: GridFiles): GridFiles {
  return {
    name,
    async read(location) {
      try {
        return toBytes(await read(location));
      } catch (cause) {
        if (cause instanceof WorldloomError) throw cause;
        throw new WorldloomError('FILE_NOT_FOUND', `${location} cannot be read: ${messageOf(cause)}`, {}, { cause });
      }
    },
  };
}

/** Reads a tile set or an example, which its content tells apart. */
export async function readTiles(
  bytes: Uint8Array,
  files: GridFiles,
): Promise<{ tiles: CellGrid | TileSetFile; warnings: Problem[] }> {
  if (imageFormatOf(bytes)) return { tiles: readImageGrid(bytes), warnings: [] };
  const { text, xml, json } = readMarkup(bytes);
  if (xml?.name === 'set') return { tiles: await readTileSet(xml, text, withCodes(files)), warnings: [] };
  if (xml && xml.name !== 'map' && xml.name !== 'tileset') {
    const advice = xml.name === 'samples' ? ' This is a list of samples: name one of its images or tile sets.' : '';
    const message = `Its root is <${xml.name}>, but a tile set's is <set> and a Tiled map's is <map>.${advice}`;
    throw new WorldloomError('INVALID_FILE', message);
  }
  if (isRecord(json) && 'legend' in json) return { tiles: readGridJson(json), warnings: [] };
  const { grid, warnings } = await readTiledMap(xml ? fromXml(xml) : json, withCodes(files));
  return { tiles: grid, warnings };
}
