import { vi } from 'vitest';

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
