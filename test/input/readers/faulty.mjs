// Readers of a count and that many bytes, each with one fault, for the tests of the harness itself.

import assert from 'node:assert/strict';
import { WorldloomError } from '../../../dist/values/problem.js';

function refuse(message = 'This file is cut short or damaged.') {
  throw new WorldloomError('INVALID_FILE', message);
}

/** `ifHuge` answers a count of millions, and `ifCut` any other that the file does not hold. */
const reader = (ifHuge, ifCut = () => refuse()) => ({
  read({ bytes }) {
    const count = bytes.length < 4 ? 1 : Buffer.from(bytes).readUInt32LE(0);
    if (count === bytes.length - 4) return bytes.subarray(4);
    return count === 0x30303030 ? ifHuge(count, bytes) : ifCut(bytes);
  },
});

export const sound = reader(() => refuse());
export const lenient = reader(
  () => refuse(),
  (bytes) => bytes.subarray(4),
);
export const waiting = reader(() => new Promise(() => {}));
export const throwing = reader((count, bytes) => Buffer.from(bytes).readUInt8(count));
export const unsound = reader((count, bytes) => assert.equal(bytes.length, count));
export const mumbling = reader((count, bytes) => refuse(`Its last byte is ${bytes[count]}.`));

export const looping = reader((count, bytes) => {
  for (let at = 4; at < count; ) at += bytes[at] ?? 0;
});

export const wrapping = reader(() => {
  throw new WorldloomError('GENERATION_FAILED', 'The node "it" failed.', {}, { cause: new TypeError('A slip.') });
});

export const believing = reader((count) => {
  try {
    return new Uint8Array(count);
  } catch {
    return refuse();
  }
});

export const hoarding = reader((count) => {
  const rows = [];
  while (rows.length < count) rows.push(new Array(10_000).fill(0.5));
});
