// The one way that Worldloom writes to a disk. Only Node has one.

import { messageOf, WorldloomError } from '../values/problem.js';
import { nodeModule } from '../workers/platform.js';

type FileSystem = typeof import('node:fs');

export function fileSystem(): FileSystem {
  const fs = nodeModule('node:fs');
  if (fs) return fs;
  throw new WorldloomError('UNSUPPORTED', 'A browser has no disk to write to. Store the bytes, as in IndexedDB.');
}

/** The file that a path ends up at: through links, if it exists. */
export function realTarget(path: string): string {
  try {
    return fileSystem().realpathSync(path);
  } catch {
    return path;
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is not sent: it only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== 'ESRCH';
  }
}

/** Makes a rename outlast a power cut, and clears away what killed writers of the same file left. */
function settleFolder(fs: FileSystem, folder: string, prefix: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const pid = name.startsWith(prefix) && /^(\d+)-\d+\.tmp$/.exec(name.slice(prefix.length))?.[1];
      if (pid && !isRunning(Number(pid))) fs.rmSync(folder + name, { force: true });
    }
    const handle = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(handle);
    } finally {
      fs.closeSync(handle);
    }
  } catch {
    // The file is in place by now, and Windows cannot flush a folder.
  }
}

/**
 * Writes under a temporary name and renames, so that whatever was there stays whole until the new file is.
 * It never yields, so a signal's handler cannot run in the middle of it. `durable` also waits for the disk, for what
 * cannot be generated again.
 */
export function writeAtomically(path: string, chunks: readonly Uint8Array[], { durable = false } = {}): void {
  const fs = fileSystem();
  const target = realTarget(path);
  const { dirname, basename, sep } = nodeModule('node:path') as typeof import('node:path');
  const folder = dirname(target) + sep;
  const prefix = `.${basename(target).slice(0, 60)}.`;
  const temporary = `${folder}${prefix}${process.pid}-${nodeModule('node:worker_threads')?.threadId}.tmp`;
  let file: number | undefined;
  try {
    fs.mkdirSync(folder, { recursive: true });
    file = fs.openSync(temporary, 'w');
    try {
      const previous = fs.statSync(target, { throwIfNoEntry: false });
      if (previous) fs.fchmodSync(file, previous.mode);
      for (const chunk of chunks) {
        for (let done = 0; done < chunk.length; ) done += fs.writeSync(file, chunk, done);
      }
      if (durable) fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(temporary, target);
  } catch (cause) {
    if (file !== undefined) fs.rmSync(temporary, { force: true });
    const message = `${path} cannot be written: ${messageOf(cause)}`;
    throw new WorldloomError('WRITE_FAILED', message, { file: path }, { cause });
  }
  if (durable) settleFolder(fs, folder, prefix);
}
