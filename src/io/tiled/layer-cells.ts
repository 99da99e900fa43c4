// The cells of a map's tile layers, from any of Tiled's encodings.

import type { Box, Vec2 } from '../../values/box.js';
import { viewOf } from '../../values/bytes.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { quote } from '../../values/quote.js';
import { fromBase64 } from '../bytes.js';
import { inflateInto } from '../compression/inflate.js';
import { loadZstandard } from '../compression/zstandard.js';
import type { StoredChunk, StoredLayer } from './schema.js';

const GID_BYTES = 4;
const SMALLER = 'Use a smaller example.';

function faultIn(layer: StoredLayer, fault: string): WorldloomError {
  return new WorldloomError('INVALID_FILE', `Its layer ${quote(layer.name ?? '')} ${fault}.`);
}

async function unpack(layer: StoredLayer, text: string, count: number): Promise<ArrayLike<number>> {
  let bytes = fromBase64(text);
  if (!bytes) throw faultIn(layer, 'has damaged base64');
  if (layer.compression) {
    const out = new Uint8Array(GID_BYTES * count);
    const decode = layer.compression === 'zstd' ? await loadZstandard() : inflateInto;
    if (decode(bytes, out) !== out.length)
      throw faultIn(layer, `does not unpack, as ${layer.compression}, to its ${formatCount(count)} cells`);
    bytes = out;
  }
  const view = viewOf(bytes);
  return new Uint32Array(Math.floor(bytes.length / GID_BYTES)).map((_, at) => view.getUint32(GID_BYTES * at, true));
}

async function gidsOf(layer: StoredLayer, { data, width, height }: StoredChunk): Promise<ArrayLike<number>> {
  const count = width * height;
  const gids = typeof data === 'string' ? await unpack(layer, data, count) : (data as number[]);
  if (gids.length !== count)
    throw faultIn(
      layer,
      `has ${formatCount(gids.length)} cells where ${width} by ${height} need ${formatCount(count)}`,
    );
  for (let at = 0; at < count; at++) {
    if (gids[at] >>> 0 === Number(gids[at] ?? Number.NaN)) continue;
    const place = `column ${at % width}, row ${Math.floor(at / width)}`;
    throw faultIn(layer, `has ${quote(gids[at])} at ${place}, which is no tile's number`);
  }
  return gids;
}

/** The least box of cells that holds every tile. */
function paintedBox(layers: readonly (readonly (StoredChunk & { gids: ArrayLike<number> })[])[]): Box {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, gids } of layers.flat()) {
    for (let at = 0; at < gids.length; at++) {
      if (gids[at] === 0) continue;
      const [column, row] = [x + (at % width), y + Math.floor(at / width)];
      [west, east] = [Math.min(west, column), Math.max(east, column + 1)];
      [north, south] = [Math.min(north, row), Math.max(south, row + 1)];
    }
  }
  if (west > east) throw new WorldloomError('INVALID_FILE', 'It has no tiles. Paint an example in a tile layer.');
  return [west, north, east, south];
}

/** Each layer's global tile ids, row by row. An infinite map is cut to what is painted. */
export async function readLayerCells(
  map: { width: number; height: number; infinite?: boolean },
  layers: readonly StoredLayer[],
): Promise<{ size: Vec2; gids: Uint32Array[] }> {
  const stored = layers.map(({ chunks, data, width = map.width, height = map.height }): readonly StoredChunk[] => {
    return (
      chunks ?? (data === undefined || (map.infinite && !data.length) ? [] : [{ x: 0, y: 0, width, height, data }])
    );
  });
  const total = stored.flat().reduce((sum, { width, height }) => sum + width * height, 0);
  checkLimit('tiledCells', total, 'cells in its layers', SMALLER);

  const decoded = [];
  for (const [index, chunks] of stored.entries()) {
    const read = [];
    for (const chunk of chunks) read.push({ ...chunk, gids: await gidsOf(layers[index], chunk) });
    decoded.push(read);
  }
  const painted = paintedBox(decoded);
  const [west, north, east, south] =
    map.infinite || !map.width || !map.height ? painted : [0, 0, map.width, map.height];
  const [columns, rows] = [east - west, south - north];
  checkLimit('tiledCells', columns * rows * layers.length, `cells (${columns} by ${rows} a layer)`, SMALLER);

  const gids = decoded.map((chunks) => {
    const cells = new Uint32Array(columns * rows);
    for (const { x, y, width, gids } of chunks) {
      for (let at = 0; at < gids.length; at++) {
        const [column, row] = [x + (at % width) - west, y + Math.floor(at / width) - north];
        if (column >= 0 && column < columns && row >= 0 && row < rows) cells[row * columns + column] = gids[at];
      }
    }
    return cells;
  });
  return { size: [columns, rows], gids };
}
