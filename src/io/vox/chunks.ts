// The container of a .vox file: chunks of little-endian words, strings and dictionaries.

import { hasSignature, viewOf } from '../../values/bytes.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { checkFetched, damaged } from '../file-faults.js';

export const SIGNATURE = 'VOX ';
const FILE_HEADER = 8;
/** An id, and the lengths of the content and of the children. */
const CHUNK_HEADER = 12;

const decoder = /* @__PURE__ */ new TextDecoder();

export type Dictionary = ReadonlyMap<string, string>;

export function damagedVox(cause: string): WorldloomError {
  return damaged('.vox file', cause);
}

/** Reads one chunk's content from its start. No count is believed until the bytes that it promises are seen. */
export class ChunkReader {
  private at = 0;
  private readonly view: DataView;

  constructor(
    readonly id: string,
    private readonly content: Uint8Array,
    private readonly offset: number,
  ) {
    this.view = viewOf(content);
  }

  fail(fault: string): never {
    throw damagedVox(`its ${this.id} chunk at byte ${formatCount(this.offset)} ${fault}`);
  }

  private advance(length: number): number {
    if (length > this.content.length - this.at) this.fail('ends too soon');
    this.at += length;
    return this.at - length;
  }

  integer(): number {
    return this.view.getInt32(this.advance(4), true);
  }

  float(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  /** A view of the file's own memory. */
  bytes(length: number): Uint8Array {
    const start = this.advance(length);
    return this.content.subarray(start, start + length);
  }

  /** The number of the items that follow, each of which takes at least `itemBytes`. */
  count(itemBytes: number, what: string): number {
    const count = this.integer() >>> 0;
    if (count * itemBytes > this.content.length - this.at)
      this.fail(`counts ${formatCount(count)} ${what}, which is more than it holds`);
    return count;
  }

  dictionary(): Dictionary {
    const entries = new Map<string, string>();
    for (let left = this.count(8, 'attributes'); left > 0; left--) entries.set(this.text(), this.text());
    return entries;
  }

  private text(): string {
    return decoder.decode(this.bytes(this.count(1, 'letters')));
  }
}

function checkStart(bytes: Uint8Array): void {
  if (!hasSignature(bytes, SIGNATURE.slice(0, bytes.length))) {
    checkFetched(bytes);
    throw new WorldloomError(
      'INVALID_FILE',
      'This is not a MagicaVoxel file, which starts with "VOX ". Other programs use .vox too.',
    );
  }
  if (bytes.length < FILE_HEADER + CHUNK_HEADER) throw damagedVox(`it has only ${bytes.length} bytes`);
  if (!hasSignature(bytes, 'MAIN', FILE_HEADER)) throw damagedVox('its first chunk is not MAIN');
}

/** The chunks inside MAIN, in order. Their own children are skipped: no known chunk has any. */
export function* chunksOf(bytes: Uint8Array): Generator<ChunkReader> {
  checkStart(bytes);
  const view = viewOf(bytes);
  const first = FILE_HEADER + CHUNK_HEADER + view.getUint32(FILE_HEADER + 4, true);
  const declared = first + view.getUint32(FILE_HEADER + 8, true);
  if (declared > bytes.length)
    throw damagedVox(`it has ${formatCount(bytes.length)} bytes of the ${formatCount(declared)} that it declares`);
  for (let start = first; start < bytes.length; ) {
    const content = start + CHUNK_HEADER;
    const [length, children] = content <= bytes.length ? [4, 8].map((at) => view.getUint32(start + at, true)) : [0, 0];
    const id = String.fromCharCode(...bytes.subarray(start, start + 4));
    const isWhole = content + length + children <= bytes.length;
    if (!isWhole || !/^[ -~]{4}$/.test(id)) {
      // Some exporters declare too short a length, or none, so only what is no chunk counts as padding.
      if (start >= declared && declared > first) return;
      throw damagedVox(`the chunk at byte ${formatCount(start)} ${isWhole ? 'has no name' : 'runs past its end'}`);
    }
    yield new ChunkReader(id, bytes.subarray(content, content + length), start);
    start = content + length + children;
  }
}

/** A word, raw bytes, or a dictionary whose undefined entries are left out. */
export type ChunkPart = number | Uint8Array | Readonly<Record<string, string | number | undefined>>;

export function encodeParts(parts: readonly ChunkPart[]): Uint8Array[] {
  return parts.flatMap((part) => {
    if (part instanceof Uint8Array) return [part];
    if (typeof part === 'number') return [Uint8Array.of(part, part >> 8, part >> 16, part >> 24)];
    const texts = Object.entries(part)
      .filter(([, value]) => value !== undefined)
      .flat()
      .map((text) => new TextEncoder().encode(String(text)));
    return encodeParts([texts.length / 2, ...texts.flatMap((text) => [text.length, text])]);
  });
}

export function encodeChunk(id: string, parts: readonly ChunkPart[], children: Uint8Array[] = []): Uint8Array[] {
  const content = encodeParts(parts);
  const lengths = [content, children].map((pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0));
  return encodeParts([new TextEncoder().encode(id), ...lengths]).concat(content, children);
}
