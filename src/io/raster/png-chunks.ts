// The chunk layer of PNG (W3C PNG specification, section 5), shared by the reader and the writer.

import { crc32 } from '../bytes.js';
import { damaged, hasSignature, viewOf } from './stored-image.js';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
/** Length, type and checksum. */
const CHUNK_OVERHEAD = 12;

/** The start of the tEXt chunk that holds a heightmap's range and spacing as JSON. */
export const SCALE_KEYWORD = 'Worldloom\0';

export interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The chunks of the wanted types, in order, with their checksums verified. */
export function readChunks(bytes: Uint8Array, wanted: readonly string[]): Chunk[] {
  if (!hasSignature(bytes, SIGNATURE)) throw damaged('PNG', 'its signature was altered, as by a transfer in text mode');
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  for (let start = SIGNATURE.length; start + CHUNK_OVERHEAD <= bytes.length; ) {
    const end = start + 8 + view.getUint32(start);
    if (end + 4 > bytes.length) break;
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    if (type === 'IEND') return chunks;
    if (wanted.includes(type)) {
      const intact = crc32(bytes.subarray(start + 4, end)) === view.getUint32(end);
      if (!intact) throw damaged('PNG', `its ${type} chunk fails its checksum`);
      chunks.push({ type, data: bytes.subarray(start + 8, end) });
    }
    start = end + 4;
  }
  throw damaged('PNG', 'it ends before its last chunk');
}

export function writeChunks(chunks: readonly Chunk[]): Uint8Array {
  const all = [...chunks, { type: 'IEND', data: new Uint8Array(0) }];
  const bytes = new Uint8Array(all.reduce((sum, { data }) => sum + CHUNK_OVERHEAD + data.length, SIGNATURE.length));
  const view = viewOf(bytes);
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
