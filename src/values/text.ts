import { WorldloomError } from './problem.js';

/** A whole text that is one number with a decimal point, if any, and an optional exponent. */
export const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** A finite number, quoted or not; NaN for anything else. */
export function toNumber(value: unknown): number {
  const text = typeof value === 'string' ? value.trim().replace(/\u2212/g, '-') : '';
  const number = NUMBER.test(text) ? Number(text) : value;
  return Number.isFinite(number) ? (number as number) : Number.NaN;
}

export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte-order mark, UTF-16 gives itself away by the zero half of an ASCII first character.
  if (bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] > 0) return 'utf-16be';
  return 'utf-8';
}

/** Decodes text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    if (encoding === 'utf-8') return new TextDecoder('windows-1252').decode(bytes);
    throw new WorldloomError('INVALID_FILE', 'It starts as UTF-16 text but is damaged or cut short.', {}, { cause });
  }
}

/** The lower-case extension of a path or URL, with its dot; empty if it has none. */
export function extensionOf(path: string): string {
  const name = /^https?:/i.test(path) ? path.replace(/[?#].*$/, '') : path;
  return /\.[^./\\]+$/.exec(name)?.[0].toLowerCase() ?? '';
}
