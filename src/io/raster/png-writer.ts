import { deflate } from 'pako';
import type { Vec2 } from '../../values/box.js';
import { viewOf } from '../../values/bytes.js';
import type { Pixels } from '../../values/cell-grid.js';
import { type Chunk, writeChunks } from '../../values/png-container.js';
import { checkWrittenSize } from './check-options.js';
import { filterRows } from './png-filters.js';
import { SCALE_KEYWORD } from './png-scale.js';

const GREY_8 = { bits: 8, colorType: 0, pixelBytes: 1 };
const GREY_16 = { bits: 16, colorType: 0, pixelBytes: 2 };
const RGB_8 = { bits: 8, colorType: 2, pixelBytes: 3 };
const RGBA_8 = { bits: 8, colorType: 6, pixelBytes: 4 };
/** Higher levels take several times as long on filtered ground, for little gain. */
const DEFLATE_LEVEL = 4;

function encodePng(pixels: Uint8Array, [width, height]: Vec2, kind: typeof RGB_8, texts: Chunk[] = []): Uint8Array {
  const header = new Uint8Array(13);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([kind.bits, kind.colorType], 8);
  const filtered = filterRows(pixels, width * kind.pixelBytes, height, kind.pixelBytes);
  // Native zlib builds differ in their output; pako's is the same everywhere.
  const data = deflate(filtered, { level: DEFLATE_LEVEL });
  return writeChunks([{ type: 'IHDR', data: header }, ...texts, { type: 'IDAT', data }]);
}

/** `codes` are big-endian 16-bit words. */
export function encodeHeightPng(codes: Uint8Array, scale: { range: Vec2; spacing: Vec2; shape: Vec2 }): Uint8Array {
  const data = new TextEncoder().encode(SCALE_KEYWORD + JSON.stringify(scale));
  return encodePng(codes, scale.shape, GREY_16, [{ type: 'tEXt', data }]);
}

export function encodeGreyPng(pixels: Uint8Array, shape: Vec2): Uint8Array {
  return encodePng(pixels, shape, GREY_8);
}

export function encodeColorPng({ width, height, rgb }: { width: number; height: number; rgb: Uint8Array }): Uint8Array {
  checkWrittenSize(width, height, rgb.length, 3);
  return encodePng(rgb, [width, height], RGB_8);
}

export function encodePixelsPng({ width, height, rgba }: Pixels): Uint8Array {
  return encodePng(rgba, [width, height], RGBA_8);
}
