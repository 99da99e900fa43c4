import { WorldloomError } from '../values/problem.js';
import { toNumber } from '../values/text.js';

/** The numbers of a flag such as `--window=0,0,100,100`, one for each of `names`. Brackets and spaces are allowed. */
export function parseNumbers(flag: string, text: string, names: readonly string[]): number[] {
  const parts = text
    .trim()
    .replace(/^\[(.*)\]$/, '$1')
    .trim()
    .split(/\s*,\s*|\s+/);
  const numbers = parts.map(toNumber);
  if (parts.length === names.length && !numbers.some(Number.isNaN)) return numbers;
  const hint = parts.length > names.length && /\d,\d/.test(text) ? ' Write decimals with a point: 1.5, not 1,5.' : '';
  const wanted = names.length === 1 ? names[0] : `${names.length} numbers, ${names.join(',')}`;
  throw new WorldloomError('USAGE', `${flag} takes ${wanted}; found "${text}".${hint}`);
}

export function parseNumber(flag: string, text: string | undefined, what: string): number | undefined {
  return text === undefined ? undefined : parseNumbers(flag, text, [what])[0];
}
