import { clamp } from '../../math/scalar.js';
import { formatCount } from '../../values/limits.js';
import type { MaskOptions, Raster } from '../../values/raster.js';
import { checkChoice } from './check-options.js';
import { spacingOf } from './spacing.js';
import { isHeight, statisticsOf } from './statistics.js';
import type { StoredImage } from './stored-image.js';
import { storedNodata } from './to-heights.js';

/** Rec. 709 for luminance. Whole numbers keep a grey pixel exactly as bright as its channels. */
const WEIGHTS = { luminance: [2126, 7152, 722], red: [1, 0, 0], green: [0, 1, 0], blue: [0, 0, 1], alpha: [1, 1, 1] };

/** The stored value that means 1. */
function fullValueOf({ codeRange, metric, channels, samples }: StoredImage, nodata: number | undefined): number {
  if (!codeRange) return 1;
  // GIS tools burn masks into integer rasters as 0 and 1.
  return metric && channels === 1 && statisticsOf(samples, nodata).max <= 1 ? 1 : codeRange[1];
}

/** Turns the stored samples of any format into values from 0 to 1. Nodata counts as 0. */
export function toMask(image: StoredImage, { channel = 'luminance' }: MaskOptions): Raster {
  checkChoice('channel', channel, Object.keys(WEIGHTS));
  const { width, height, channels, samples, present, encoding } = image;
  const nodata = storedNodata(image, image.nodata);
  const full = fullValueOf(image, nodata);
  const [red, green, blue] = WEIGHTS[channel];
  const next = channels > 2 ? 1 : 0;
  const hasAlpha = channels % 2 === 0;

  const values = new Float32Array(width * height);
  let nodataCells = 0;
  let clamped = 0;
  for (let pixel = 0, at = 0; pixel < values.length; pixel++, at += channels) {
    const color =
      (samples[at] * red + samples[at + next] * green + samples[at + 2 * next] * blue) / (red + green + blue);
    const alpha = hasAlpha ? samples[at + channels - 1] / full : 1;
    const marked = samples[at] === nodata && samples[at + next] === nodata && samples[at + 2 * next] === nodata;
    if (marked || present?.[pixel] === 0 || !isHeight(color + alpha)) {
      nodataCells++;
      continue;
    }
    const value = channel === 'alpha' ? alpha : (color / full) * (channel === 'luminance' ? alpha : 1);
    if (value < 0 || value > 1) clamped++;
    values[pixel] = clamp(value, 0, 1);
  }

  const warnings = [...image.warnings];
  if (clamped > 0) {
    const message = `${formatCount(clamped)} of its values lay outside 0 to ${full} and were clamped. Rescale it.`;
    warnings.push({ code: 'MASK_CLAMPED', message, clamped });
  }
  if (channel === 'alpha' && !hasAlpha && nodataCells === 0) {
    const message = 'The image has no alpha, so the mask is 1 everywhere. Choose another `channel`.';
    warnings.push({ code: 'NO_ALPHA', message });
  }
  const spacing = spacingOf(image, nodata, warnings);
  return { width, height, values, encoding, metric: false, ...spacing, ...statisticsOf(values), nodataCells, warnings };
}
