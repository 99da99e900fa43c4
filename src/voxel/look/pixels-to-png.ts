import { writeChunks } from '../../values/png-container.js';

const ADLER_MODULUS = 65521;

/** A square RGB image of up to 128 pixels a side. It is stored, not compressed, which spares generation a codec. */
export function pixelsToPng(rgb: Uint8ClampedArray, side: number): Uint8Array {
  const header = Uint8Array.of(0, 0, 0, side, 0, 0, 0, side, 8, 2, 0, 0, 0);
  // Each row starts with its filter, which is none.
  const length = side * (3 * side + 1);
  const data = new Uint8Array(7 + length + 4);
  data.set([0x78, 0x01, 1, length & 255, length >> 8, ~length & 255, (~length >> 8) & 255]);
  for (let row = 0; row < side; row++)
    data.set(rgb.subarray(3 * side * row, 3 * side * (row + 1)), 8 + row * (3 * side + 1));
  let [sum, sums] = [1, 0];
  for (const byte of data.subarray(7, 7 + length)) {
    sum = (sum + byte) % ADLER_MODULUS;
    sums = (sums + sum) % ADLER_MODULUS;
  }
  data.set([sums >> 8, sums & 255, sum >> 8, sum & 255], 7 + length);
  return writeChunks([
    { type: 'IHDR', data: header },
    { type: 'IDAT', data },
  ]);
}
