// Unreal names an asset by a path under /Game/. Here that is a file under a content folder.

import { WorldloomError } from '../values/problem.js';
import type { ReadFile } from './file-access.js';

/** `/Game/A/B` from `/Game/A/B.B`, `Class'/Game/A/B.B'` or itself, under any root. */
export function packagePath(written: string): string {
  const path = written.trim().replace(/^[\w/.]*'"?(.*?)"?'$/s, '$1');
  return path.replace(/\.[^./]*$/, '');
}

export function isGamePath(written: string): boolean {
  return packagePath(written).startsWith('/Game/');
}

/** The file that a `/Game/` path stands for: the first of its name with one of `extensions`, in either case. */
export async function findGameFile(
  written: string,
  options: { content: string | undefined; extensions: readonly string[]; read: ReadFile; advice: string },
): Promise<{ location: string; bytes: Uint8Array }> {
  const { content, extensions, read, advice } = options;
  const within = packagePath(written).slice('/Game/'.length);
  if (content === undefined) {
    const message = `${written} is an Unreal path, and no content folder is given for /Game/. Use --content. ${advice}`;
    throw new WorldloomError('FILE_NOT_FOUND', message);
  }
  if (within.split(/[/\\]/).includes('..'))
    throw new WorldloomError('INVALID_VALUE', `${written} has "..", which an Unreal path may not.`);
  const stem = `${content.replace(/[/\\]+$/, '') || (content ? '' : '.')}/${within}`;
  let hint: string | undefined;
  for (const extension of [...extensions, ...extensions.map((each) => each.toUpperCase())]) {
    try {
      return { location: stem + extension, bytes: await read(stem + extension) };
    } catch (error) {
      if (!(error instanceof WorldloomError) || error.code !== 'FILE_NOT_FOUND') throw error;
      hint ??= /Did you mean .*/.exec(error.message)?.[0];
    }
  }
  const message = `${written} is not there: no ${stem} ends in ${extensions.join(' or ')}. ${hint ?? ''} ${advice}`;
  throw new WorldloomError('FILE_NOT_FOUND', message.replace('.  ', '. '));
}
