// Columns of three numbers to a row.

export function setTriple(values: Float32Array, row: number, triple: ArrayLike<number>): void {
  values[3 * row] = triple[0];
  values[3 * row + 1] = triple[1];
  values[3 * row + 2] = triple[2];
}

export function tripleAt(values: Float32Array, row: number): [number, number, number] {
  return [values[3 * row], values[3 * row + 1], values[3 * row + 2]];
}
