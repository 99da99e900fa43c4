import { Z_FINISH, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2 } from 'pako';

/** The widest window, and the bit that has the wrapper found from its header. */
const ZLIB_OR_GZIP = 15 + 32;

/**
 * Inflates a zlib or gzip stream into `out`, and returns the bytes written, or -1 if the stream is broken, fails its checksum
 * or holds more than fits. It stops when `out` is full, so a decompression bomb costs nothing.
 */
export function inflateInto(input: Uint8Array, out: Uint8Array<ArrayBuffer>): number {
  const stream = new ZStream();
  zlibInflateInit2(stream, ZLIB_OR_GZIP);
  stream.input = input;
  stream.next_in = 0;
  stream.avail_in = input.length;
  stream.output = out;
  stream.next_out = 0;
  stream.avail_out = out.length;
  return zlibInflate(stream, Z_FINISH) === Z_STREAM_END ? stream.next_out : -1;
}
