import { checkKeys } from '../values/check-keys.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { nodeModule } from '../workers/platform.js';
import type { Folder } from './folder.js';
import { lockFolder } from './folder-lock.js';
import { clearLeftovers, fileSystem, writeAtomically } from './replace-file.js';

const ABSENT = ['ENOENT', 'ENOTDIR', 'EISDIR'];

/** What `action` gives, or undefined if its file is not there. */
function ifPresent<Result>(file: string, verb: string, action: () => Result): Result | undefined {
  try {
    return action();
  } catch (cause) {
    if (ABSENT.includes((cause as { code?: string }).code ?? '')) return undefined;
    throw new WorldloomError('WRITE_FAILED', `${file} cannot be ${verb}: ${messageOf(cause)}`, { file }, { cause });
  }
}

/**
 * A folder on the disk, which is made when it is first written to. For Node only. `check` may refuse the path of a
 * file that is about to be written or removed.
 *
 * @example
 * await buildTileset(world, diskFolder('out/world'));
 */
export function diskFolder(path: string, options: { check?: (file: string) => void } = {}): Folder {
  checkKeys(options, 'check');
  const { check } = options;
  const fs = fileSystem();
  const { dirname, join } = nodeModule('node:path') as typeof import('node:path');
  const swept = new Set<string>();
  // What a killed build left half written goes when its subfolder is next visited.
  const sweep = (folder: string): void => {
    if (!swept.has(folder)) clearLeftovers(folder);
    swept.add(folder);
  };
  const pathOf = (name: string): string => {
    if (!name.split(/[/\\]/).some((part) => part === '' || part === '..')) return join(path, name);
    throw new WorldloomError('INVALID_VALUE', `${JSON.stringify(name)} is not the name of a file within ${path}.`);
  };
  const list = (under: string): string[] => {
    const folder = under ? pathOf(under) : path;
    sweep(folder);
    const entries = ifPresent(folder, 'listed', () => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    return entries.flatMap((entry) => {
      const name = under ? `${under}/${entry.name}` : entry.name;
      return entry.isDirectory() ? list(name) : name;
    });
  };
  return {
    read: async (name) => ifPresent(pathOf(name), 'read', () => fs.readFileSync(pathOf(name))),
    async write(name, chunks) {
      const file = pathOf(name);
      check?.(file);
      sweep(dirname(file));
      writeAtomically(file, chunks);
    },
    async remove(name) {
      const file = pathOf(name);
      check?.(file);
      ifPresent(file, 'removed', () => fs.unlinkSync(file));
      try {
        for (let above = dirname(name); above !== '.'; above = dirname(above)) fs.rmdirSync(pathOf(above));
      } catch {
        // Subfolders go only while they are empty.
      }
    },
    list: async (under = '') => list(under).sort(),
    async lock() {
      const release = await lockFolder(path);
      swept.clear();
      sweep(path);
      return release;
    },
  };
}
