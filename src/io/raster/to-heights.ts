import { formatCount } from '../../values/limits.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import type { Raster, RasterOptions } from '../../values/raster.js';
import { invalidValue } from './check-options.js';
import { toOneChannel } from './color-heights.js';
import { fillHoles } from './fill-holes.js';
import { spacingOf } from './spacing.js';
import { isHeight, statisticsOf } from './statistics.js';
import type { StoredImage } from './stored-image.js';

/** Values that surveys use for voids, and sometimes forget to declare. */
const USUAL_NODATA = [-9999, -32767, -32768, -99999, -999999, -2147483648, 32767, 65535];

/** A setting that contradicts the file is a mistake, and is not ignored. */
function checkAgreement({ width, height, encoding }: StoredImage, options: RasterOptions): void {
  if (options.encoding && options.encoding !== encoding) {
    throw invalidValue(
      `\`encoding\` is ${options.encoding}, but this file says that it holds ${encoding}. Remove \`encoding\`.`,
    );
  }
  if (options.shape && (options.shape[0] !== width || options.shape[1] !== height)) {
    throw invalidValue(
      `\`shape\` is [${options.shape.join(', ')}], but this file is ${width} by ${height}. Remove \`shape\`.`,
    );
  }
}

/** The nodata value as the samples hold it. */
export function storedNodata({ samples }: StoredImage, nodata: number | undefined): number | undefined {
  return nodata !== undefined && samples instanceof Float32Array ? Math.fround(nodata) : nodata;
}

/** Scaled values, with NaN for nodata, in the smallest float that holds them exactly. */
function toFloats(image: StoredImage, nodata: number | undefined): Float32Array | Float64Array {
  const { samples, present, scale = 1, offset = 0 } = image;
  const narrow = scale === 1 && offset === 0 && (samples.BYTES_PER_ELEMENT < 4 || samples instanceof Float32Array);
  const floats = narrow ? new Float32Array(samples.length) : new Float64Array(samples.length);
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index];
    const value = sample * scale + offset;
    const missing = sample === nodata || !isHeight(sample) || !isHeight(value) || present?.[index] === 0;
    floats[index] = missing ? Number.NaN : value;
  }
  return floats;
}

function readValues(
  image: StoredImage,
  nodata: number | undefined,
): Pick<Raster, 'values'> & ReturnType<typeof statisticsOf> {
  const { samples, present, scale = 1, offset = 0 } = image;
  const stored = scale === 1 && offset === 0 && !present ? statisticsOf(samples, nodata) : undefined;
  if (stored?.nodataCells === 0) return { values: samples, ...stored };

  const values = toFloats(image, nodata);
  const statistics = stored ?? statisticsOf(values);
  if (statistics.nodataCells === values.length) {
    const marker = nodata === undefined ? '' : ` If ${nodata} is a real height here, set \`nodata\` to another value.`;
    const cause = 'Every cell is nodata or transparent, so there are no heights to read.';
    throw new WorldloomError('INVALID_FILE', cause + marker, { nodataCells: values.length });
  }
  fillHoles(values, image.width, image.height);
  return { values, ...statistics };
}

function findFlaws({ values, min, max, nodataCells }: ReturnType<typeof readValues>, image: StoredImage): Problem[] {
  const warnings: Problem[] = [];
  const levels = image.codeRange ? image.codeRange[1] - image.codeRange[0] + 1 : Number.POSITIVE_INFINITY;
  if (levels <= 256 && image.encoding.includes('int')) {
    const cause = `Its ${image.encoding} samples hold only ${levels} levels of height, so slopes will show terraces.`;
    warnings.push({ code: 'LOW_BIT_DEPTH', message: `${cause} Use a 16-bit or float source if you can.`, levels });
  }
  if (nodataCells > 0) {
    const share = `${formatCount(nodataCells)} of ${formatCount(values.length)} cells`;
    const message = `${share} had no data, and were filled smoothly from the ground around them.`;
    warnings.push({ code: 'NODATA_FILLED', message, nodataCells });
  }
  const suspect = image.metric ? USUAL_NODATA.find((value) => value === min || value === max) : undefined;
  if (suspect !== undefined) {
    const cause = `Some cells are at exactly ${suspect} m, which often marks missing data.`;
    const message = `${cause} If it does here, set \`nodata\` to ${suspect}.`;
    warnings.push({ code: 'SUSPECT_NODATA', message, value: suspect });
  }
  return warnings;
}

/** Turns the stored samples of any format into heights. */
export function toHeights(stored: StoredImage, options: RasterOptions): Raster {
  const image = toOneChannel(stored, options);
  checkAgreement(image, options);
  const { width, height, encoding, metric, range, scale = 1, offset = 0 } = image;
  const nodata = storedNodata(image, options.nodata ?? image.nodata);
  const content = readValues(image, nodata);
  const warnings = [...image.warnings, ...findFlaws(content, image)];
  const spacing = spacingOf(image, nodata, warnings);
  // Once scaled, the values are no longer codes.
  const codeRange = scale === 1 && offset === 0 ? image.codeRange : undefined;
  return { width, height, encoding, metric, codeRange, range, ...spacing, ...content, warnings };
}
