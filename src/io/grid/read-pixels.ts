import { hasSignature, viewOf } from '../../values/bytes.js';
import { formatRgba } from '../../values/cell-colors.js';
import type { CellGrid, Pixels } from '../../values/cell-grid.js';
import { checkLimit, formatCount, LIMITS } from '../../values/limits.js';
import { checkPixels } from '../../values/pixels.js';
import { WorldloomError } from '../../values/problem.js';
import { decodePng } from '../raster/png.js';

const OTHER_IMAGES = { JPEG: '\xff\xd8\xff', GIF: 'GIF8', BMP: 'BM', WebP: 'RIFF', TIFF: 'II*\0' };
const SMALL_DRAWING =
  'A sample is a small drawing in a few flat colours, not a photograph: crop it and reduce its colours.';

/** The format of an image, by its first bytes. */
export function imageFormatOf(bytes: Uint8Array): string | undefined {
  if (hasSignature(bytes, 'PNG', 1)) return 'PNG';
  return Object.entries(OTHER_IMAGES).find(([, signature]) => hasSignature(bytes, signature))?.[0];
}

/** Width and height as the header has them, before anything is decoded. */
function sizeOf(bytes: Uint8Array): [number, number] {
  return hasSignature(bytes, 'IHDR', 12) && bytes.length >= 24
    ? [viewOf(bytes).getUint32(16), viewOf(bytes).getUint32(20)]
    : [0, 0];
}

/** A PNG of any colour type and depth, at eight bits a channel. */
export function readPixels(bytes: Uint8Array): Pixels {
  const format = imageFormatOf(bytes);
  if (format !== 'PNG')
    throw new WorldloomError(
      'UNSUPPORTED',
      `It is ${format ? `a ${format} image` : 'no image'}, and only PNG is read.`,
    );
  checkPixels(...sizeOf(bytes), 'Use a smaller image.');
  const { width, height, channels, samples, codeRange } = decodePng(bytes);
  const scale = 255 / (codeRange?.[1] ?? 255);
  const rgba = new Uint8Array(4 * width * height);
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    for (let channel = 0; channel < 3; channel++)
      rgba[to + channel] = samples[from + (channels < 3 ? 0 : channel)] * scale + 0.5;
    rgba[to + 3] = channels % 2 === 0 ? samples[from + channels - 1] * scale + 0.5 : 255;
  }
  return { width, height, rgba };
}

/** An image as a grid with a cell for each pixel, whose legend is its colours. */
export function readImageGrid(bytes: Uint8Array): CellGrid {
  const format = imageFormatOf(bytes);
  if (format !== 'PNG')
    throw new WorldloomError('UNSUPPORTED', `It is a ${format} image. Save it as PNG. ${SMALL_DRAWING}`);
  const size = sizeOf(bytes);
  checkLimit('wfcExampleCells', size[0] * size[1], `pixels (${size.join(' by ')})`, SMALL_DRAWING);
  const { rgba } = readPixels(bytes);
  const entries = new Map<number, number>();
  const legend: string[] = [];
  const cells = Uint16Array.from(new Uint32Array(rgba.buffer), (code, at) => {
    if (!entries.has(code)) {
      if (legend.length === LIMITS.gridLegend) {
        const message = `It has more than ${formatCount(legend.length)} colours, and so too many patterns. ${SMALL_DRAWING}`;
        throw new WorldloomError('LIMIT_EXCEEDED', message, { limit: legend.length });
      }
      entries.set(code, legend.push(formatRgba(rgba.subarray(4 * at, 4 * at + 4))) - 1);
    }
    return entries.get(code) as number;
  });
  return { size, legend, cells, looks: legend.map((color) => ({ color })) };
}
