import { powerOfTwo } from '../../math/exponential.js';
import type { Vec2 } from '../../values/box.js';
import { viewOf } from '../../values/bytes.js';
import { statisticsOf } from './statistics.js';
import type { SampleArray, StoredImage } from './stored-image.js';

/** Unsigned samples have 1 to 32 bits or 64; signed ones 8, 16, 32 or 64; floats 16, 32 or 64. */
export interface SampleType {
  readonly kind: 'uint' | 'int' | 'float';
  readonly bits: number;
}

export function nameOf({ kind, bits }: SampleType): string {
  return `${kind}${bits}`;
}

export function codeRangeOf({ kind, bits }: SampleType): Vec2 | undefined {
  if (kind === 'float') return undefined;
  return kind === 'uint' ? [0, powerOfTwo(bits) - 1] : [-powerOfTwo(bits - 1), powerOfTwo(bits - 1) - 1];
}

/** With no georeference, integers are codes. So are floats from 0 to 1, as terrain tools export; others are metres. */
export function meaningOfPlain(samples: SampleArray, type: SampleType): Pick<StoredImage, 'metric' | 'codeRange'> {
  if (type.kind !== 'float') return { metric: false, codeRange: codeRangeOf(type) };
  const { min, max } = statisticsOf(samples);
  return min >= 0 && max <= 1 ? { metric: false, codeRange: [0, 1] } : { metric: true };
}

export function allocateSamples({ kind, bits }: SampleType, count: number): SampleArray {
  if (bits > 32) return new Float64Array(count);
  if (kind === 'float') return new Float32Array(count);
  if (kind === 'int') return bits > 16 ? new Int32Array(count) : new Int16Array(count);
  if (bits > 16) return new Uint32Array(count);
  return bits > 8 ? new Uint16Array(count) : new Uint8Array(count);
}

/** Reverses the bytes of each word, in place. */
export function swapBytes(bytes: Uint8Array, wordSize: number): void {
  for (let low = 0, high = wordSize - 1; low < high; low++, high--) {
    for (let word = 0; word < bytes.length; word += wordSize) {
      const byte = bytes[word + low];
      bytes[word + low] = bytes[word + high];
      bytes[word + high] = byte;
    }
  }
}

function halfFloat(word: number): number {
  const exponent = (word >> 10) & 31;
  const fraction = word & 1023;
  if (exponent === 31) return Number.NaN;
  const size = exponent === 0 ? fraction * powerOfTwo(-24) : (fraction + 1024) * powerOfTwo(exponent - 25);
  return word & 0x8000 ? -size : size;
}

/** Samples that do not fill whole bytes are packed from the high bit down, and each row starts on a byte. */
function unpackBits(bytes: Uint8Array, bits: number, rowLength: number, out: SampleArray): void {
  const rowBytes = Math.ceil((rowLength * bits) / 8);
  for (let index = 0, rowStart = 0; index < out.length; rowStart += rowBytes) {
    for (let column = 0, bit = 0; column < rowLength; column++) {
      let value = 0;
      for (const end = bit + bits; bit < end; bit++) {
        value = value * 2 + ((bytes[rowStart + (bit >>> 3)] >> (7 - (bit & 7))) & 1);
      }
      out[index++] = value;
    }
  }
}

/**
 * The samples of `rows` rows of little-endian words or packed bits. `bytes` must start on a word boundary, and the
 * result may share its memory. Like WebAssembly, this takes the machine to be little-endian.
 */
export function samplesOf(bytes: Uint8Array, type: SampleType, rowLength: number, rows: number): SampleArray {
  const count = rowLength * rows;
  const { buffer, byteOffset } = bytes;
  const view = viewOf(bytes);
  const convert = (read: (index: number) => number): SampleArray => {
    const out = allocateSamples(type, count);
    for (let index = 0; index < count; index++) out[index] = read(index);
    return out;
  };
  switch (nameOf(type)) {
    case 'uint8':
      return new Uint8Array(buffer, byteOffset, count);
    case 'uint16':
      return new Uint16Array(buffer, byteOffset, count);
    case 'uint32':
      return new Uint32Array(buffer, byteOffset, count);
    case 'uint64':
      return convert((index) => Number(view.getBigUint64(index * 8, true)));
    case 'int8':
      return convert((index) => view.getInt8(index));
    case 'int16':
      return new Int16Array(buffer, byteOffset, count);
    case 'int32':
      return new Int32Array(buffer, byteOffset, count);
    case 'int64':
      return convert((index) => Number(view.getBigInt64(index * 8, true)));
    case 'float16':
      return convert((index) => halfFloat(view.getUint16(index * 2, true)));
    case 'float32':
      return new Float32Array(buffer, byteOffset, count);
    case 'float64':
      return new Float64Array(buffer, byteOffset, count);
    default: {
      const out = allocateSamples(type, count);
      unpackBits(bytes, type.bits, rowLength, out);
      return out;
    }
  }
}
