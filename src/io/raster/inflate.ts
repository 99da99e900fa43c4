import { Z_FINISH, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit } from 'pako';

/**
 * Inflates a zlib stream into `out`, and returns the bytes written, or -1 if the stream is broken, fails its checksum
 * or holds more than fits. It stops when `out` is full, so a decompression bomb costs nothing.
 */
export function inflateInto(input: Uint8Array, out: Uint8Array<ArrayBuffer>): number {
  const stream = new ZStream();
  zlibInflateInit(stream);
  stream.input = input;
  stream.next_in = 0;
  stream.avail_in = input.length;
  stream.output = out;
  stream.next_out = 0;
  stream.avail_out = out.length;
  return zlibInflate(stream, Z_FINISH) === Z_STREAM_END ? stream.next_out : -1;
}
