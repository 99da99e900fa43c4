export interface CacheOptions {
  /** Default 256 MB. */
  maxBytes?: number;
}

const DEFAULT_MAX_BYTES = 256_000_000;
/** What an object or a short string costs the engine, roughly. */
const OBJECT_BYTES = 100;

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
  private readonly entries = new Map<string, { value: unknown; bytes: number }>();
  private used = 0;

  constructor(options: CacheOptions = {}) {
    this.maxBytes = options.maxBytes ?? DEFAULT_MAX_BYTES;
  }

  get bytes(): number {
    return this.used;
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  /** The plain data stored under `key`, computed first if there is none. A computation that throws stores nothing. */
  remember<T>(key: string, compute: () => T): T {
    let entry = this.entries.get(key);
    if (entry) {
      // A Map keeps insertion order, so putting an entry back makes it the most recent.
      this.entries.delete(key);
    } else {
      const value = compute();
      entry = { value, bytes: OBJECT_BYTES + bytesOf(value) };
      if (entry.bytes > this.maxBytes) return value;
      this.used += entry.bytes;
      for (const [oldKey, old] of this.entries) {
        if (this.used <= this.maxBytes) break;
        this.entries.delete(oldKey);
        this.used -= old.bytes;
      }
    }
    this.entries.set(key, entry);
    return entry.value as T;
  }
}
