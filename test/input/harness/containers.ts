// Mutations that keep a file's envelope right, so that they reach what is inside it.

import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { pngOfChunks } from '../../io/raster/support.js';
import { voxFile, word } from '../../io/vox/support.js';
import { mutateBytes, mutateJson, mutateText, oddWord, pick } from './mutate.js';

/** Changes one of a list of chunks, or loses, doubles or moves it. */
function mutateChunks(chunks, random, change) {
  const [at, kind] = [random.integer(0, chunks.length - 1), random.integer(0, 9)];
  if (kind === 0) return chunks.toSpliced(at, 1);
  if (kind === 1) return chunks.toSpliced(at, 0, pick(random, chunks));
  const [type, data] = chunks[at];
  return chunks.with(at, [type, kind === 2 ? data.subarray(0, random.integer(0, data.length)) : change(data, type)]);
}

export function mutatePng(bytes, random) {
  const all = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at))
    all.push([bytes.toString('latin1', at + 4, at + 8), bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at))]);
  const rows = inflateSync(Buffer.concat(all.flatMap(([type, data]) => (type === 'IDAT' ? [data] : []))));
  const chunks = [...all.filter(([type]) => type !== 'IDAT' && type !== 'IEND'), ['IDAT', rows]];
  const changed = mutateChunks(chunks, random, (data, type) =>
    Buffer.from((type === 'tEXt' ? mutateText : mutateBytes)(data, random)),
  );
  return pngOfChunks(changed.map(([type, data]) => [type, type === 'IDAT' ? deflateSync(data) : data]));
}

export function mutateVox(bytes, random) {
  const chunks = [];
  for (let at = 20; at < bytes.length; at += 12 + bytes.readUInt32LE(at + 4))
    chunks.push([bytes.subarray(at, at + 4), bytes.subarray(at + 12, at + 12 + bytes.readUInt32LE(at + 4))]);
  const changed = mutateChunks(chunks, random, (data) => {
    if (random.next() < 0.5) return mutateBytes(data, random);
    // Small numbers are other nodes and models.
    const at = 4 * random.integer(0, (data.length >> 2) - 1);
    return Buffer.from(data).fill(word(pick(random, [random.integer(0, 9), oddWord(random)])), at, at + 4);
  });
  return voxFile(...changed.map(([id, data]) => Buffer.concat([id, word(data.length), word(0), data])));
}

/** Changes the tag, the type, the count or the value of entries in a TIFF's first directory, or where the next one is. */
export function mutateTiff(original, random) {
  const bytes = Buffer.from(original);
  const order = bytes[0] === 0x49 ? 'LE' : 'BE';
  const read = (at, size) =>
    size === 8 ? Number(bytes[`readBigUInt64${order}`](at)) : bytes[`readUInt${order}`](at, size);
  const write = (at, size, value) =>
    size === 8
      ? bytes[`writeBigUInt64${order}`](BigInt(value), at)
      : bytes[`writeUInt${order}`](value % 256 ** size, at, size);
  const wide = read(2, 2) === 43 ? 8 : 4;
  const [start, countSize, entrySize] = [read(wide, wide), wide === 8 ? 8 : 2, 4 + 2 * wide];
  const count = read(start, countSize);
  for (let faults = random.integer(1, 3); faults > 0; faults--) {
    const entry = start + countSize + entrySize * random.integer(0, count - 1);
    const [kind, value] = [random.integer(0, 8), pick(random, [oddWord(random), random.integer(0, 17)])];
    if (kind === 0) write(entry, 2, pick(random, [254, 266, 274, 277, 284, 317, 320, 322, 338, 339, 34264, 42113]));
    else if (kind === 1) write(entry + 2, 2, random.integer(0, 17));
    else if (kind === 2) write(entry + 4, wide, value);
    else if (kind === 3) write(start + countSize + count * entrySize, wide, pick(random, [start, value]));
    else write(entry + 4 + wide, read(entry + 2, 2) === 3 ? 2 : wide, value);
  }
  return bytes;
}

export function mutateGlb(bytes, random) {
  const end = 20 + bytes.readUInt32LE(12);
  let [json, binary] = [bytes.subarray(20, end), bytes.subarray(end + 8)];
  if (random.next() < 0.7) json = Buffer.from(mutateJson(json, random));
  else binary = mutateBytes(binary, random);
  const head = [bytes.subarray(0, 8), word(28 + json.length + binary.length), word(json.length), Buffer.from('JSON')];
  return Buffer.concat([...head, json, word(binary.length), Buffer.from('BIN\0'), binary]);
}

export function mutateBlockEdits(original, random) {
  const bytes = Buffer.concat([original.subarray(0, 24), mutateBytes(original.subarray(24), random)]);
  bytes.writeUInt32LE(bytes.length, 12);
  bytes.writeUInt32LE(crc32(bytes.subarray(24)), 16);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, 20)), 20);
  return bytes;
}
