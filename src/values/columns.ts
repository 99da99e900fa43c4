// Typed arrays of any type, and those whose length is not known in advance.

type Column = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** Zeros, in an array of the same type. */
export function columnLike<Values extends Column>(values: Values, length: number): Values {
  return new (values.constructor as new (length: number) => Values)(length);
}

/** A longer copy: twice as long, unless a length is given. */
export function lengthened<Values extends Column>(values: Values, length = 2 * values.length): Values {
  const longer = columnLike(values, length);
  longer.set(values);
  return longer;
}

/** Its start: a view where that wastes little, or else a copy. */
export function trimmed<Values extends Column>(values: Values, length: number): Values {
  return (length > 0.75 * values.length ? values.subarray(0, length) : values.slice(0, length)) as Values;
}
