import { isSameData, rewriteText } from 'worldloom/editing';
import type { Content } from './content.js';
import { isRecord, valueAt } from './data.js';

/** Records merge key by key. A list is one value, since its items have no names to match them by. */
function mergedData(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSameData(mine, base) || isSameData(mine, theirs)) return theirs;
  if (isSameData(theirs, base)) return mine;
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) throw new Error('The changes overlap.');
  const entries = [...new Set([...Object.keys(theirs), ...Object.keys(mine)])].map((key) => {
    const [a, b, c] = [base, mine, theirs].map((side) => valueAt(side, [key]));
    return [key, mergedData(a, b, c)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function commentsOf({ text = '' }: Content): string[] {
  return text.match(/(?<=^|\s)(#|\/\/|\/\*).*/gm) ?? [];
}

/** One side's text with the other's changes in it. Undefined if both changed one value, or if a comment would be lost. */
export function mergedText(base: Content | undefined, mine: Content, theirs: Content): string | undefined {
  if (base?.data === undefined || mine.data === undefined || theirs.data === undefined) return undefined;
  const [old, ...sides] = [base, mine, theirs].map(commentsOf);
  const wanted = sides.flat().filter((each) => !old.includes(each) || sides.every((side) => side.includes(each)));
  for (const { text: start = '' } of [theirs, mine]) {
    try {
      const text = rewriteText(start, mergedData(base.data, mine.data, theirs.data));
      const kept = commentsOf({ text });
      if (wanted.every((each) => kept.includes(each))) return text;
    } catch {
      // They overlap, or this layout cannot take the changes.
    }
  }
  return undefined;
}
