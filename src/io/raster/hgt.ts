// SRTM tiles: big-endian int16 metres over one square degree, edges included, named for the south-west corner.

import type { Vec2 } from '../../values/box.js';
import { formatCount } from '../../values/limits.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { decodeRaw } from './raw.js';
import type { StoredImage } from './stored-image.js';

const VOID = -32768;
/** Three seconds of arc, one second, and one second with half the columns, as beyond 50 degrees of latitude. */
const SHAPES: readonly Vec2[] = [
  [1201, 1201],
  [3601, 3601],
  [1801, 3601],
];

function centerOf(path: string): Vec2 | undefined {
  const name = path.split(/[/\\]/).at(-1) ?? '';
  const match = /([ns])(\d\d)[-_ ]?([ew])(\d{3})(?!\d)/i.exec(name);
  if (!match) return undefined;
  const south = Number(match[2]) * (match[1].toLowerCase() === 's' ? -1 : 1);
  const west = Number(match[4]) * (match[3].toLowerCase() === 'w' ? -1 : 1);
  return south >= -90 && south < 90 ? [west + 0.5, south + 0.5] : undefined;
}

export function decodeHgt(bytes: Uint8Array, options: RasterOptions & { name: string }): StoredImage {
  const shape = options.shape ?? SHAPES.find(([columns, rows]) => columns * rows * 2 === bytes.length);
  if (!shape) {
    const allowed = 'An SRTM tile has 2,884,802 bytes (1201 square) or 25,934,402 (3601 square)';
    const advice = 'If it is cut short, fetch it again; if it has another shape, set `shape`.';
    throw new WorldloomError('INVALID_FILE', `${allowed}, but this has ${formatCount(bytes.length)}. ${advice}`);
  }
  const image = decodeRaw(bytes, { shape, encoding: 'int16', byteOrder: options.byteOrder ?? 'big' });
  const center = centerOf(options.name);
  const warnings: Problem[] = [];
  if (!center) {
    const cause = 'The name gives no latitude, so the tile is spaced as if on the equator.';
    warnings.push({
      code: 'UNKNOWN_LATITUDE',
      message: `${cause} Restore a name such as N57E011.hgt, or set \`size\`.`,
    });
  }
  const pixelSize: Vec2 = [1 / (shape[0] - 1), 1 / (shape[1] - 1)];
  const georeference = { pixelSize, center: center ?? [0, 0], unit: 'degrees' } as const;
  return { ...image, metric: true, nodata: VOID, georeference, warnings };
}
