// Writes the chunk layer of PNG, for files and for textures that are made by rule.

import { crc32 } from '../math/crc32.js';

export const SIGNATURE = '\x89PNG\r\n\x1a\n';
/** Length, type and checksum. */
export const CHUNK_OVERHEAD = 12;

export interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
}

export function writeChunks(chunks: readonly Chunk[]): Uint8Array {
  const all = [...chunks, { type: 'IEND', data: new Uint8Array(0) }];
  const bytes = new Uint8Array(all.reduce((sum, { data }) => sum + CHUNK_OVERHEAD + data.length, SIGNATURE.length));
  const view = new DataView(bytes.buffer);
  const codesOf = (text: string): number[] => [...text].map((character) => character.charCodeAt(0));
  bytes.set(codesOf(SIGNATURE));
  let start = SIGNATURE.length;
  for (const { type, data } of all) {
    const end = start + 8 + data.length;
    view.setUint32(start, data.length);
    bytes.set(codesOf(type), start + 4);
    bytes.set(data, start + 8);
    view.setUint32(end, crc32(bytes.subarray(start + 4, end)));
    start = end + 4;
  }
  return bytes;
}
