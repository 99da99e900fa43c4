// Whole numbers in as few bytes as they need: seven bits to a byte, lowest first, the top bit set on all but the last.

import { damagedEdits } from './container.js';

export const LONGEST_NUMBER = 8;

/** Returns where the next one goes. Arithmetic stands in for shifts, which stop at 32 bits. */
export function putNumber(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes[at++] = 128 + (rest % 128);
  bytes[at] = rest;
  return at + 1;
}

/** 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that small numbers of either sign are short. */
export function fold(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

export function unfold(value: number): number {
  return value % 2 ? -(value + 1) / 2 : value / 2;
}

export class NumberReader {
  private at = 0;

  constructor(private readonly body: Uint8Array) {}

  get left(): number {
    return this.body.length - this.at;
  }

  next(): number {
    let value = 0;
    for (let scale = 1; this.at < this.body.length && scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.body[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128 && Number.isSafeInteger(value)) return value;
    }
    throw damagedEdits('malformed: one of its numbers has no end');
  }

  bytes(length: number): Uint8Array {
    if (length > this.left) throw damagedEdits('malformed: its description runs past its end');
    this.at += length;
    return this.body.subarray(this.at - length, this.at);
  }
}
