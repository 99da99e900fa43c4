// Changes to plain data. Whatever a change does not touch keeps its identity, so a component can watch one part.

import { isRecord, listOf, type Path, valueAt } from './data.js';

/** `file` is a side file as the document names it, such as a recipe. It must have been opened. */
export type DataChange = { readonly path: Path; readonly file?: string } & (
  | {
      readonly op: 'set';
      readonly value: unknown;
      /** Where a new key goes among the others. Default: last. */
      readonly after?: string;
      readonly before?: string;
    }
  | { readonly op: 'insert' | 'append'; readonly value: unknown }
  | { readonly op: 'delete' }
  | { readonly op: 'rename'; readonly to: string }
);

export type Change =
  DataChange | { readonly op: 'write'; readonly file: string; readonly content: string | Uint8Array };

/** A copy that text can hold. */
function plain(value: unknown, path: Path): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${path.join('.')} cannot be ${value}.`);
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : (value ?? null);
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (item) => plain(item, path));
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(given.map(([key, item]) => [key, plain(item, path)]));
}

/** Replaces the value at a path by what `make` gives for it. Undefined takes it away. */
function replaced(data: unknown, path: Path, make: (old: unknown) => unknown): unknown {
  if (path.length === 0) return make(data);
  const [step, ...rest] = path;
  if (typeof step === 'number' || Array.isArray(data)) {
    const [list, index] = [listOf(data), Number(step)];
    const item = replaced(list[index], rest, make);
    if (item === list[index]) return data;
    if (!(index >= 0 && index <= list.length)) throw new Error(`There is no item ${step} in a list of ${list.length}.`);
    return item === undefined ? list.toSpliced(index, 1) : list.toSpliced(index, 1, item);
  }
  const old = valueAt(data, [step]);
  const item = replaced(old, rest, make);
  if (item === old) return data;
  const record = isRecord(data) ? data : {};
  return item === undefined
    ? Object.fromEntries(Object.entries(record).filter(([key]) => key !== step))
    : { ...record, [step]: item };
}

export function changed(data: unknown, change: DataChange): unknown {
  const { path } = change;
  const [parent, last] = [path.slice(0, -1), path.at(-1)];
  switch (change.op) {
    case 'set': {
      const value = change.value === undefined ? undefined : plain(change.value, path);
      const { after, before } = change;
      if ((after ?? before) === undefined || value === undefined || valueAt(data, path) !== undefined)
        return replaced(data, path, () => value);
      return replaced(data, parent, (record) => {
        const entries = Object.entries(isRecord(record) ? record : {});
        const beside = entries.findIndex(([key]) => key === (after ?? before));
        const at = beside < 0 ? entries.length : beside + Number(after !== undefined);
        return Object.fromEntries(entries.toSpliced(at, 0, [String(last), value]));
      });
    }
    case 'delete':
      return replaced(data, path, () => undefined);
    case 'append':
      return replaced(data, path, (list) => [...listOf(list), plain(change.value, path)]);
    case 'insert':
      return replaced(data, parent, (list) => listOf(list).toSpliced(Number(last), 0, plain(change.value, path)));
    case 'rename':
      return replaced(data, parent, (record) =>
        isRecord(record)
          ? Object.fromEntries(Object.entries(record).map(([key, item]) => [key === last ? change.to : key, item]))
          : record,
      );
  }
}
