// What the readers of every format say in the same way.

import { hasSignature } from '../values/bytes.js';
import { WorldloomError } from '../values/problem.js';

export function damaged(format: string, cause: string): WorldloomError {
  return new WorldloomError(
    'INVALID_FILE',
    `This ${format} is damaged or cut short: ${cause}. Export or fetch it again.`,
  );
}

/** Refuses what a failed copy, checkout or download leaves in a file's place. */
export function checkFetched(bytes: Uint8Array): void {
  const refuse = (message: string): never => {
    throw new WorldloomError('INVALID_FILE', message);
  };
  if (bytes.length === 0) refuse('The file is empty. Export or fetch it again.');
  if (hasSignature(bytes, 'version https://git-lfs'))
    refuse('This is a Git LFS pointer. Fetch the real file with `git lfs pull`.');
  if (['<!DOCTYPE html', '<!doctype html', '<html'].some((start) => hasSignature(bytes, start)))
    refuse('This is a web page. The download may have failed; fetch the file again.');
}

/** An error from a decoder, with the name of the file. */
export function inFile(location: string, error: unknown): unknown {
  if (!(error instanceof WorldloomError)) return error;
  const { line: _, ...figures } = error.details;
  return new WorldloomError(error.code, `${location}: ${error.message}`, figures, { cause: error });
}

/** Puts a file's name before whatever is wrong in it. */
export async function naming<Result>(location: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw inFile(location, error);
  }
}
