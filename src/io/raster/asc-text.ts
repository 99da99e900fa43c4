// The words and numbers of an ASCII grid.

import { WorldloomError } from '../../values/problem.js';
import { NUMBER } from '../../values/text.js';

/** How C, Python, R, GRASS and Microsoft's runtime print a missing value. */
const MISSING = /^([-+]?(nan(\(ind\))?|inf(inity)?|1\.#(qnan|ind|inf)0*)|na|null|\*)$/i;
/** Below this, whole numbers and powers of ten are exact, so their quotient is rounded correctly. */
const EXACT = 1e15;

export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = 0; at < position; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line++;
  }
  return line;
}

export function errorAt(
  text: string,
  position: number,
  message: string,
  code: 'INVALID_FILE' | 'AMBIGUOUS_FILE' = 'INVALID_FILE',
): WorldloomError {
  const line = lineAt(text, position);
  return new WorldloomError(code, `Line ${line}: ${message}`, { line });
}

/** NaN for a word that means "missing"; undefined for one that is no number. A comma is a decimal point. */
export function parseNumber(word: string): number | undefined {
  const plain = word.replace(',', '.').replace('\u2212', '-');
  if (NUMBER.test(plain)) return Number(plain);
  return MISSING.test(plain) ? Number.NaN : undefined;
}

/** Like {@link parseNumber}, but without making a string for the plain decimals that fill most files. */
export function numberBetween(text: string, start: number, end: number): number | undefined {
  const negative = text.charCodeAt(start) === 45;
  let digits = 0;
  let divisor = 0;
  let at = negative ? start + 1 : start;
  for (const first = at; at < end; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit === -2 && divisor === 0 && at > first) {
      divisor = 1;
    } else if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
    } else {
      break;
    }
  }
  if (at < end || digits >= EXACT || divisor >= EXACT || digits === 0) return parseNumber(text.slice(start, end));
  return (negative ? -digits : digits) / (divisor || 1);
}

/** Spaces and control characters, no-break spaces, and the semicolons and quotes that spreadsheets add. */
function isGap(code: number): boolean {
  return code <= 32 || code === 59 || code === 34 || code === 0xa0;
}

/** Calls `visit` with the start and end of each word from `start` on, and returns how many there are. */
export function scanWords(
  text: string,
  start: number,
  commasSeparate: boolean,
  visit?: (start: number, end: number, index: number) => void,
): number {
  const comma = commasSeparate ? 44 : -1;
  let count = 0;
  let wordStart = start;
  for (let at = start; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (!isGap(code) && code !== comma) continue;
    if (at > wordStart) {
      visit?.(wordStart, at, count);
      count++;
    }
    wordStart = at + 1;
  }
  return count;
}
