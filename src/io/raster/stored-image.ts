import type { Vec2 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import type { Raster } from '../../values/raster.js';
import { damaged } from '../file-faults.js';

export type SampleArray = Raster['values'];

/** Where a survey lies, in the units of its file. */
export interface Georeference {
  readonly pixelSize: Vec2;
  /** Easting and northing, or longitude and latitude, of the middle of the image. */
  readonly center: Vec2;
  /** A number is the metres in one unit. */
  readonly unit: number | 'degrees' | 'mercator' | 'unstated';
}

/** What every format decodes to: its samples, north-up, and what the file says about them. */
export interface StoredImage
  extends Pick<Raster, 'width' | 'height' | 'encoding' | 'metric' | 'codeRange' | 'range' | 'spacing'> {
  /** Grey, grey and alpha, RGB, or RGBA. */
  readonly channels: number;
  /** Interleaved by pixel. Never a view of the file's bytes, so later steps may write to it. */
  readonly samples: SampleArray;
  readonly nodata?: number;
  /** Zero where the file marks a pixel as missing by other means than its value or alpha. */
  readonly present?: Uint8Array;
  /** Metres are the stored value times `scale`, plus `offset`. */
  readonly scale?: number;
  readonly offset?: number;
  readonly georeference?: Georeference;
  readonly warnings: readonly Problem[];
}

/** Pixels of more than eight bytes count several times, so that the limit bounds memory too. */
export function checkImageSize(width: number, height: number, bitsPerPixel = 8): void {
  const samples = width * height * Math.ceil(bitsPerPixel / 64);
  checkLimit('imageSamples', samples, `samples (${width} by ${height})`, 'Crop the image or lower its resolution.');
}

/** Replaces indices by the colours of a palette that has `channels` values to an entry. */
export function applyPalette(indices: SampleArray, palette: Uint8Array, channels: number, format: string): Uint8Array {
  const colors = new Uint8Array(indices.length * channels);
  for (let pixel = 0; pixel < indices.length; pixel++) {
    const entry = indices[pixel] * channels;
    if (entry >= palette.length) throw damaged(format, `it uses colour ${indices[pixel]}, which its palette lacks`);
    for (let channel = 0; channel < channels; channel++) colors[pixel * channels + channel] = palette[entry + channel];
  }
  return colors;
}
