// The values at the edges of what a schema allows. What lies beyond them never reaches a node.

import { branchesOf } from '../../../src/graph/json-schema.js';

const LONG_LIST = 200;

function extremeNumbers({ type, minimum, exclusiveMinimum, maximum = 1e300 }) {
  const least =
    minimum ?? (exclusiveMinimum === undefined ? -1e300 : exclusiveMinimum + (type === 'integer' ? 1 : 1e-300));
  const unbounded = maximum > 1e10 ? [1e6] : [];
  const within = [least, 0, ...(type === 'integer' ? [] : [1e-6]), ...unbounded, maximum];
  return [...new Set(within)].filter((value) => value >= least && value <= maximum);
}

/** Something that the schema allows, for a part that the document leaves out. */
function plainOf(schema) {
  const [branch] = branchesOf(schema);
  const given = schema.examples?.[0] ?? schema.default ?? branch.const ?? branch.enum?.[0];
  if (given !== undefined) return given;
  if (branch.prefixItems) return branch.prefixItems.map(plainOf);
  if (branch.type === 'array') return Array.from({ length: branch.minItems || 1 }, () => plainOf(branch.items ?? {}));
  if (branch.type === 'object')
    return Object.fromEntries((branch.required ?? []).map((key) => [key, plainOf(branch.properties?.[key] ?? {})]));
  if (branch.type === 'string') return branch.pattern?.includes('#') ? '#808080' : 'a';
  return Math.min(Math.max(branch.minimum ?? 0, (branch.exclusiveMinimum ?? 0) + 1), branch.maximum ?? Infinity);
}

function* extremesOfList(branch, given) {
  const list = Array.isArray(given) && given.length > 0 ? given : plainOf({ ...branch, default: undefined });
  if (branch.prefixItems) {
    for (const [label, value] of extremesOf(branch.prefixItems[0], list[0])) {
      yield [`[0]${label}`, list.with(0, value)];
      yield [`[last]${label}`, list.with(-1, value)];
      yield [`[all]${label}`, list.map(() => value)];
    }
    return;
  }
  yield [' is shortest', list.slice(0, branch.minItems ?? 0)];
  if (list.length === 0) return;
  yield [' is all alike', Array(Math.max(2, list.length)).fill(list[0])];
  yield [
    ' is long',
    Array.from({ length: Math.min(branch.maxItems ?? Infinity, LONG_LIST) }, (_, at) => list[at % list.length]),
  ];
  for (const [label, value] of extremesOf(branch.items ?? {}, list[0])) yield [`[0]${label}`, list.with(0, value)];
}

function* extremesOfRecord(branch, given) {
  const record = given?.constructor === Object ? given : plainOf({ ...branch, default: undefined });
  const { properties, additionalProperties } = branch;
  const own = Object.keys(record)
    .slice(0, 1)
    .map((key) => [key, additionalProperties]);
  if (!properties) yield [' is empty', {}];
  for (const [key, schema] of properties ? Object.entries(properties) : own)
    for (const [label, value] of extremesOf(schema, record[key]))
      yield [`.${key}${label}`, { ...record, [key]: value }];
}

/** Each `[label, value]` is `given`, or a plain value, with one part at an extreme. */
export function* extremesOf(schema, given) {
  for (const branch of branchesOf(schema)) {
    if (branch.enum || branch['x-input'] || branch['x-file']) continue;
    if (branch.type === 'number' || branch.type === 'integer')
      for (const value of extremeNumbers(branch)) yield [` = ${value}`, value];
    else if (branch.type === 'string' && !branch.minLength && !branch.pattern) yield [' is empty', ''];
    else if (branch.type === 'array') yield* extremesOfList(branch, given);
    else if (branch.type === 'object') yield* extremesOfRecord(branch, given);
  }
}
