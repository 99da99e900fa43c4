// Tools work on nodes as they are built, with numbers in place of `$params`, draws and other nodes' points. This goes from
// what is written to that, and back by the fewest changes, so that all else stays as its author wrote it.

import type { Change } from '../../document/change.js';
import { isRecord, type Path } from '../../document/data.js';

export type NodeData = Readonly<Record<string, unknown>>;

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  return isRecord(a) && isRecord(b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/** Whether a record holds values, and is no draw or point of another node. */
function isSpelledOut(value: unknown): value is NodeData {
  return isRecord(value) && !Object.keys(value).some((key) => key === 'from' || key.startsWith('$'));
}

/** What `written` will be built as, given that `earlier` was built as `built`. What is new in it stays as written. */
export function asBuilt(written: unknown, earlier: unknown, built: unknown): unknown {
  if (isSame(written, earlier)) return built;
  if (Array.isArray(written) && Array.isArray(earlier) && Array.isArray(built) && earlier.length === built.length) {
    const shift = earlier.length - written.length;
    return written.map((item, at) => {
      const rows = [at, at + shift];
      const source = rows.find((row) => isSame(item, earlier[row])) ?? rows.find((row) => isRecord(earlier[row])) ?? at;
      return asBuilt(item, earlier[source], built[source]);
    });
  }
  if (!isSpelledOut(written) || !isSpelledOut(earlier) || !isRecord(built)) return written;
  const keys = Object.keys({ ...built, ...written });
  return Object.fromEntries(keys.map((key) => [key, asBuilt(written[key], earlier[key], built[key])]));
}

function listChanges(path: Path, written: unknown[], before: unknown[], after: unknown[]): Change[] {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && isSame(before[head], after[head])) head++;
  while (head + tail < shared && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const changes: Change[] = [];
  for (let at = head; at < shared - tail; at++)
    changes.push(...changesBetween([...path, at], written[at], before[at], after[at]));
  for (let at = shared - tail; at < after.length - tail; at++)
    changes.push({ op: 'insert', path: [...path, at], value: after[at] });
  for (let at = before.length - tail - 1; at >= shared - tail; at--)
    changes.push({ op: 'delete', path: [...path, at] });
  return changes;
}

/** The changes at `path` that make `written`, which is built as `before`, build as `after`. */
export function changesBetween(path: Path, written: unknown, before: unknown, after: unknown): Change[] {
  if (isSame(before, after)) return [];
  if (after === undefined) return written === undefined ? [] : [{ op: 'delete', path }];
  if (isSpelledOut(written) && isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      changesBetween([...path, key], written[key], before[key], after[key]),
    );
  if (Array.isArray(written) && Array.isArray(before) && Array.isArray(after)) {
    const isPair = typeof after[0] === 'number' && after.length !== before.length;
    if (written.length === before.length && !isPair) return listChanges(path, written, before, after);
  }
  return [{ op: 'set', path, value: after }];
}
