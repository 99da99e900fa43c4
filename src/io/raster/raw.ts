import type { Vec2 } from '../../values/box.js';
import { formatCount } from '../../values/limits.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { invalidValue } from './check-options.js';
import { meaningOfPlain, nameOf, type SampleType, samplesOf, swapBytes } from './sample-type.js';
import { roughnessOf } from './statistics.js';
import { checkImageSize, type SampleArray, type StoredImage } from './stored-image.js';

const TYPES: Record<string, SampleType | undefined> = {
  uint8: { kind: 'uint', bits: 8 },
  uint16: { kind: 'uint', bits: 16 },
  int16: { kind: 'int', bits: 16 },
  float32: { kind: 'float', bits: 32 },
};
const WIDEST_ASPECT = 32;
/** How many times smoother the other byte order must be to earn a warning. */
const FAR_SMOOTHER = 8;

function wordsOf(bytes: Uint8Array, type: SampleType, byteOrder: string): SampleArray {
  // Not `slice`, which on a Node Buffer does not copy.
  const copy = new Uint8Array(bytes);
  if (byteOrder === 'big') swapBytes(copy, type.bits / 8);
  return samplesOf(copy, type, Math.floor(copy.length / (type.bits / 8)), 1);
}

/** The shapes that hold these samples, best first: at the true width, each row resembles the one above. */
function likelyShapes(samples: SampleArray): Vec2[] {
  const shapes: Vec2[] = [];
  for (let short = Math.floor(Math.sqrt(samples.length)); short > 0; short--) {
    const long = samples.length / short;
    if (long > short * WIDEST_ASPECT) break;
    if (Number.isInteger(long)) shapes.push([long, short], [short, long]);
  }
  return shapes
    .map((shape) => ({ shape, roughness: roughnessOf(samples, shape[0]) }))
    .sort((a, b) => a.roughness - b.roughness)
    .slice(0, 3)
    .map(({ shape }) => shape);
}

function unknownShape(bytes: Uint8Array, type: SampleType, byteOrder: string): WorldloomError {
  const whole = bytes.length % (type.bits / 8) === 0;
  const shapes = whole ? likelyShapes(wordsOf(bytes, type, byteOrder)) : [];
  const hints =
    shapes.length > 0
      ? [`Likely shapes, best first: ${shapes.map((shape) => `[${shape.join(', ')}]`).join(', ')}.`]
      : [];
  for (const encoding of ['uint8', 'uint16', 'float32']) {
    const side = Math.sqrt((bytes.length * 8) / (TYPES[encoding]?.bits ?? 0));
    if (Number.isInteger(side)) hints.push(`With \`encoding\` ${encoding} it would be a square of ${side}.`);
  }
  const size = `${formatCount(bytes.length)} bytes`;
  const cause = `A raw file does not state its shape, and ${size} do not make a square of ${nameOf(type)} samples.`;
  const hint = hints.join(' ') || 'No likely shape fits, so the file may be cut short or have a header.';
  const code = whole || hints.length > 0 ? 'AMBIGUOUS_FILE' : 'INVALID_FILE';
  return new WorldloomError(code, `${cause} Set \`shape\` to [columns, rows]. ${hint}`, { shapes });
}

/** Compares words as integers, which works for floats too, on a stretch of the file. */
function checkByteOrder(bytes: Uint8Array, type: SampleType, byteOrder: string): Problem[] {
  const start = Math.floor(bytes.length / 16) * 4;
  const stretch = bytes.subarray(start, start + 4_000_000);
  const words: SampleType = type.kind === 'float' ? { kind: 'int', bits: 32 } : type;
  const other = byteOrder === 'big' ? 'little' : 'big';
  const roughness = (order: string): number => roughnessOf(wordsOf(stretch, words, order), 1);
  if (roughness(other) * FAR_SMOOTHER >= roughness(byteOrder)) return [];
  const message = `The file is far smoother as ${other}-endian. If the ground is spiky, set \`byteOrder\` to ${other}.`;
  return [{ code: 'SUSPECT_BYTE_ORDER', message }];
}

export function decodeRaw(bytes: Uint8Array, options: RasterOptions): StoredImage {
  const { encoding = 'uint16', byteOrder = 'little' } = options;
  const type = TYPES[encoding];
  if (!type) throw invalidValue(`\`encoding\` is ${encoding}; a raw file takes ${Object.keys(TYPES).join(', ')}.`);
  const count = bytes.length / (type.bits / 8);
  const [width, height] = options.shape ?? [Math.sqrt(count), Math.sqrt(count)];
  checkImageSize(Math.floor(width), Math.floor(height));
  if (!Number.isInteger(width)) throw unknownShape(bytes, type, byteOrder);
  if (width * height !== count) {
    const size = formatCount((width * height * type.bits) / 8);
    const needed = `${width} by ${height} samples of ${encoding} take ${size} bytes`;
    const advice = 'Check `shape` and `encoding`, and that the file is whole.';
    throw new WorldloomError('INVALID_FILE', `${needed}, but the file has ${formatCount(bytes.length)}. ${advice}`);
  }
  const samples = wordsOf(bytes, type, byteOrder);
  const warnings = options.byteOrder ? [] : checkByteOrder(bytes, type, byteOrder);
  return { width, height, channels: 1, samples, encoding, ...meaningOfPlain(samples, type), warnings };
}
