import { checkKeys } from '../values/check-keys.js';
import { decodeText, encodingOf } from '../values/text.js';

function utf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

function isUtf8(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes) === decodeText(bytes);
}

/** Undefined if the text has a character that this encoding lacks. */
function windows1252(text: string): Uint8Array | undefined {
  const characters = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, code) => code));
  const codes = Array.from(text, (character) => characters.indexOf(character));
  return codes.includes(-1) ? undefined : Uint8Array.from(codes);
}

/**
 * The reverse of `decodeText`: text in the encoding of the bytes `like`, with their byte-order mark. It is UTF-8
 * without them, or where their encoding cannot hold it.
 *
 * @example
 * await writeFile(path, encodeText(text, { like: bytes }));
 */
export function encodeText(text: string, options: { like?: Uint8Array } = {}): Uint8Array {
  checkKeys(options, 'like');
  const { like } = options;
  if (!like) return new TextEncoder().encode(text);
  const encoding = encodingOf(like);
  const isMarked = new TextDecoder(encoding, { ignoreBOM: true }).decode(like.subarray(0, 4)).startsWith('\ufeff');
  const whole = isMarked ? `\ufeff${text}` : text;
  if (encoding !== 'utf-8') return utf16(whole, encoding === 'utf-16le');
  const legacy = isUtf8(like) ? undefined : windows1252(text);
  return legacy && decodeText(legacy) === text ? legacy : new TextEncoder().encode(whole);
}
