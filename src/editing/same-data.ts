import { isRecord } from '../values/records.js';

/** Whether two pieces of plain data are equal, in any order of keys. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameData(item, b[index]));
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isSameData(a[key], b[key]))
  );
}

/** Beyond this many comparisons, items are paired by position. */
const MOST_COMPARISONS = 250_000;

/** The index pairs of a longest run of items that both lists have in the same order. */
function commonItems(before: readonly unknown[], after: readonly unknown[]): [number, number][] {
  if (before.length * after.length > MOST_COMPARISONS) return [];
  const width = after.length + 1;
  const longest = new Uint32Array((before.length + 1) * width);
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      longest[i * width + j] = isSameData(before[i], after[j])
        ? longest[(i + 1) * width + j + 1] + 1
        : Math.max(longest[(i + 1) * width + j], longest[i * width + j + 1]);
    }
  }
  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (isSameData(before[i], after[j])) pairs.push([i++, j++]);
    else if (longest[(i + 1) * width + j] >= longest[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** For each item of `after`, the index in `before` of the item that it stands for, or -1 if it is new. */
export function alignItems(before: readonly unknown[], after: readonly unknown[]): number[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && isSameData(before[head], after[head])) head++;
  let tail = 0;
  while (head + tail < shorter && isSameData(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const middle = (list: readonly unknown[]): unknown[] => list.slice(head, list.length - tail);
  // Numbers that have only changed, as a position's do, stay where they are even if one takes another's value.
  const isTuple = before.length === after.length && after.every((item) => typeof item === 'number');
  const common = isTuple ? [] : commonItems(middle(before), middle(after));
  const anchors = [...common.map(([i, j]) => [head + i, head + j]), [before.length - tail, after.length - tail]];

  const origins: number[] = [];
  let next = 0;
  for (const [i, j] of anchors) {
    while (origins.length < j) origins.push(next < i ? next++ : -1);
    next = i;
  }
  while (origins.length < after.length) origins.push(next++);
  return origins;
}
