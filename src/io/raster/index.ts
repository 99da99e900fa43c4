// Each format, and the compression library that it needs, loads on first use.

import type { Vec2 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { Problem } from '../../values/problem.js';
import type { MaskOptions, Raster, RasterOptions } from '../../values/raster.js';

/** The extensions that {@link readHeightmap} knows, in lower case. */
export const HEIGHTMAP_EXTENSIONS: readonly string[] = [
  '.png',
  '.tif',
  '.tiff',
  '.hgt',
  '.asc',
  '.r16',
  '.r32',
  '.raw',
];

/** Heights in metres on a regular lattice: rows from north to south, each from west to east. */
export interface Heights {
  readonly width: number;
  readonly height: number;
  readonly values: Float64Array;
  /** Metres between columns and between rows. */
  readonly spacing: Vec2;
  /** World x and z of the first, north-west, sample. North is -Z. */
  readonly corner: Vec2;
}

/** Options of `writeHeightmap`. */
export interface HeightmapFileOptions {
  /** 16-bit grey PNG, little-endian 16-bit raw, or float32 GeoTIFF in metres. */
  readonly format: 'png' | 'r16' | 'tif';
  /** The metres at codes 0 and 65535. Default: the lowest and highest height. A GeoTIFF has no use for it. */
  readonly range?: Vec2;
}

/** What `writeHeightmap` gives. */
export interface HeightmapFile {
  bytes: Uint8Array;
  /** The metres at codes 0 and 65535, for the integer formats. */
  range?: Vec2;
  warnings: Problem[];
}

/**
 * Decodes a heightmap and fills its nodata. `name` is the file's name or path: its extension picks the format, unless
 * the bytes are a PNG or TIFF. At most `LIMITS.imageSamples` samples.
 *
 * @example
 * const { width, height, values } = await readHeightmap(bytes, { name: 'fuji.png', encoding: 'terrain-rgb' });
 */
export async function readHeightmap(bytes: Uint8Array, options: RasterOptions & { name: string }): Promise<Raster> {
  checkKeys(options, 'name encoding shape byteOrder nodata');
  const [{ decodeFile }, { toHeights }] = await Promise.all([import('./decode-file.js'), import('./to-heights.js')]);
  return toHeights(await decodeFile(bytes, options), options);
}

/**
 * Decodes an image, or a grid in any heightmap format, as values from 0 to 1.
 *
 * @example
 * const { values } = await readMask(bytes, { name: 'forest.png', channel: 'green' });
 */
export async function readMask(bytes: Uint8Array, options: MaskOptions & { name: string }): Promise<Raster> {
  checkKeys(options, 'name channel');
  const [{ decodeFile }, { toMask }] = await Promise.all([import('./decode-file.js'), import('./to-mask.js')]);
  return toMask(await decodeFile(bytes, { name: options.name }), options);
}

/**
 * Encodes heights as a file, with the same bytes in every engine. Heights outside `range` are clamped, with a warning.
 *
 * @example
 * const heights: Heights = { width: 2, height: 1, values: Float64Array.of(0, 9), spacing: [5, 5], corner: [0, 0] };
 * const { bytes, range } = await writeHeightmap(heights, { format: 'png' });
 */
export async function writeHeightmap(heights: Heights, options: HeightmapFileOptions): Promise<HeightmapFile> {
  checkKeys(options, 'format range');
  return (await import('./encode-heights.js')).encodeHeights(heights, options);
}

/**
 * Encodes an 8-bit colour picture as a PNG. `rgb` has three bytes to a pixel, row by row from the top.
 *
 * @example
 * const bytes = await writePng({ width: 1, height: 1, rgb: Uint8Array.of(255, 128, 0) });
 */
export async function writePng(image: { width: number; height: number; rgb: Uint8Array }): Promise<Uint8Array> {
  return (await import('./png-writer.js')).encodeColorPng(image);
}
