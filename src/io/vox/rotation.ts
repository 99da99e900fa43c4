import type { Vec3 } from '../../values/box.js';

export const NO_ROTATION: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/**
 * The matrix that a byte stands for, if any. Its lowest four bits are the columns that the first two rows use, and
 * the next three are the rows' signs.
 */
export function unpackRotation(byte: number): number[] | undefined {
  const columns = [byte & 3, (byte >> 2) & 3];
  if (columns[0] === columns[1] || columns.includes(3)) return undefined;
  columns.push(3 - columns[0] - columns[1]);
  return columns.flatMap((used, row) => [0, 1, 2].map((column) => (column !== used ? 0 : byte & (16 << row) ? -1 : 1)));
}

/** The byte for a matrix, if it is one of the 48 that have one. */
export function packRotation(matrix: readonly number[]): number | undefined {
  let byte = 0;
  for (let row = 0; row < 3; row++) {
    const column = [0, 1, 2].findIndex((each) => matrix[3 * row + each] !== 0);
    if (row < 2) byte |= (column & 3) << (2 * row);
    if (matrix[3 * row + column] < 0) byte |= 16 << row;
  }
  return matrix.length === 9 && unpackRotation(byte)?.every((entry, at) => entry === matrix[at]) ? byte : undefined;
}

export function rotate(matrix: readonly number[], [x, y, z]: Vec3): Vec3 {
  const row = (at: number): number => matrix[at] * x + matrix[at + 1] * y + matrix[at + 2] * z + 0;
  return [row(0), row(3), row(6)];
}

export function multiplyRotations(outer: readonly number[], inner: readonly number[]): readonly number[] {
  if (outer === NO_ROTATION) return inner;
  const columns = [0, 1, 2].map((at) => rotate(outer, [inner[at], inner[3 + at], inner[6 + at]]));
  return NO_ROTATION.map((_, at) => columns[at % 3][Math.floor(at / 3)]);
}
