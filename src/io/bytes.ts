import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';

/** A file as either of the forms that Node and browsers hand out. */
export function toBytes(file: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  const found = (file as unknown) instanceof Promise ? 'a promise' : typeof file;
  throw new WorldloomError('INVALID_VALUE', `Give a file's bytes, as a Uint8Array or an ArrayBuffer; found ${found}.`);
}

/** One file from its pieces. `advice` says what to do if it would be too large to read again. */
export function joinBytes(pieces: readonly Uint8Array[], advice: string): Uint8Array<ArrayBuffer> {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  checkLimit('fileBytes', length, 'bytes in one file', advice);
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

let crcTable: Int32Array | undefined;

/** The CRC-32 of PNG and zip. */
export function crc32(bytes: Uint8Array): number {
  crcTable ??= Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
    return remainder;
  });
  const table = crcTable;
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = table[(crc ^ bytes[index]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
