import { damaged } from '../file-faults.js';

// PNG's row filters (W3C PNG specification, section 9). Each row starts with a byte that names its filter.

const NONE = 0;
const SUB = 1;
const UP = 2;
const AVERAGE = 3;
const PAETH = 4;

function paeth(left: number, above: number, diagonal: number): number {
  const fromLeft = Math.abs(above - diagonal);
  const fromAbove = Math.abs(left - diagonal);
  const fromDiagonal = Math.abs(left + above - 2 * diagonal);
  if (fromLeft <= fromAbove && fromLeft <= fromDiagonal) return left;
  return fromAbove <= fromDiagonal ? above : diagonal;
}

function unfilterRow(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const length = row.length;
  if (filter === SUB) {
    for (let at = step; at < length; at++) row[at] += row[at - step];
  } else if (filter === UP) {
    for (let at = 0; at < length; at++) row[at] += above[at];
  } else if (filter === AVERAGE) {
    for (let at = 0; at < step; at++) row[at] += above[at] >> 1;
    for (let at = step; at < length; at++) row[at] += (row[at - step] + above[at]) >> 1;
  } else if (filter === PAETH) {
    for (let at = 0; at < step; at++) row[at] += above[at];
    for (let at = step; at < length; at++) row[at] += paeth(row[at - step], above[at], above[at - step]);
  } else if (filter !== NONE) {
    throw damaged('PNG', `a row has the unknown filter ${filter}`);
  }
}

/** `step` is the bytes in a pixel, rounded up. */
export function unfilterRows(filtered: Uint8Array, rowBytes: number, rows: number, step: number): Uint8Array {
  const bytes = new Uint8Array(rowBytes * rows);
  let above = new Uint8Array(rowBytes);
  for (let index = 0; index < rows; index++) {
    const start = index * (rowBytes + 1);
    const row = bytes.subarray(index * rowBytes, (index + 1) * rowBytes);
    row.set(filtered.subarray(start + 1, start + 1 + rowBytes));
    unfilterRow(filtered[start], row, above, step);
    above = row;
  }
  return bytes;
}

/** Paeth's filter on every row: it suits smooth ground and shaded maps alike. */
export function filterRows(bytes: Uint8Array, rowBytes: number, rows: number, step: number): Uint8Array {
  const filtered = new Uint8Array((rowBytes + 1) * rows);
  let above: Uint8Array = new Uint8Array(rowBytes);
  for (let index = 0, to = 0; index < rows; index++) {
    const row = bytes.subarray(index * rowBytes, (index + 1) * rowBytes);
    filtered[to++] = PAETH;
    for (let at = 0; at < step; at++) filtered[to++] = row[at] - above[at];
    for (let at = step; at < rowBytes; at++)
      filtered[to++] = row[at] - paeth(row[at - step], above[at], above[at - step]);
    above = row;
  }
  return filtered;
}
