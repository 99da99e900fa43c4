import { scramble } from './hash.js';

enum Tag {
  Nothing = 1,
  Boolean,
  Number,
  String,
  Bytes,
  List,
  Record,
}

const lanes = /* @__PURE__ */ new Int32Array(4);
const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** One step is a bijection of the 128-bit state, so a difference, once in, cannot fade. */
function absorb(word: number): void {
  const a = scramble(lanes[0] ^ word);
  const b = Math.imul(lanes[1] + word, 0x9e3779b1) ^ a;
  lanes[0] = b + lanes[2];
  lanes[1] = lanes[2] ^ ((b << 13) | (b >>> 19));
  lanes[2] = lanes[3] + a;
  lanes[3] = a;
}

/** The step of `absorb` for each word, with the state in registers: whole files pass through here. */
function absorbWords(bytes: DataView, end: number): void {
  let first = lanes[0];
  let second = lanes[1];
  let third = lanes[2];
  let fourth = lanes[3];
  for (let offset = 0; offset < end; offset += 4) {
    const word = bytes.getInt32(offset, true);
    const a = scramble(first ^ word);
    const b = Math.imul(second + word, 0x9e3779b1) ^ a;
    first = (b + third) | 0;
    second = third ^ ((b << 13) | (b >>> 19));
    third = (fourth + a) | 0;
    fourth = a;
  }
  lanes[0] = first;
  lanes[1] = second;
  lanes[2] = third;
  lanes[3] = fourth;
}

function absorbBytes(view: ArrayBufferView): void {
  const bytes = new DataView(view.buffer, view.byteOffset, view.byteLength);
  const length = view.byteLength;
  const whole = length - (length % 4);
  absorb(length);
  absorbWords(bytes, whole);
  for (let offset = whole; offset < length; offset++) absorb(bytes.getUint8(offset));
}

function absorbValue(value: unknown): void {
  if (value === undefined || value === null) {
    absorb(Tag.Nothing);
  } else if (typeof value === 'boolean') {
    absorb(Tag.Boolean);
    absorb(Number(value));
  } else if (typeof value === 'number') {
    absorb(Tag.Number);
    float.setFloat64(0, value);
    absorb(float.getInt32(0));
    absorb(float.getInt32(4));
  } else if (typeof value === 'string') {
    absorb(Tag.String);
    absorb(value.length);
    for (let index = 0; index < value.length; index++) absorb(value.charCodeAt(index));
  } else if (ArrayBuffer.isView(value)) {
    absorb(Tag.Bytes);
    absorbBytes(value);
  } else if (Array.isArray(value)) {
    absorb(Tag.List);
    absorb(value.length);
    for (const item of value) absorbValue(item);
  } else if (typeof value === 'object') {
    const record = value as Record<string, unknown>;
    const names = Object.keys(record).filter((name) => record[name] !== undefined);
    absorb(Tag.Record);
    absorb(names.length);
    for (const name of names.sort()) {
      absorbValue(name);
      absorbValue(record[name]);
    }
  } else {
    throw new TypeError(`contentHash takes plain data, not a ${typeof value}`);
  }
}

/**
 * A 128-bit hash, in hexadecimal, of numbers (all 64 bits), strings, typed arrays, and lists and records of them.
 * The order of a record's keys does not matter. It names cached results; it is not cryptographic.
 */
export function contentHash(...values: unknown[]): string {
  lanes.set([0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98]);
  absorbValue(values);
  for (let round = 0; round < 8; round++) absorb(round);
  let text = '';
  for (const lane of lanes) text += (lane >>> 0).toString(16).padStart(8, '0');
  return text;
}
