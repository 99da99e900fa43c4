/** Gives a function that unpacks into `out`, and returns the bytes written: none if the data is broken or does not fit. */
export async function loadZstandard(): Promise<(input: Uint8Array, out: Uint8Array) => number> {
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return (input, out) => {
    const unpacked = decoder.decode(input, out.length).subarray(0, out.length);
    out.set(unpacked);
    return unpacked.length;
  };
}
