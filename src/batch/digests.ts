// The hashes by which a report names what went in and came out.

import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { toLocation } from '../world/file-access.js';

/** A file that was read, with its hash. */
export interface InputDigest {
  file: string;
  /** Absent for a file that was looked for and not found. */
  sha256?: string;
}

/** A file that was written, with its size and hash. */
export interface OutputDigest {
  file: string;
  bytes: number;
  sha256: string;
}

const QUOTED_RELATIVE_PATH = /(["'`])(\.\.?\/[^"'`\n]+)\1/g;

export function sha256(chunks: readonly (Uint8Array | string)[]): string {
  const hash = createHash('sha256');
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export function digestOf(file: string, chunks: readonly Uint8Array[]): OutputDigest {
  return { file, bytes: chunks.reduce((sum, chunk) => sum + chunk.length, 0), sha256: sha256(chunks) };
}

function bytesOnDisk(file: string): Buffer | undefined {
  try {
    return statSync(file).isFile() ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined unless it is a file that can be read. */
export function sha256OnDisk(file: string): string | undefined {
  const bytes = bytesOnDisk(file);
  return bytes && sha256([bytes]);
}

/** The plugins, and every file that their code names by a relative path, however deep: modules, data and WebAssembly. */
export function pluginDigests(plugins: readonly (string | URL)[] = []): InputDigest[] {
  const files = new Set(plugins.map((plugin) => resolve(toLocation(plugin))));
  const digests: InputDigest[] = [];
  for (const file of files) {
    const bytes = bytesOnDisk(file);
    if (!bytes) continue;
    digests.push({ file, sha256: sha256([bytes]) });
    if (!/\.[cm]?[jt]s$/i.test(file)) continue;
    for (const [, , path] of bytes.toString().matchAll(QUOTED_RELATIVE_PATH)) {
      // `require` lets a name go without its ending.
      for (const ending of ['', '.js', '.json', '/index.js']) files.add(resolve(dirname(file), path + ending));
    }
  }
  return digests;
}
