import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that is removed after the tests of the calling file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The error that a promise rejects with; it fails if there is none. */
export async function rejection(promise) {
  return promise.then(
    () => Promise.reject(new Error('It was expected to fail.')),
    (error) => error,
  );
}
