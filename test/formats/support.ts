import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/files.js';

/** What users of that version hold. Never change or remove a file there: a new version gets a folder of its own. */
export const VERSION_1 = join(import.meta.dirname, 'version-1');

export const fixture = (name) => join(VERSION_1, name);
export const textOf = (name) => readFileSync(fixture(name), 'utf8');

/** The files of the tiled world, which are kept as base64 in one. */
export const tiledFiles = () =>
  new Map(
    Object.entries(JSON.parse(textOf('tiled-world.json'))).map(([name, text]) => [name, Buffer.from(text, 'base64')]),
  );

/** Gives a function that copies the whole folder, perhaps with one file's text changed, and gives the paths in the copy. */
export function copier() {
  const scratch = scratchFolder();
  return (name?, change?) => {
    const folder = mkdtempSync(join(scratch, 'copy-'));
    cpSync(VERSION_1, folder, { recursive: true });
    if (name) writeFileSync(join(folder, name), change(textOf(name)));
    return (file) => join(folder, file);
  };
}
