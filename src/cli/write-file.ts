import {
  closeSync,
  fchmodSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, WorldloomError } from '../values/problem.js';

/** The file that a path ends up at: through links, if it exists. */
export function realTarget(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Refuses, before any work is done, a path that cannot become a file. */
export function checkTarget(path: string): void {
  const stats = (at: string): ReturnType<typeof statSync> => {
    try {
      return statSync(at);
    } catch {
      return undefined;
    }
  };
  if (stats(path) && !stats(path)?.isFile())
    throw new WorldloomError('USAGE', `${path} is a folder or a device. Name a file.`, { file: path });
  let folder = dirname(path);
  while (!stats(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (!stats(folder)?.isDirectory())
    throw new WorldloomError('USAGE', `${path} cannot be written, because ${folder} is not a folder.`, { file: path });
}

/**
 * Writes under a temporary name and renames, so that whatever was there stays whole until the new file is.
 * It never yields, so a signal's handler cannot run in the middle of it.
 */
export function writeAtomically(path: string, chunks: readonly Uint8Array[]): void {
  const target = realTarget(path);
  const temporary = join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}.tmp`);
  let file: number | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    file = openSync(temporary, 'w');
    const previous = statSync(target, { throwIfNoEntry: false });
    if (previous) fchmodSync(file, previous.mode);
    for (const chunk of chunks) {
      for (let done = 0; done < chunk.length; ) done += writeSync(file, chunk, done);
    }
    closeSync(file);
    renameSync(temporary, target);
  } catch (cause) {
    if (file !== undefined) rmSync(temporary, { force: true });
    throw new WorldloomError(
      'WRITE_FAILED',
      `${path} cannot be written: ${messageOf(cause)}`,
      { file: path },
      { cause },
    );
  }
}
