import { WorldloomError } from '../../values/problem.js';
import { loadZstandard } from '../compression/zstandard.js';

export interface Codec {
  /** The most bytes that one stored byte can stand for. */
  readonly expansion: number;
  /** Writes no further than the end of `out`. Returns the bytes written, or -1 if the data is broken. */
  readonly decode: (input: Uint8Array, out: Uint8Array<ArrayBuffer>) => number;
}

const OTHER_CODECS: Record<number, string | undefined> = {
  2: 'CCITT',
  3: 'CCITT',
  4: 'CCITT',
  6: 'JPEG',
  7: 'JPEG',
  34887: 'LERC',
  34925: 'LZMA',
  50001: 'WebP',
  50002: 'JPEG XL',
};

const LZW_CLEAR = 256;
const LZW_END = 257;
const LZW_CODES = 4096;

export function unsupportedTiff(feature: string, flags = '-co COMPRESS=DEFLATE'): WorldloomError {
  const advice = `Convert it with \`gdal_translate ${flags} IN.tif OUT.tif\`.`;
  return new WorldloomError('UNSUPPORTED', `This TIFF has ${feature}, which Worldloom does not read. ${advice}`);
}

function copy(input: Uint8Array, out: Uint8Array): number {
  out.set(input.subarray(0, out.length));
  return Math.min(input.length, out.length);
}

/** TIFF 6.0, section 9. */
function unpackRuns(input: Uint8Array, out: Uint8Array): number {
  let to = 0;
  for (let from = 0; from + 1 < input.length && to < out.length; ) {
    const header = input[from++];
    if (header < 128) {
      to += copy(input.subarray(from, from + header + 1), out.subarray(to));
      from += header + 1;
    } else if (header > 128) {
      out.fill(input[from++], to, to + 257 - header);
      to += 257 - header;
    }
  }
  return Math.min(to, out.length);
}

/**
 * TIFF 6.0, section 13. A new entry is the last string plus the first byte of the next, and those lie side by side in
 * the output. So the table needs only where each string was written: entry n runs from `starts[n]` to `starts[n + 1]`.
 */
function decodeLzw(input: Uint8Array, out: Uint8Array, starts: Int32Array): number {
  let newest = LZW_END;
  let width = 9;
  let pending = 0;
  let pendingBits = 0;
  let from = 0;
  let to = 0;
  while (to < out.length) {
    for (; pendingBits < width; pendingBits += 8) {
      if (from === input.length) return to;
      pending = (pending << 8) | input[from++];
    }
    pendingBits -= width;
    const code = (pending >>> pendingBits) & ((1 << width) - 1);
    if (code === LZW_END) break;
    if (code === LZW_CLEAR) {
      newest = LZW_END;
      width = 9;
      continue;
    }
    if (code > newest) return -1;
    if (newest < LZW_CODES) starts[++newest] = to;
    if (code < LZW_CLEAR) {
      out[to++] = code;
    } else {
      const last = starts[code + 1];
      for (let at = starts[code]; at <= last && to < out.length; at++) out[to++] = out[at];
    }
    // TIFF widens its codes one entry early.
    if (newest === (1 << width) - 1 && width < 12) width++;
  }
  return to;
}

export async function loadCodec(compression: number): Promise<Codec> {
  switch (compression) {
    case 1:
      return { expansion: 1, decode: copy };
    case 5: {
      const starts = new Int32Array(LZW_CODES + 1);
      return { expansion: LZW_CODES, decode: (input, out) => decodeLzw(input, out, starts) };
    }
    case 8:
    case 32946:
      return { expansion: 1032, decode: (await import('../compression/inflate.js')).inflateInto };
    case 32773:
      return { expansion: 64, decode: unpackRuns };
    case 50000:
      return { expansion: 32768, decode: await loadZstandard() };
    default:
      throw unsupportedTiff(`${OTHER_CODECS[compression] ?? `type ${compression}`} compression`);
  }
}
