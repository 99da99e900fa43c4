// The tag directories of TIFF 6.0 and BigTIFF. Every offset is checked against the file before it is followed.

import { viewOf } from '../../values/bytes.js';
import { damaged } from '../file-faults.js';

export const TAG = {
  NewSubfileType: 254,
  ImageWidth: 256,
  ImageLength: 257,
  BitsPerSample: 258,
  Compression: 259,
  PhotometricInterpretation: 262,
  FillOrder: 266,
  StripOffsets: 273,
  Orientation: 274,
  SamplesPerPixel: 277,
  RowsPerStrip: 278,
  StripByteCounts: 279,
  PlanarConfiguration: 284,
  Predictor: 317,
  ColorMap: 320,
  TileWidth: 322,
  TileLength: 323,
  TileOffsets: 324,
  TileByteCounts: 325,
  ExtraSamples: 338,
  SampleFormat: 339,
  ModelPixelScale: 33550,
  ModelTiepoint: 33922,
  ModelTransformation: 34264,
  GeoKeyDirectory: 34735,
  GeoDoubleParams: 34736,
  GeoAsciiParams: 34737,
  GdalMetadata: 42112,
  GdalNodata: 42113,
} as const;

export type TagName = keyof typeof TAG;

export const FIELD_TYPE = { byte: 1, ascii: 2, short: 3, long: 4, float: 11, double: 12, long8: 16 } as const;

/** Bytes in one value, by field type. The tags that we read use no other types. */
export const FIELD_SIZE: Record<number, number> = { 1: 1, 2: 1, 3: 2, 4: 4, 11: 4, 12: 8, 16: 8 };

/** Overviews and their masks come to a few dozen at most. This also ends a chain that loops. */
const MOST_DIRECTORIES = 64;
const LONGEST_TEXT = 1_000_000;

/** One image of a TIFF. Values are read when asked for. */
export class TiffDirectory {
  readonly bytes: Uint8Array;
  readonly littleEndian: boolean;
  /** The offset of the following directory, or zero. */
  readonly next: number;
  private readonly view: DataView;
  /** Bytes in an offset: eight in a BigTIFF. */
  private readonly word: number;
  private readonly entries = new Map<number, number>();

  /** With no offset, the first directory. */
  constructor(bytes: Uint8Array, offset?: number) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.littleEndian = bytes[0] === 0x49;
    this.word = this.unsigned(2, 2) === 43 ? 8 : 4;
    const start = offset ?? this.unsigned(this.word, this.word);
    const countSize = this.word === 8 ? 8 : 2;
    const entrySize = 4 + 2 * this.word;
    const count = this.unsigned(start, countSize);
    if (count > 0xffff) throw damaged('TIFF', `its directory claims ${count} tags`);
    const end = start + countSize + count * entrySize;
    this.next = this.unsigned(end, this.word);
    for (let at = start + countSize; at < end; at += entrySize) this.entries.set(this.unsigned(at, 2), at);
  }

  has(name: TagName): boolean {
    return this.entries.has(TAG[name]);
  }

  /** Empty if the tag is absent. */
  numbers(name: TagName): Float64Array {
    const { type, count, start } = this.locate(name);
    const numbers = new Float64Array(count);
    for (let index = 0; index < count; index++) {
      const at = start + index * FIELD_SIZE[type];
      if (type === FIELD_TYPE.double) numbers[index] = this.view.getFloat64(at, this.littleEndian);
      else if (type === FIELD_TYPE.float) numbers[index] = this.view.getFloat32(at, this.littleEndian);
      else numbers[index] = this.unsigned(at, FIELD_SIZE[type]);
    }
    return numbers;
  }

  /** The tag's first value, which must be a whole number of at least `least`. */
  integer(name: TagName, least: number, fallback?: number): number {
    const value = this.numbers(name).at(0) ?? fallback;
    if (value === undefined) throw damaged('TIFF', `it has no ${name}`);
    if (!Number.isInteger(value) || value < least) throw damaged('TIFF', `its ${name} is ${value}`);
    return value;
  }

  text(name: TagName): string {
    const { count, start } = this.locate(name);
    const bytes = this.bytes.subarray(start, start + Math.min(count, LONGEST_TEXT));
    return new TextDecoder().decode(bytes).replaceAll('\0', '').trim();
  }

  /** The later directories: overviews, masks and further pages. */
  *following(): Generator<TiffDirectory> {
    for (let count = 0, offset = this.next; offset !== 0 && count < MOST_DIRECTORIES; count++) {
      const directory = new TiffDirectory(this.bytes, offset);
      yield directory;
      offset = directory.next;
    }
  }

  private locate(name: TagName): { type: number; count: number; start: number } {
    const entry = this.entries.get(TAG[name]);
    if (entry === undefined) return { type: FIELD_TYPE.byte, count: 0, start: 0 };
    const type = this.unsigned(entry + 2, 2);
    if (!(type in FIELD_SIZE)) throw damaged('TIFF', `its ${name} has the field type ${type}`);
    const count = this.unsigned(entry + 4, this.word);
    const size = count * FIELD_SIZE[type];
    const slot = entry + 4 + this.word;
    const start = size <= this.word ? slot : this.unsigned(slot, this.word);
    if (start + size > this.bytes.length) throw damaged('TIFF', `its ${name} lies past the end of the file`);
    return { type, count, start };
  }

  private unsigned(at: number, size: number): number {
    if (at + size > this.bytes.length) throw damaged('TIFF', 'its directory lies past the end of the file');
    if (size === 8) return Number(this.view.getBigUint64(at, this.littleEndian));
    if (size === 4) return this.view.getUint32(at, this.littleEndian);
    return size === 2 ? this.view.getUint16(at, this.littleEndian) : this.bytes[at];
  }
}
