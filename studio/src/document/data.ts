// Reading plain data, which may be half typed and hold anything.

export type Path = readonly (string | number)[];

export type Data = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function recordOf(value: unknown): Data {
  return isRecord(value) ? value : {};
}

/** A record's own value, whatever the key is called. A key with nothing after it has none. */
export function entryOf(record: unknown, key: string): unknown {
  return isRecord(record) && Object.hasOwn(record, key) ? (record[key] ?? undefined) : undefined;
}

/** One item may be written where a list is wanted. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function valueAt(data: unknown, path: Path): unknown {
  let value = data;
  for (const step of path)
    value =
      typeof value === 'object' && value !== null && Object.hasOwn(value, step) ? Reflect.get(value, step) : undefined;
  return value;
}

/** Where the outermost values that are sought lie, in order. */
export function pathsTo(isSought: (value: unknown) => boolean, value: unknown, path: Path = []): Path[] {
  if (isSought(value)) return [path];
  const entries = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return entries.flatMap(([step, item]) => pathsTo(isSought, item, [...path, step]));
}
