// The files of an export. They are all made before the first is written, so a build that fails leaves the last one whole.

import { parseJson } from '../io/json.js';
import { contentHash } from '../math/content-hash.js';
import { joinBytes, sameBytes } from '../values/bytes.js';
import { refuseTooNew } from '../values/format-version.js';
import { WorldloomError } from '../values/problem.js';
import { decodeText } from '../values/text.js';
import { type Folder, writeIfChanged } from '../world/folder.js';
import { MANIFEST_FILE, type Manifest } from './manifest.js';

/** A path such as an export writes. Nothing else that a manifest lists is ever removed. */
const OWN_PATH = /^(\w[\w~]*\/)*\w[\w.]*$/;

export class ExportFiles {
  private readonly files = new Map<string, readonly Uint8Array[]>();

  get names(): string[] {
    return [...this.files.keys()].sort();
  }

  get hash(): string {
    return contentHash(this.names.map((name) => [name, this.files.get(name)]));
  }

  /** Returns the name. */
  add(name: string, ...chunks: readonly Uint8Array[]): string {
    this.files.set(name, chunks);
    return name;
  }

  addText(name: string, text: string): string {
    return this.add(name, new TextEncoder().encode(text));
  }

  /** `{ "key": [...] }` with a line for each row, which compares well under version control. */
  addRows(name: string, key: string, rows: readonly object[]): string {
    return this.addText(name, `{"${key}":[${rows.map((row) => `\n${JSON.stringify(row)}`).join(',')}\n]}\n`);
  }

  /** Leaves alone the files that have not changed, since an editor imports again whatever is touched. */
  async store(folder: Folder, manifest: Manifest, old: readonly string[]): Promise<{ bytes: number; written: number }> {
    const changed = await this.changedIn(folder, old);
    const stale = old.filter((name) => !this.files.has(name));
    if (changed.length + stale.length > 0) {
      // If the writing stops, no script imports the mix, and the next export still knows which files are its own.
      const { format, version, target, files } = manifest;
      await folder.write(MANIFEST_FILE, [
        jsonOf({ format, version, target, unfinished: true, files: [...files, ...stale] }),
      ]);
    }
    // A name that changed only its case is the same file on some systems, so the old go first.
    for (const name of stale) await folder.remove(name);
    for (const name of changed) await folder.write(name, this.files.get(name) ?? []);
    const last = jsonOf(manifest);
    const written = changed.length + Number(await writeIfChanged(folder, MANIFEST_FILE, last));
    return { bytes: [...this.files.values()].flat().reduce((sum, chunk) => sum + chunk.length, last.length), written };
  }

  /** The names that need writing. Refuses one whose file is there, but is not the last export's. */
  private async changedIn(folder: Folder, old: readonly string[]): Promise<string[]> {
    const [listed, inAnyCase] = [new Set(old), new Set(old.map((name) => name.toLowerCase()))];
    const changed: string[] = [];
    for (const [name, chunks] of this.files) {
      const [found, bytes] = [await folder.read(name), chunks.length === 1 ? chunks[0] : joinBytes(chunks)];
      const same = found !== undefined && sameBytes(found, bytes);
      if (found && !same && !inAnyCase.has(name.toLowerCase())) throw wouldBeLost(name);
      if (!same || !listed.has(name)) changed.push(name);
    }
    return changed;
  }
}

function wouldBeLost(name: string): WorldloomError {
  const message = `The folder has a ${name} that is not that of an export, and it would be lost. Choose another folder, or move it.`;
  return new WorldloomError('WRITE_FAILED', message);
}

function jsonOf(manifest: object): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(manifest, undefined, 2).replace(NUMBER_LIST, oneLine)}\n`);
}

/** JSON escapes a line break in a string, so this matches in none. */
const NUMBER_LIST = /\[\n[-+\de.,\s]+\]/g;

function oneLine(list: string): string {
  return list.replace(/\s/g, '').replaceAll(',', ', ');
}

/** What the export before this one wrote there. Refuses a folder whose manifest is something else's. */
export async function filesOfLastExport(folder: Folder): Promise<string[]> {
  const bytes = await folder.read(MANIFEST_FILE);
  if (!bytes) return [];
  const manifest = parsed(bytes);
  if (manifest?.format !== 'worldloom-engine') throw wouldBeLost(MANIFEST_FILE);
  refuseTooNew(manifest.version, 'exports', MANIFEST_FILE);
  return Array.isArray(manifest.files)
    ? manifest.files.filter((name) => typeof name === 'string' && OWN_PATH.test(name))
    : [];
}

function parsed(bytes: Uint8Array): Partial<Manifest> | undefined {
  try {
    return parseJson(decodeText(bytes), 'world') as Partial<Manifest>;
  } catch {
    return undefined;
  }
}
