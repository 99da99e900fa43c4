import { formatCount } from '../../../values/limits.js';
import { type Entry, invalidFile } from './entry.js';
import type { Source } from './source.js';
import { readUri } from './uri.js';

export const MESHOPT_EXTENSIONS = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

/** Meshopt spends at least two bits on one byte of 256 elements. */
const GREATEST_EXPANSION = 1024;

async function readBuffer(source: Source, buffer: Entry): Promise<Uint8Array> {
  if (buffer.has('uri')) return readUri(source, buffer);
  if (buffer.path === 'buffers[0]' && source.binary) return source.binary;
  throw invalidFile(`${buffer.path} has no uri, and the file has no binary chunk for it.`);
}

/** The bytes that `buffer`, `byteOffset` and `byteLength` pick out. */
async function readRange(source: Source, range: Entry): Promise<Uint8Array> {
  const buffer = source.follow(range, 'buffer', 'buffers');
  const bytes = await source.once(buffer.path, () => readBuffer(source, buffer));
  const start = range.whole('byteOffset', 0);
  const end = start + range.whole('byteLength');
  if (end <= bytes.length) return bytes.subarray(start, end);
  const sizes = `${formatCount(bytes.length)} bytes, and ${range.path} needs ${formatCount(end)}`;
  throw invalidFile(`${buffer.path} is cut short or belongs to another model: it has ${sizes}.`);
}

/** The decoder trusts its arguments, so they are held to the extension's rules first. */
function suitsMeshopt(mode: string, filter: string, count: number, stride: number): boolean {
  if (mode === 'TRIANGLES' || mode === 'INDICES') {
    return filter === 'NONE' && (stride === 2 || stride === 4) && (mode === 'INDICES' || count % 3 === 0);
  }
  if (mode !== 'ATTRIBUTES' || stride === 0 || stride > 256 || stride % 4 !== 0) return false;
  if (filter === 'OCTAHEDRAL' || filter === 'COLOR') return stride <= 8;
  return filter === 'QUATERNION' ? stride === 8 : filter === 'NONE' || filter === 'EXPONENTIAL';
}

async function decodeMeshopt(source: Source, packing: Entry): Promise<Uint8Array> {
  const mode = packing.text('mode') ?? 'no mode';
  const filter = packing.text('filter') ?? 'NONE';
  const count = packing.whole('count');
  const stride = packing.whole('byteStride');
  if (!suitsMeshopt(mode, filter, count, stride)) {
    throw invalidFile(`${packing.path} cannot hold ${count} elements of ${stride} bytes as ${mode}, filter ${filter}.`);
  }
  const packed = await readRange(source, packing);
  if (count * stride > GREATEST_EXPANSION * packed.length)
    throw invalidFile(`${packing.path} promises more elements than its ${formatCount(packed.length)} bytes can hold.`);
  source.reserve(count * stride);
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(count * stride);
  try {
    MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, packed, mode, filter);
  } catch (cause) {
    throw invalidFile(`The compressed data of ${packing.path} is damaged.`, cause);
  }
  return bytes;
}

/** The bytes of a buffer view, decompressed. Buffers are read only when a view needs them. */
export function readView(source: Source, view: Entry): Promise<Uint8Array> {
  return source.once(view.path, () => {
    const packing = MESHOPT_EXTENSIONS.map((name) => view.extension(name)).find((found) => found);
    return packing ? decodeMeshopt(source, packing) : readRange(source, view);
  });
}
