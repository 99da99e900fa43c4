// Reads the chunk layer of PNG (W3C PNG specification, section 5).

import { crc32 } from '../../math/crc32.js';
import { hasSignature, joinBytes, viewOf } from '../../values/bytes.js';
import { CHUNK_OVERHEAD, type Chunk, SIGNATURE } from '../../values/png-container.js';
import { damaged } from '../file-faults.js';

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
    const [data, sum] = [bytes.subarray(start + 8, end), view.getUint32(end)];
    if (crc32(bytes.subarray(start + 4, end)) === sum) {
      if (wanted.includes(type)) chunks.push({ type, data });
    } else {
      // A fault in a chunk that is not wanted does no harm, unless it is a wanted one whose name was hit.
      const fits = (name: string): boolean => crc32(joinBytes([new TextEncoder().encode(name), data])) === sum;
      const hit = wanted.includes(type) ? type : wanted.find(fits);
      if (hit) throw damaged('PNG', `its ${hit} chunk fails its checksum`);
    }
    start = end + 4;
  }
  throw damaged('PNG', 'it ends before its last chunk');
}
