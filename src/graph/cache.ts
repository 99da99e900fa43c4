import { checkKeys } from '../values/check-keys.js';

/** Options of `Cache`. */
export interface CacheOptions {
  /** Default 256 MB. */
  maxBytes?: number;
}

const DEFAULT_MAX_BYTES = 256_000_000;
/** What an object or a short string costs the engine, roughly. */
const OBJECT_BYTES = 100;

/** How many times as long a lasting result stays, unused. */
const LASTING = 6;

interface Entry {
  readonly value: unknown;
  readonly bytes: number;
  /** The bytes that the cache had taken in when this was last used. */
  usedAt: number;
}

export function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return OBJECT_BYTES + value.byteLength;
  if (typeof value === 'string') return 2 * value.length;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum: number, item) => sum + bytesOf(item), OBJECT_BYTES);
}

/**
 * Remembers results by key, dropping the least recently used past a size in bytes. Keys hash all that a result
 * depends on, so nothing is ever invalidated: give one cache to each version of a world that is being edited.
 *
 * @example
 * const cache = new Cache();
 * const before = await loadWorld(document, { cache });
 * const after = await loadWorld(edited, { cache }); // recomputes only what the edit reaches
 */
export class Cache {
  readonly maxBytes: number;
  private readonly entries = new Map<string, Entry>();
  private readonly lasting = new Map<string, Entry>();
  private taken = 0;
  private used = 0;

  constructor(options: CacheOptions = {}) {
    checkKeys(options, 'maxBytes');
    this.maxBytes = options.maxBytes ?? DEFAULT_MAX_BYTES;
  }

  get bytes(): number {
    return this.used;
  }

  /** @internal */
  has(key: string): boolean {
    return this.entries.has(key) || this.lasting.has(key);
  }

  /**
   * @internal The plain data stored under `key`, computed first if there is none. A computation that throws stores nothing. What is
   * `lasting` is wanted again from far away, and outstays the results that serve one tile.
   */
  remember<T>(key: string, compute: () => T, lasting = false): T {
    const home = lasting || this.lasting.has(key) ? this.lasting : this.entries;
    let entry = this.entries.get(key) ?? this.lasting.get(key);
    if (!entry) {
      const value = compute();
      entry = { value, bytes: OBJECT_BYTES + bytesOf(value), usedAt: 0 };
      if (entry.bytes > this.maxBytes) return value;
      // Another worker may have told it meanwhile.
      this.drop(key);
      this.used += entry.bytes;
      this.taken += entry.bytes;
      while (this.used > this.maxBytes) this.drop(this.stalest());
    }
    // A Map keeps insertion order, so putting an entry back makes it the most recent.
    if (!this.entries.delete(key)) this.lasting.delete(key);
    entry.usedAt = this.taken;
    home.set(key, entry);
    return entry.value as T;
  }

  private stalest(): string {
    const [[plain], [lasting]] = [this.entries, this.lasting];
    if (!plain || !lasting) return (plain ?? lasting)[0];
    return this.taken - lasting[1].usedAt > LASTING * (this.taken - plain[1].usedAt) ? lasting[0] : plain[0];
  }

  private drop(key: string): void {
    this.used -= (this.entries.get(key) ?? this.lasting.get(key))?.bytes ?? 0;
    this.entries.delete(key);
    this.lasting.delete(key);
  }
}
