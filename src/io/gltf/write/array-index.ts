import { hashInteger } from '../../../math/hash.js';

type Integers = Uint8Array | Uint16Array | Uint32Array;

const SAMPLES = 64;

function areEqual(a: Integers, b: Integers): boolean {
  let start = 0;
  if (a.byteOffset % 4 === 0 && b.byteOffset % 4 === 0) {
    const wordsA = new Int32Array(a.buffer, a.byteOffset, a.byteLength >>> 2);
    const wordsB = new Int32Array(b.buffer, b.byteOffset, b.byteLength >>> 2);
    for (let at = 0; at < wordsA.length; at++) if (wordsA[at] !== wordsB[at]) return false;
    start = wordsA.byteLength / a.BYTES_PER_ELEMENT;
  }
  for (let at = start; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Remembers a number for each array, by content. A few samples find candidates, and comparing them is exact. */
export class ArrayIndex {
  private readonly buckets = new Map<string, { array: Integers; index: number }[]>();

  /** The number of an equal array seen before, or else the one that `add` gives. */
  find(array: Integers, add: () => number): number {
    let hash = 0;
    const step = Math.ceil(array.length / SAMPLES);
    for (let at = array.length - 1; at >= 0; at -= step) hash = hashInteger(hash, array[at]);
    const key = `${array.BYTES_PER_ELEMENT} ${array.length} ${hash}`;
    const bucket = this.buckets.get(key) ?? [];
    const known = bucket.find((entry) => entry.array === array || areEqual(entry.array, array));
    if (known) return known.index;
    const index = add();
    bucket.push({ array, index });
    this.buckets.set(key, bucket);
    return index;
  }
}
