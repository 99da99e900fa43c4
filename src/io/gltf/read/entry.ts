import { WorldloomError } from '../../../values/problem.js';
import { isRecord } from '../../../values/records.js';
import { toNumber } from '../../../values/text.js';

/** A short form of a value for messages. */
export function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isRecord(value)) return 'an object';
  return typeof value === 'string'
    ? JSON.stringify(value.length > 200 ? `${value.slice(0, 200)}...` : value)
    : `${value}`;
}

export function invalidFile(fault: string, cause?: unknown): WorldloomError {
  return new WorldloomError('INVALID_FILE', `${fault} Export the model again as glTF 2.0.`, {}, { cause });
}

/** One object of a file's JSON. Every read is checked, and a failed one names its path. Null counts as absent. */
export class Entry {
  private readonly fields: Record<string, unknown>;

  constructor(
    value: unknown,
    readonly path: string,
  ) {
    if (!isRecord(value)) throw invalidFile(`${path || 'Its JSON'} is ${describe(value)}, where glTF has an object.`);
    this.fields = value;
  }

  keys(): string[] {
    return Object.keys(this.fields).filter((key) => this.has(key));
  }

  raw(key: string): unknown {
    return Object.hasOwn(this.fields, key) ? (this.fields[key] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  pathOf(key: string): string {
    return this.path ? `${this.path}.${key}` : key;
  }

  wrong(key: string, wanted: string, found = this.raw(key)): WorldloomError {
    return invalidFile(`${this.pathOf(key)} is ${describe(found)}, where glTF has ${wanted}.`);
  }

  /** A count, size or offset. Without a fallback it must be there. */
  whole(key: string, fallback?: number): number {
    const value = toNumber(this.raw(key) ?? fallback);
    if (!Number.isSafeInteger(value) || value < 0) throw this.wrong(key, 'a whole number from 0 up');
    return value;
  }

  flag(key: string): boolean | undefined {
    const value = this.raw(key);
    if (value === undefined || typeof value === 'boolean') return value;
    if (value === 'true' || value === 'false') return value === 'true';
    throw this.wrong(key, 'true or false');
  }

  text(key: string): string | undefined {
    const value = this.raw(key);
    if (value === undefined || typeof value === 'string') return value;
    if (typeof value === 'number') return String(value);
    throw this.wrong(key, 'text');
  }

  list(key: string): readonly unknown[] {
    const value = this.raw(key) ?? [];
    if (!Array.isArray(value)) throw this.wrong(key, 'a list');
    return value;
  }

  numbers(key: string, length?: number): number[] | undefined {
    if (!this.has(key)) return undefined;
    const items = this.list(key);
    if (length !== undefined && items.length !== length) throw this.wrong(key, `a list of ${length} numbers`);
    return items.map((item, index) => {
      const value = toNumber(item);
      if (!Number.isFinite(value)) throw this.wrong(`${key}[${index}]`, 'a finite number', item);
      return value;
    });
  }

  /** The object under a key; an empty one if there is none. */
  child(key: string): Entry {
    return new Entry(this.raw(key) ?? {}, this.pathOf(key));
  }

  children(key: string): Entry[] {
    return this.list(key).map((item, index) => new Entry(item, `${this.pathOf(key)}[${index}]`));
  }

  extension(name: string): Entry | undefined {
    if (!this.has('extensions')) return undefined;
    const extensions = this.child('extensions');
    return extensions.has(name) ? extensions.child(name) : undefined;
  }
}
