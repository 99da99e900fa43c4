import { WorldloomError } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { invalidValue } from './check-options.js';
import { statisticsOf } from './statistics.js';
import type { SampleArray, StoredImage } from './stored-image.js';

type ColorEncoding = 'terrain-rgb' | 'terrarium';

/** The deepest trench and the highest peak on Earth, with a margin. */
const LOWEST_GROUND = -11_500;
const HIGHEST_GROUND = 9_000;

/** Zero where a pixel is fully transparent, masked, or has the nodata value in every colour channel. */
function findPresent({ width, height, channels, samples, nodata, present }: StoredImage): Uint8Array {
  const result = present ?? new Uint8Array(width * height).fill(1);
  for (let pixel = 0, at = 0; pixel < result.length; pixel++, at += channels) {
    const transparent = channels % 2 === 0 && samples[at + channels - 1] === 0;
    const marked = channels > 2 && samples[at] === nodata && samples[at + 1] === nodata && samples[at + 2] === nodata;
    if (transparent || marked) result[pixel] = 0;
  }
  return result;
}

function isGrey({ channels, samples }: StoredImage, present: Uint8Array): boolean {
  if (channels < 3) return true;
  const differ = (a: number, b: number): boolean => !Object.is(samples[a], samples[b]);
  for (let pixel = 0, at = 0; pixel < present.length; pixel++, at += channels) {
    if (present[pixel] && (differ(at, at + 1) || differ(at, at + 2))) return false;
  }
  return true;
}

function firstChannel({ width, height, channels, samples }: StoredImage): SampleArray {
  const grey = samples.slice(0, width * height);
  for (let pixel = 0; pixel < grey.length; pixel++) grey[pixel] = samples[pixel * channels];
  return grey;
}

function decodeColors({ channels, samples }: StoredImage, present: Uint8Array, encoding: ColorEncoding): Float64Array {
  // Subtracting before dividing gives the nearest float to each decimal, so that `nodata: -9999.9` can match.
  const [zero, perMetre] = encoding === 'terrain-rgb' ? [100_000, 10] : [32_768 * 256, 256];
  const metres = new Float64Array(present.length);
  for (let pixel = 0, at = 0; pixel < metres.length; pixel++, at += channels) {
    const code = samples[at] * 65_536 + samples[at + 1] * 256 + samples[at + 2];
    metres[pixel] = present[pixel] ? (code - zero) / perMetre : Number.NaN;
  }
  return metres;
}

/** The span of the heights in words, and whether Earth has such heights. */
function describeSpan(metres: Float64Array, nodata?: number): { span: string; plausible: boolean } {
  const { min, max } = statisticsOf(metres, nodata);
  return { span: `${Math.round(min)} to ${Math.round(max)} m`, plausible: min > LOWEST_GROUND && max < HIGHEST_GROUND };
}

function ambiguousColors(image: StoredImage, present: Uint8Array): WorldloomError {
  const hints = (image.encoding === 'uint8' ? (['terrain-rgb', 'terrarium'] as const) : [])
    .map((encoding) => ({ encoding, ...describeSpan(decodeColors(image, present, encoding)) }))
    .filter(({ plausible }) => plausible)
    .map(({ encoding, span }) => `As ${encoding} its heights are plausible: ${span}.`);
  const hint = hints.join(' ') || 'Neither gives plausible heights here: if it is a picture, export a grey heightmap.';
  const cause = 'This is a colour image, and nothing in it says how its colours hold heights.';
  return new WorldloomError('AMBIGUOUS_FILE', `${cause} Set \`encoding\` to terrain-rgb or terrarium. ${hint}`);
}

/** Reduces an image to one channel: the heights that its colours encode, or its grey. */
export function toOneChannel(image: StoredImage, options: RasterOptions): StoredImage {
  const { encoding } = options;
  const colored = encoding === 'terrain-rgb' || encoding === 'terrarium';
  if (colored && (image.channels < 3 || image.encoding !== 'uint8')) {
    const found = `${image.encoding} ${image.channels < 3 ? 'values, one to a pixel' : 'colours'}`;
    throw invalidValue(
      `The ${encoding} encoding needs 8-bit colours, but this file holds ${found}. Remove \`encoding\`.`,
    );
  }
  if (image.channels === 1) return image;

  const present = findPresent(options.nodata === undefined ? image : { ...image, nodata: undefined });
  if (!colored) {
    if (!isGrey(image, present)) throw ambiguousColors(image, present);
    const masked = present.includes(0) ? present : undefined;
    return { ...image, channels: 1, samples: firstChannel(image), present: masked };
  }
  const { width, height, georeference } = image;
  const samples = decodeColors(image, present, encoding);
  const warnings = [...image.warnings];
  const { span, plausible } = describeSpan(samples, options.nodata);
  if (!plausible) {
    const advice = 'Check `encoding`, or set `nodata` if an extreme marks missing data.';
    const message = `As ${encoding} the heights run from ${span}, beyond any on Earth. ${advice}`;
    warnings.push({ code: 'IMPLAUSIBLE_HEIGHTS', message });
  }
  return { width, height, channels: 1, samples, encoding, metric: true, georeference, warnings };
}
