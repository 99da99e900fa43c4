// Readers of what Worldloom keeps between runs and sends between machines.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryFolder } from 'worldloom';
import { buildTileset } from 'worldloom/tileset';
import { sha256 } from '../../../dist/batch/digests.js';
import { Report } from '../../../dist/batch/report.js';
import { filesOfLastExport } from '../../../dist/engines/files.js';
import { get, Lost } from '../../../dist/queue/store.js';
import { namedFile } from '../../../dist/workers/tileset/named-file.js';
import { load } from './use-world.mjs';

/** Builds into a folder in which one file is damaged. With `renamed`, that file's name has the hash of what it now holds. */
export const tiledFolder = {
  async read({ world, folder, name, bytes, renamed }) {
    const files = new Map(folder);
    files.delete(name);
    files.set(renamed ? namedFile(name.replace(/-\w+\.json$/, ''), 'json', bytes).name : name, bytes);
    const { counts } = await buildTileset(await load(world, {}), memoryFolder(files), { tileSize: 16 });
    const index = Buffer.from(files.get('tileset.json')).toString();
    for (const [, uri] of index.matchAll(/"uri": ?"([^"]+)"/g)) assert(files.has(uri), `${uri} is missing.`);
    assert.doesNotMatch(index, /null/);
    assert(Object.values(counts).every(Number.isInteger));
    return [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  },
};

export const engineFolder = {
  async read({ name, bytes }) {
    const files = await filesOfLastExport(memoryFolder(new Map([[name, bytes]])));
    assert(files.every((file) => !/^\/|(^|[/\\])\.\.([/\\]|$)/.test(file)));
    return files;
  },
};

export const report = {
  read({ bytes, result }) {
    const folder = mkdtempSync(join(tmpdir(), 'worldloom-report-'));
    try {
      writeFileSync(join(folder, 'report.jsonl'), bytes);
      const opened = new Report(join(folder, 'report.jsonl'), 'settings');
      const found = opened.find(result.seed);
      opened.close();
      if (found) assert.deepEqual(found, result);
      return found ?? { warnings: ['It is built again.'] };
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};

/** A value in a stand-in for the queue's server. One that is lost is sent again. */
export const queuedValue = {
  async read({ bytes, whole }) {
    const server = { hmgetBuffer: async () => [Buffer.from('1'), Buffer.from(bytes)], unlink: async () => {} };
    try {
      return await get(server, 'key', sha256([whole]));
    } catch (error) {
      if (error instanceof Lost) return { warnings: ['lost'] };
      throw error;
    }
  },
};
