// Finds the picture of each tile that a map uses, in its tilesets' sheets and collections.

import { parseRgba } from '../../values/cell-colors.js';
import type { Pixels } from '../../values/cell-grid.js';
import { blankPixels, checkPixels, drawPixels } from '../../values/pixels.js';
import { WorldloomError } from '../../values/problem.js';
import type { TiledImage } from '../../values/tiled.js';
import { fromBase64 } from '../bytes.js';
import { naming } from '../file-faults.js';
import type { ReadNamed } from '../grid/files.js';
import { readPixels } from '../grid/read-pixels.js';
import type { StoredTileset } from './schema.js';

export type Tileset = StoredTileset & { firstgid: number };

const FEWER = 'Use fewer or smaller tiles.';

async function readImage(source: string, key: string | undefined, read: ReadNamed): Promise<Pixels> {
  const embedded = source.startsWith('data:');
  const bytes = embedded ? (fromBase64(source.slice(source.indexOf(',') + 1)) ?? new Uint8Array()) : await read(source);
  const image = await naming(embedded ? 'An embedded image' : source, () => readPixels(bytes));
  if (!key) return image;
  const [red, green, blue] = parseRgba(`#${key.slice(-6)}`);
  const { rgba } = image;
  for (let at = 0; at < rgba.length; at += 4)
    if (rgba[at] === red && rgba[at + 1] === green && rgba[at + 2] === blue) rgba.fill(0, at, at + 4);
  return image;
}

function cut(sheet: Pixels, x: number, y: number, width: number, height: number): Pixels {
  const tile = blankPixels(width, height, FEWER);
  drawPixels(tile, sheet, -x, -y);
  return tile;
}

/** The tile of a sheet, whose columns follow from the image as it is now. */
function cutFromSheet(sheet: Pixels, tileset: Tileset, id: number): Pixels | undefined {
  const { tilewidth, tileheight, spacing = 0, margin = 0 } = tileset;
  const columns = Math.floor((sheet.width - margin + spacing) / (tilewidth + spacing));
  const x = margin + (id % columns) * (tilewidth + spacing);
  const y = margin + Math.floor(id / columns) * (tileheight + spacing);
  return y + tileheight <= sheet.height ? cut(sheet, x, y, tilewidth, tileheight) : undefined;
}

/** `gids` have no flags, and each has a tileset. Each file is read once. */
export async function readTileImages(
  tilesets: readonly Tileset[],
  gids: readonly number[],
  read: ReadNamed,
): Promise<Record<number, TiledImage>> {
  const images: Record<number, TiledImage> = {};
  let last: { source: string; key?: string; image: Pixels } | undefined;
  let pixels = 0;
  for (const gid of gids.toSorted((a, b) => a - b)) {
    const tileset = tilesets.findLast(({ firstgid }) => firstgid <= gid) as Tileset;
    const id = gid - tileset.firstgid;
    const tile = tileset.image ? undefined : tileset.tiles?.find((each) => each.id === id);
    const { image: source, transparentcolor: key } = tile ?? tileset;
    let image: Pixels | undefined;
    if (source) {
      if (last?.source !== source || last.key !== key)
        last = { source, key, image: await readImage(source, key, read) };
      const whole = last.image;
      image = tile
        ? cut(whole, tile.x ?? 0, tile.y ?? 0, tile.width || whole.width, tile.height || whole.height)
        : cutFromSheet(whole, tileset, id);
    }
    if (!image) throw new WorldloomError('INVALID_FILE', `Its tileset "${tileset.name}" has no image for tile ${id}.`);
    pixels += image.width * image.height;
    checkPixels(pixels, 1, FEWER);
    images[gid] = { image, offset: [tileset.tileoffset?.x ?? 0, tileset.tileoffset?.y ?? 0] };
  }
  return images;
}
