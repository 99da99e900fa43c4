import { vi } from 'vitest';

const TELLING_WORDS = [0, 1, -1, 255, 256, 2048, 65_536, 0x0fffffff, 0x7fffffff, -0x80000000];

/** A copy with one to three faults before byte `reach`: a bit, a byte, a word, or a stretch lost or repeated. */
export function mutate(original, random, reach = original.length) {
  const below = (count) => Math.floor(random.next() * count);
  let bytes = Buffer.from(original);
  for (let faults = 1 + below(3); faults > 0; faults--) {
    const [kind, at] = [below(8), below(Math.min(reach, bytes.length - 4))];
    if (kind < 2) bytes[at] ^= 1 << below(8);
    else if (kind < 4) bytes[at] = below(256);
    else if (kind < 7) bytes.writeInt32LE(TELLING_WORDS[below(TELLING_WORDS.length)], at);
    else bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(Math.max(0, at + below(33) - 16))]);
  }
  return bytes;
}

/** The WorldloomError that a function throws, if any. Anything else that it throws fails the test. */
export function refusalOf(run) {
  try {
    run();
    return undefined;
  } catch (error) {
    if (error.name !== 'WorldloomError') throw error;
    return error;
  }
}

/** The bytes of the largest array of 8 or 16 bits that a function makes. */
export function watchArrays(run) {
  let largest = 0;
  const construct = (type, args) => {
    const array = new type(...args);
    if (!(args[0] instanceof ArrayBuffer)) largest = Math.max(largest, array.byteLength);
    return array;
  };
  for (const type of [Uint8Array, Uint16Array]) vi.stubGlobal(type.name, new Proxy(type, { construct }));
  try {
    run();
  } finally {
    vi.unstubAllGlobals();
  }
  return largest;
}
