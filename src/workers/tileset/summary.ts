// Plain data with typed arrays as bytes: the length of a JSON text, that text, and then the arrays.

import { joinBytes, viewOf } from '../../values/bytes.js';

const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array };

type ArrayMark = [type: keyof typeof ARRAYS, start: number, end: number];

export function packSummary(summary: object): Uint8Array {
  const arrays: Uint8Array[] = [];
  let end = 0;
  const text = JSON.stringify(summary, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    end += value.byteLength;
    return { $array: [value.constructor.name, end - value.byteLength, end] };
  });
  const json = new TextEncoder().encode(text);
  return joinBytes([new Uint8Array(Uint32Array.of(json.length).buffer), json, ...arrays]);
}

export function unpackSummary<Summary>(bytes: Uint8Array): Summary {
  const first = 4 + viewOf(bytes).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, first)), (_, value: { $array?: ArrayMark } | null) => {
    if (!value?.$array) return value;
    const [type, start, end] = value.$array;
    // A copy, since an array must start on a multiple of its width.
    return new ARRAYS[type](new Uint8Array(bytes.subarray(first + start, first + end)).buffer);
  });
}
