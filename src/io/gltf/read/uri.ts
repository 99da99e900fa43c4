import { WorldloomError } from '../../../values/problem.js';
import { describe, type Entry, invalidFile } from './entry.js';
import type { Source } from './source.js';

export function isMissing(error: unknown): error is WorldloomError {
  return error instanceof WorldloomError && error.code === 'FILE_NOT_FOUND';
}

function decodeDataUri(uri: string, path: string): Uint8Array {
  const comma = uri.indexOf(',');
  if (comma < 0) throw invalidFile(`${path} is a data URI with no comma before its data.`);
  const byteOf = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  let text = uri.slice(comma + 1).replace(/%([0-9a-f]{2})/gi, byteOf);
  try {
    if (/;\s*base64$/i.test(uri.slice(0, comma))) text = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  } catch (cause) {
    throw invalidFile(`${path} is a data URI whose base64 is damaged.`, cause);
  }
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function undoEscapes(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** An absolute path is a leftover from its author's machine, so only its last part is looked for. */
function toRelative(name: string): string {
  const path = name.replaceAll('\\', '/');
  return /^\s*(\/|[a-z]:|file:)/i.test(path)
    ? path.slice(Math.max(path.lastIndexOf('/'), path.indexOf(':')) + 1)
    : path;
}

/** The bytes that a buffer's or an image's `uri` stands for. */
export async function readUri(source: Source, owner: Entry): Promise<Uint8Array> {
  const uri = owner.text('uri') ?? '';
  const where = owner.pathOf('uri');
  if (/^data:/i.test(uri)) return decodeDataUri(uri, where);

  const decoded = toRelative(undoEscapes(uri));
  // macOS stores accented names decomposed, and archives carry that form elsewhere.
  const paths = new Set([decoded, toRelative(uri), decoded.normalize('NFC'), decoded.normalize('NFD')]);
  // URL parsers skip control characters and spaces, so these must not hide a scheme.
  if ([...paths].some((path) => /^([a-z][a-z\d+.-]*:|\/)/i.test(path.replace(/[\p{Cc} ]/gu, '')))) {
    const advice = 'Save that file beside the model and name it by a relative path, or export one .glb.';
    throw new WorldloomError('UNSUPPORTED', `${where} is ${describe(uri)}; addresses are never fetched. ${advice}`);
  }

  const { readRelative } = source.options;
  for (const path of paths) {
    if (!readRelative || path === '' || path.includes('\0')) continue;
    try {
      return await source.once(`file ${path}`, () => readRelative(path));
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }
  const advice = 'Put it there, or export one .glb with everything embedded.';
  throw new WorldloomError('FILE_NOT_FOUND', `${describe(decoded)} (${where}) is not beside the model. ${advice}`);
}
