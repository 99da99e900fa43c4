// Values for what is left out, or has just been added.

import { childOf, type JsonSchema, parseData } from 'worldloom/editing';
import { clamp } from 'worldloom/math';
import { isRecord } from '../../document/data.js';
import { tidy } from '../../ui/scale.js';
import { choicesOf, type Form, fitsForm, formsOf } from './forms.js';

/** The name of a node that gives one of some kinds, if there is one. */
export type FindNode = (kinds: readonly string[]) => string | undefined;

const STATED = /\bDefault:? (-?\d+(?:\.\d+)?|\[-?\d+(?:\.\d+)?(?:, -?\d+(?:\.\d+)?)+\]|[a-z][\w-]*)(?=[,;:]|\.(?!\d))/;

/** What a value is when it is left out: by its schema, or as its help says. */
export function defaultOf(schema: JsonSchema): unknown {
  const word = schema.description?.match(STATED)?.[1];
  if (schema.default !== undefined || word === undefined) return schema.default;
  const value = parseData(word);
  const isLiteral = (form: Form): boolean => ['number', 'numbers', 'toggle', 'choice'].includes(form.kind);
  return formsOf(schema).some((form) => isLiteral(form) && fitsForm(value, form)) ? value : undefined;
}

export function nearestAllowed({ type, minimum, exclusiveMinimum, maximum }: JsonSchema, wanted: number): number {
  const value = type === 'integer' ? Math.round(wanted) : wanted;
  const raised = exclusiveMinimum !== undefined && value <= exclusiveMinimum ? exclusiveMinimum + 1 : value;
  return clamp(raised, minimum ?? -Infinity, maximum ?? Infinity);
}

/** The next item of a list: along the line of its points, or else like the last. */
export function nextItem(items: readonly unknown[], schema: JsonSchema, findNode?: FindNode): unknown {
  const [before, last] = [items.at(-2), items.at(-1)];
  if (last === undefined) return startValue(schema, findNode);
  if (isRecord(last) && typeof last.name === 'string') return { ...last, name: `${last.name}${items.length + 1}` };
  const placeOf = (item: unknown): unknown => (isRecord(item) ? item.at : item);
  const [from, to] = [placeOf(before), placeOf(last)];
  if (!Array.isArray(to) || !to.every(Number.isFinite)) return last;
  const isLine = Array.isArray(from) && from.every(Number.isFinite) && String(from) !== String(to);
  const next = to.map((each, at) => tidy(isLine ? 2 * each - (from[at] ?? 0) : each + (at === 0 ? 1 : 0)));
  return isRecord(last) ? { ...last, at: next } : next;
}

export function startOf({ kind, schema }: Form, findNode?: FindNode): unknown {
  const childStart = (step: string | number): unknown => startValue(childOf(schema, step) ?? {}, findNode);
  if (schema.examples) return schema.examples[0];
  if (kind === 'number') return nearestAllowed(schema, (schema.minimum ?? -1) < 0 ? 0 : 1);
  if (kind === 'toggle') return true;
  if (kind === 'choice') return choicesOf(schema)[0];
  if (kind === 'color') return '#b5ad9c';
  if (kind === 'text') return schema.pattern?.includes('\\n') ? undefined : 'name';
  if (kind === 'node') return findNode?.(schema['x-input'] ?? []);
  if (kind === 'record') return {};
  if (kind === 'object') {
    const entries = (schema.required ?? []).map((key) => [key, childStart(key)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (kind !== 'numbers' && kind !== 'list') return undefined;
  if (schema.prefixItems) return schema.prefixItems.map((_, at) => childStart(at));
  const items: unknown[] = [];
  while (items.length < Math.max(1, schema.minItems ?? 0))
    items.push(nextItem(items, childOf(schema, 0) ?? {}, findNode));
  // Three points in a line are no polygon.
  if (items.length === 3 && Array.isArray(items[2]) && items[2].length === 2)
    return [
      [0, 0],
      [10, 0],
      [5, 8],
    ];
  return items.includes(undefined) ? [] : items;
}

/** A value that a schema takes. Undefined for a file, and for a node if none is found. */
export function startValue(schema: JsonSchema, findNode?: FindNode): unknown {
  const forms = formsOf(schema);
  // An object with nothing in it is seldom what is wanted, if there is another way.
  const isEmpty = (value: unknown): boolean => isRecord(value) && Object.keys(value).length === 0;
  const starts = [defaultOf(schema), ...forms.map((form) => startOf(form, findNode))].filter(
    (each) => each !== undefined,
  );
  return starts.find((value) => !isEmpty(value)) ?? starts[0];
}
