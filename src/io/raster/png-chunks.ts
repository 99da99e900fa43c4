// Reads the chunk layer of PNG (W3C PNG specification, section 5).

import { crc32 } from '../../math/crc32.js';
import { hasSignature, viewOf } from '../../values/bytes.js';
import { CHUNK_OVERHEAD, type Chunk, SIGNATURE } from '../../values/png-container.js';
import { damaged } from '../file-faults.js';

/** Metadata that no reader here uses, and that some editors leave with a stale checksum. */
const UNUSED = ['bKGD', 'cHRM', 'eXIf', 'gAMA', 'iCCP', 'iTXt', 'pHYs', 'sBIT', 'sRGB', 'tIME', 'zTXt'];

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
    // Any other chunk may be a wanted one whose name was hit.
    if (!UNUSED.includes(type) && crc32(bytes.subarray(start + 4, end)) !== view.getUint32(end))
      throw damaged('PNG', `its ${/^[a-z]{4}$/i.test(type) ? type : 'unnamed'} chunk fails its checksum`);
    if (wanted.includes(type)) chunks.push({ type, data: bytes.subarray(start + 8, end) });
    start = end + 4;
  }
  throw damaged('PNG', 'it ends before its last chunk');
}
