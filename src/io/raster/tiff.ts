import type { Problem } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { damaged } from '../file-faults.js';
import { type GeoTiff, readGeoTiff } from './geotiff.js';
import { codeRangeOf, meaningOfPlain, nameOf } from './sample-type.js';
import { applyPalette, type SampleArray, type StoredImage } from './stored-image.js';
import { unsupportedTiff } from './tiff-codecs.js';
import { TiffDirectory } from './tiff-directory.js';
import { readTiffPixels } from './tiff-pixels.js';

const WHITE_IS_ZERO = 0;
const BLACK_IS_ZERO = 1;
const RGB = 2;
const PALETTE = 3;
const FULL_SIZE_MASK = 4;

type Flips = NonNullable<GeoTiff['flips']>;

/** How many of the bands make up the picture: grey or RGB, and alpha if it follows them. */
function countChannels(
  directory: TiffDirectory,
  photometric: number,
  options: RasterOptions,
  warnings: Problem[],
): number {
  const bands = directory.integer('SamplesPerPixel', 1, 1);
  const encoded = options.encoding === 'terrain-rgb' || options.encoding === 'terrarium';
  const colors = bands >= 3 && (photometric === RGB || encoded) ? 3 : 1;
  const extras = directory.numbers('ExtraSamples');
  const following = extras[colors - (bands - extras.length)];
  const alpha = bands > colors && photometric !== PALETTE && (following === 1 || following === 2);
  const channels = alpha ? colors + 1 : colors;
  if (bands > channels) {
    const message = `Only the first ${channels} of its ${bands} bands can be used. Pick with \`gdal_translate -b N\`.`;
    warnings.push({ code: 'EXTRA_BANDS', message, bands });
  }
  return channels;
}

function readNodata(directory: TiffDirectory): number | undefined {
  const text = directory.text('GdalNodata');
  // Spellings of NaN and infinity come out as NaN, which is right: such samples are never heights.
  return text ? Number(text.replace(',', '.')) : undefined;
}

/** TIFF stores all the reds, then the greens, then the blues, in 16 bits each. */
function readPalette(directory: TiffDirectory): Uint8Array {
  const map = directory.numbers('ColorMap');
  const entries = Math.floor(map.length / 3);
  return Uint8Array.from({ length: entries * 3 }, (_, at) => map[(at % 3) * entries + Math.floor(at / 3)] >> 8);
}

/** The transparency mask that GDAL can store as a second image. */
async function readPresent(directory: TiffDirectory, width: number, height: number): Promise<Uint8Array | undefined> {
  for (const other of directory.following()) {
    if (other.integer('NewSubfileType', 0, 0) !== FULL_SIZE_MASK) continue;
    const mask = await readTiffPixels(other, 1, 0);
    if (mask.width !== width || mask.height !== height)
      throw damaged('TIFF', 'its mask has another size than its image');
    return new Uint8Array(mask.samples);
  }
  return undefined;
}

function readOrientation(directory: TiffDirectory): Flips {
  const orientation = directory.integer('Orientation', 0, 1);
  if (orientation > 4) throw unsupportedTiff('its rows stored as columns');
  return { columns: orientation === 2 || orientation === 3, rows: orientation === 3 || orientation === 4 };
}

function flip(samples: SampleArray, width: number, channels: number, { columns, rows }: Flips): void {
  const reverseEach = (length: number): void => {
    if (length === 1) return;
    for (let start = 0; start < samples.length; start += length) samples.subarray(start, start + length).reverse();
  };
  // Reversing a whole also reverses its parts, which are then turned back.
  if (rows) samples.reverse();
  if (rows !== columns) reverseEach(width * channels);
  if (columns) reverseEach(channels);
}

export async function decodeTiff(bytes: Uint8Array, options: RasterOptions): Promise<StoredImage> {
  const directory = new TiffDirectory(bytes);
  const warnings: Problem[] = [];
  const photometric = directory.integer('PhotometricInterpretation', 0, BLACK_IS_ZERO);
  let channels = countChannels(directory, photometric, options, warnings);
  let nodata = readNodata(directory);
  const pixels = await readTiffPixels(directory, channels, nodata ?? 0);
  if (photometric > PALETTE) throw unsupportedTiff('colours that are neither grey nor RGB', '-b 1');
  const { width, height } = pixels;
  let { type, samples } = pixels;
  let present = await readPresent(directory, width, height);
  const { metric, flips = readOrientation(directory), ...survey } = readGeoTiff(directory, warnings);

  // In a survey the stored numbers are the data, whatever colours they are shown in.
  if (!metric && type.kind === 'uint' && photometric === PALETTE) {
    present ??= nodata === undefined ? undefined : Uint8Array.from(samples, (index) => Number(index !== nodata));
    nodata = undefined;
    samples = applyPalette(samples, readPalette(directory), 3, 'TIFF');
    channels = 3;
    type = { kind: 'uint', bits: 8 };
  } else if (!metric && type.kind === 'uint' && photometric === WHITE_IS_ZERO) {
    const white = codeRangeOf(type)?.[1] ?? 0;
    for (let at = 0; at < samples.length; at += channels) samples[at] = white - samples[at];
    nodata = nodata === undefined ? undefined : white - nodata;
  }
  flip(samples, width, channels, flips);
  if (present) flip(present, width, 1, flips);
  const meaning = metric ? { metric, codeRange: codeRangeOf(type) } : meaningOfPlain(samples, type);
  return { width, height, channels, samples, encoding: nameOf(type), nodata, present, ...meaning, ...survey, warnings };
}
