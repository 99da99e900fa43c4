// Both predictors work in place, on whole rows, and leave little-endian words. `step` is the samples in a pixel.

/** Predictor 2 (TIFF 6.0, section 14): each word is stored as its difference from the pixel to its left. */
export function addDifferences(bytes: Uint8Array, wordSize: number, rowLength: number, step: number): void {
  const { buffer, byteOffset } = bytes;
  const count = bytes.length / wordSize;
  if (wordSize === 8) {
    const words = new BigUint64Array(buffer, byteOffset, count);
    for (let at = 0; at < count; at++) if (at % rowLength >= step) words[at] += words[at - step];
    return;
  }
  const words =
    wordSize === 1
      ? bytes
      : wordSize === 2
        ? new Uint16Array(buffer, byteOffset, count)
        : new Uint32Array(buffer, byteOffset, count);
  for (let start = 0; start < count; start += rowLength) {
    for (let at = start + step; at < start + rowLength; at++) words[at] += words[at - step];
  }
}

/** Predictor 3 (Adobe's TIFF Technical Note 3): a row holds all its highest bytes first, each as a difference. */
export function joinBytePlanes(bytes: Uint8Array, wordSize: number, rowLength: number, step: number): void {
  const planes = new Uint8Array(rowLength * wordSize);
  for (let start = 0; start < bytes.length; start += planes.length) {
    planes.set(bytes.subarray(start, start + planes.length));
    for (let at = step; at < planes.length; at++) planes[at] += planes[at - step];
    for (let byte = wordSize - 1, from = 0; byte >= 0; byte--) {
      for (let word = 0; word < rowLength; word++) bytes[start + word * wordSize + byte] = planes[from++];
    }
  }
}
