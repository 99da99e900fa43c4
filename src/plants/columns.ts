type Column = Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** A longer copy of a typed array. */
export function lengthened<Values extends Column>(values: Values, length: number): Values {
  const longer = new (values.constructor as new (length: number) => Values)(length);
  longer.set(values);
  return longer;
}

/** The start of a typed array: a view where that wastes little, or else a copy. */
export function trimmed<Values extends Column>(values: Values, length: number): Values {
  return (length > 0.75 * values.length ? values.subarray(0, length) : values.slice(0, length)) as Values;
}

export function setTriple(values: Float32Array, row: number, triple: ArrayLike<number>): void {
  values[3 * row] = triple[0];
  values[3 * row + 1] = triple[1];
  values[3 * row + 2] = triple[2];
}

export function tripleAt(values: Float32Array, row: number): [number, number, number] {
  return [values[3 * row], values[3 * row + 1], values[3 * row + 2]];
}
