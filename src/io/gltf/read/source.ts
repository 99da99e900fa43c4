import { checkLimit } from '../../../values/limits.js';
import type { Problem } from '../../../values/problem.js';
import { toNumber } from '../../../values/text.js';
import type { ReadModelOptions } from '../read-model.js';
import type { Container } from './container.js';
import { describe, Entry, invalidFile } from './entry.js';

type WarningCode = 'TEXTURE_DROPPED' | 'MODEL_PART_DROPPED' | 'MODEL_REPAIRED';

const MOST_WARNINGS = 50;
const FREE_ZEROS = 16_000_000;

export const SIMPLIFY = 'Simplify the model, or split it into several files.';

/** One file while it is read: its JSON, what has been decoded so far, and its warnings. */
export class Source {
  readonly root: Entry;
  readonly binary?: Uint8Array;
  readonly warnings: Problem[] = [];
  private readonly results = new Map<string, Promise<unknown>>();
  private decodedBytes = 0;
  private zeroBytes = 0;

  constructor(
    container: Container,
    readonly options: ReadModelOptions,
  ) {
    this.root = container.root;
    this.binary = container.binary;
  }

  /** Checks a reference, found at `path`, into one of the file's top-level lists. */
  index(collection: string, value: unknown, path: string): number {
    const index = toNumber(value);
    const { length } = this.root.list(collection);
    if (Number.isInteger(index) && index >= 0 && index < length) return index;
    const allowed = length === 0 ? `the file has no ${collection}` : `its ${collection} run from 0 to ${length - 1}`;
    throw invalidFile(`${path} is ${describe(value)}, but ${allowed}.`);
  }

  /** What `from[key]` refers to. */
  follow(from: Entry, key: string, collection: string): Entry {
    const index = this.index(collection, from.raw(key), from.pathOf(key));
    return new Entry(this.root.list(collection)[index], `${collection}[${index}]`);
  }

  /** Decodes something once, however often the file refers to it. */
  once<T>(key: string, decode: () => Promise<T>): Promise<T> {
    if (!this.results.has(key)) this.results.set(key, decode());
    return this.results.get(key) as Promise<T>;
  }

  /** Call before taking memory whose size the file dictates: a few bytes can ask for gigabytes. */
  reserve(bytes: number): void {
    this.decodedBytes += bytes;
    checkLimit('fileBytes', this.decodedBytes, 'bytes of decoded data in this model', SIMPLIFY);
  }

  /** For an accessor with no data. A real one goes with data that is read, such as the vertices of a morph target. */
  reserveZeros(bytes: number, path: string): void {
    const allowed = FREE_ZEROS + this.decodedBytes - this.zeroBytes;
    this.reserve(bytes);
    this.zeroBytes += bytes;
    if (bytes > allowed) throw invalidFile(`${path} has no bufferView, and is far longer than the data beside it.`);
  }

  warn(code: WarningCode, message: string): void {
    if (this.warnings.length >= MOST_WARNINGS || this.warnings.some((known) => known.message === message)) return;
    this.warnings.push({ code, message });
  }
}
