const TYPES = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64 BigUint64'.split(' ');

/** Sees each typed array that is made from a length. Its pages are not resident until they are written. */
export function watchArrays() {
  let most = Infinity;
  const seen = {
    largest: 0,
    culprit: undefined,
    start(bytes) {
      [most, seen.largest, seen.culprit] = [bytes, 0, undefined];
    },
  };
  for (const name of [...TYPES.map((type) => `${type}Array`), 'ArrayBuffer']) {
    const Type = globalThis[name];
    const construct = (_, args) => {
      const bytes = typeof args[0] === 'number' ? args[0] * (Type.BYTES_PER_ELEMENT ?? 1) : 0;
      if (bytes > seen.largest) seen.largest = bytes;
      if (!(bytes > most)) return new Type(...args);
      seen.culprit = new Error(name).stack;
      throw new RangeError('Too large an array.');
    };
    const watched = new Proxy(Type, {
      construct: (target, args, child) =>
        child === watched ? construct(target, args) : Reflect.construct(target, args, child),
    });
    globalThis[name] = watched;
  }
  return seen;
}
