import type { Seed } from '../math/hash.js';
import { formatCount } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { quote } from '../values/quote.js';

/** A seed that a document would read as a whole number is that number here too: 007 is 7. */
export function parseSeed(text: string): Seed {
  return /^[-+]?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) + 0 : text;
}

function refuse(found: unknown, most: number): never {
  throw new WorldloomError(
    'USAGE',
    `--seeds takes up to ${formatCount(most)} seeds, as a rising range such as 1..12 or a list such as 3,7,meadow; found ${quote(found)}.`,
  );
}

function* seedsInText(text: string, most: number): Generator<Seed> {
  for (const item of text.split(',')) {
    const ends = item.split('..').map((end) => parseSeed(end.trim()));
    const [first, last] = ends;
    // 1-100 would be a valid name, but is surely meant as a range.
    if (ends.length === 1 && !/^(\d+\s*[-:–]\s*\d+)?$/.test(String(first))) yield first;
    else if (ends.length !== 2 || typeof first !== 'number' || typeof last !== 'number') refuse(text, most);
    else if (last < first || last - first >= most) refuse(text, most);
    else for (let seed = first; seed <= last; seed++) yield seed;
  }
}

/** Each seed once, in the order given. Text holds seeds and ranges of them, such as `-4..8,20,meadow`. */
export function listSeeds(given: string | Iterable<Seed>, most: number): Seed[] {
  if (typeof given !== 'string' && typeof given?.[Symbol.iterator] !== 'function') refuse(given, most);
  const seeds = new Set<Seed>();
  for (const seed of typeof given === 'string' ? seedsInText(given, most) : given) {
    if (typeof seed !== 'string' && !Number.isSafeInteger(seed)) refuse(seed, most);
    const number = parseSeed(String(seed));
    if (seeds.add(String(number) === String(seed) ? number : seed).size > most)
      refuse(typeof given === 'string' ? given : 'more', most);
  }
  return seeds.size > 0 ? [...seeds] : refuse(undefined, most);
}
