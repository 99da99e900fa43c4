// The envelope of a file of block edits, which stays the same in every version. docs/voxels.md describes it.

import { crc32 } from '../../math/crc32.js';
import { hasSignature, viewOf } from '../../values/bytes.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { joinFile } from '../bytes.js';

/** As in PNG, the bytes around the name show up a transfer in text mode. */
const SIGNATURE = '\x89WLE\r\n\x1a\n';
const VERSION = 1;
const AT = { version: 8, length: 12, bodySum: 16, headerSum: 20, body: 24 };

export function damagedEdits(cause: string): WorldloomError {
  return new WorldloomError('INVALID_FILE', `This file of block edits is ${cause}. Restore it from a copy.`);
}

export function seal(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = joinFile([new Uint8Array(AT.body), ...pieces], 'Save fewer edits.');
  const view = viewOf(bytes);
  bytes.set(Array.from(SIGNATURE, (letter) => letter.charCodeAt(0)));
  view.setUint32(AT.version, VERSION, true);
  view.setUint32(AT.length, bytes.length, true);
  view.setUint32(AT.bodySum, crc32(bytes.subarray(AT.body)), true);
  view.setUint32(AT.headerSum, crc32(bytes.subarray(0, AT.headerSum)), true);
  return bytes;
}

/** The body of a file that is whole. The header has its own checksum, so that each fault is called by its name. */
export function unseal(bytes: Uint8Array): Uint8Array {
  if (!hasSignature(bytes, SIGNATURE.slice(0, bytes.length))) {
    if (hasSignature(bytes, 'WLE', 1)) throw damagedEdits('damaged at its start, as by a transfer in text mode');
    throw new WorldloomError('INVALID_FILE', 'This is not a file of block edits, as writeBlockEdits makes.');
  }
  if (bytes.length < AT.body) throw damagedEdits(`cut short: it has only ${bytes.length} bytes`);
  const word = (at: number): number => viewOf(bytes).getUint32(at, true);
  if (crc32(bytes.subarray(0, AT.headerSum)) !== word(AT.headerSum))
    throw damagedEdits('damaged: its header fails its checksum');
  const version = word(AT.version);
  if (version !== VERSION) {
    const message = `This file of block edits has version ${version}, but this Worldloom reads version ${VERSION}. Upgrade it.`;
    throw new WorldloomError('UNSUPPORTED', message, { version });
  }
  const lengths = `it has ${formatCount(bytes.length)} bytes, and should have ${formatCount(word(AT.length))}`;
  if (bytes.length < word(AT.length)) throw damagedEdits(`cut short: ${lengths}`);
  if (bytes.length > word(AT.length)) throw damagedEdits(`damaged: ${lengths}`);
  const body = bytes.subarray(AT.body);
  if (crc32(body) !== word(AT.bodySum)) throw damagedEdits('damaged: it fails its checksum');
  return body;
}
