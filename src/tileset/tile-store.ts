// What a folder holds of this build and of earlier ones. A tile is recorded as soon as its files are written, so a build
// that was cut short has lost only the tiles that were under way.

import { FORMAT_VERSION } from '../values/format-version.js';
import { WorldloomError } from '../values/problem.js';
import { hasHashedName, isIntact, type NamedFile, namedFile, STATE_FOLDER } from '../workers/tileset/named-file.js';
import type { TileRecord, TilesetResult } from '../workers/tileset/request.js';
import type { Folder } from '../world/folder.js';
import { readRecords } from './read-records.js';

const SUBFOLDERS = ['tiles', 'assets', STATE_FOLDER];
const RECORDS = `${STATE_FOLDER}/records`;

function filesOf({ content, summary, shared }: TileRecord): string[] {
  return [content ?? [], summary ?? [], shared].flat();
}

function fileOfRecords(records: readonly TileRecord[]): NamedFile {
  return namedFile(RECORDS, 'json', new TextEncoder().encode(JSON.stringify({ version: FORMAT_VERSION, records })));
}

export class TileStore {
  /** The shared files that are known to be in the folder. */
  readonly held: string[] = [];
  /** Files that this build added. */
  readonly written = new Set<string>();
  private readonly records = new Map<string, TileRecord>();
  /** The bytes of each file that has been looked at or written; undefined if it is missing or damaged. */
  private readonly sizes = new Map<string, Promise<number | undefined>>();

  private constructor(
    private readonly folder: Folder,
    private readonly found: ReadonlySet<string>,
  ) {}

  static async open(folder: Folder): Promise<TileStore> {
    const names = (await Promise.all(SUBFOLDERS.map((under) => folder.list(under)))).flat().filter(hasHashedName);
    const store = new TileStore(folder, new Set(names));
    for (const name of names.filter((each) => each.startsWith(RECORDS))) {
      const bytes = await store.readIntact(name);
      for (const record of bytes ? readRecords(bytes, name) : []) store.records.set(record.key, record);
    }
    return store;
  }

  /** Whether an earlier build left anything. */
  get remembers(): boolean {
    return this.records.size > 0;
  }

  /** The record with this key, if all of its files are whole. */
  async recall(key: string): Promise<TileRecord | undefined> {
    const record = this.records.get(key);
    for (const name of record ? filesOf(record) : []) if ((await this.sizeOf(name)) === undefined) return undefined;
    return record;
  }

  /** Undefined if it is missing or damaged. */
  async readIntact(name: string): Promise<Uint8Array | undefined> {
    const bytes = await this.folder.read(name);
    return bytes && isIntact({ name, bytes }) ? bytes : undefined;
  }

  async keep({ record, files }: TilesetResult): Promise<void> {
    for (const file of files) {
      // A result may come from another machine.
      if (!isIntact(file) || !SUBFOLDERS.includes(file.name.split('/')[0]))
        throw new WorldloomError('GENERATION_FAILED', `A worker sent ${JSON.stringify(file.name)} damaged.`);
      await this.put(file);
    }
    for (const { name } of files) if (record.shared.includes(name) && !this.held.includes(name)) this.held.push(name);
    await this.put(fileOfRecords([record]));
  }

  /** Writes a file unless the folder has it. */
  async put({ name, bytes }: NamedFile): Promise<void> {
    const stored = this.sizeOf(name).then(async (size) => {
      if (size !== undefined) return size;
      await this.folder.write(name, [bytes]);
      this.written.add(name);
      return bytes.length;
    });
    this.sizes.set(name, stored);
    await stored;
  }

  /** The bytes of these files together. */
  async measure(names: Iterable<string>): Promise<number> {
    let total = 0;
    for (const name of names) total += (await this.sizeOf(name)) ?? 0;
    return total;
  }

  /** Records the whole build in one file, and removes what it has no use for. Gives the names of what went. */
  async settle(records: readonly TileRecord[], others: readonly string[]): Promise<string[]> {
    const ledger = fileOfRecords(records);
    await this.put(ledger);
    const used = new Set([ledger.name, ...others, ...records.flatMap(filesOf)]);
    const removed: string[] = [];
    for (const name of new Set([...this.found, ...this.written])) {
      // A file that does not match its name has been made someone's own.
      if (used.has(name) || !(name.startsWith(STATE_FOLDER) || (await this.sizeOf(name)) !== undefined)) continue;
      await this.folder.remove(name);
      removed.push(name);
    }
    return removed;
  }

  /** Takes out what this build added. */
  async withdraw(): Promise<void> {
    for (const name of this.written) if (!this.found.has(name)) await this.folder.remove(name);
  }

  private sizeOf(name: string): Promise<number | undefined> {
    const look = async (): Promise<number | undefined> =>
      this.found.has(name) ? (await this.readIntact(name))?.length : undefined;
    const size = this.sizes.get(name) ?? look();
    this.sizes.set(name, size);
    return size;
  }
}
