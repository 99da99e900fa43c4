// Changing a value from one form to another, keeping what can be kept.

import { childOf, type JsonSchema } from 'worldloom/editing';
import { listOf, recordOf } from '../../document/data.js';
import { isDraw } from '../../nodes/written.js';
import { type Form, fitsForm, formsOf, isComputed, numberIn, takesPoints } from './forms.js';
import { type FindNode, nearestAllowed, startOf, startValue } from './start-value.js';

/** The items of a list or a draw, or the values of an object. */
function partsOf(value: unknown): readonly unknown[] {
  if (isDraw(value)) return listOf(Object.values(value)[0]);
  return Array.isArray(value) ? value : Object.values(recordOf(value));
}

function drawAround(value: unknown, schema: JsonSchema): unknown {
  const number = numberIn(schema) ?? {};
  const isWhole = number.type === 'integer';
  const middle = [value, ...partsOf(value)].find((each) => typeof each === 'number') ?? nearestAllowed(number, 1);
  const spread = Math.max(Math.abs(middle) / 4 || 1, isWhole ? 1 : 0);
  const ends = [middle - spread, middle + spread].map((end) => nearestAllowed(number, Number(end.toPrecision(3))));
  return { [isWhole ? '$integer' : '$random']: ends };
}

/** Whether a value can go into a list or an object here as it is. A name is neither a file nor a position. */
function goesIn(value: unknown, schema: JsonSchema | undefined): boolean {
  if (value === undefined || schema === undefined) return false;
  return formsOf(schema).some((form) => form.kind !== 'file' && !takesPoints(form) && fitsForm(value, form));
}

function withinLimits(value: unknown, { kind, schema }: Form): unknown {
  const limited = (each: unknown, limits: JsonSchema = {}): unknown =>
    typeof each === 'number' ? nearestAllowed(limits, each) : each;
  return kind === 'numbers'
    ? listOf(value).map((each, at) => limited(each, childOf(schema, at)))
    : limited(value, schema);
}

function wrapped(value: unknown, form: Form, findNode: FindNode | undefined): unknown {
  const { kind, schema } = form;
  const start = startOf(form, findNode);
  if (kind === 'numbers' && typeof value === 'number')
    return withinLimits(
      listOf(start).map(() => value),
      form,
    );
  if (kind === 'list' && goesIn(value, childOf(schema, 0))) return [value, ...listOf(start).slice(1)];
  if (kind === 'record') {
    const names = listOf(value).filter((each) => typeof each === 'string');
    return Object.fromEntries(names.map((name) => [name, startValue(childOf(schema, name) ?? {}, findNode)]));
  }
  if (kind !== 'object') return start;
  const home = Object.keys(schema.properties ?? {}).find((key) => goesIn(value, childOf(schema, key)));
  const object = { ...recordOf(start), ...(home !== undefined && { [home]: value }) };
  return schema.required?.some((key) => !(key in object)) ? undefined : object;
}

/** Undefined if the user must first choose something, such as a node or a file. `whole` is the schema of all forms. */
export function convert(value: unknown, form: Form, whole: JsonSchema, findNode?: FindNode): unknown {
  const { kind } = form;
  if (kind === 'random') return drawAround(value, whole);
  if (kind === 'pick') return { $choice: [value ?? startValue(whole, findNode)].filter((each) => each !== undefined) };
  if (kind === 'parameter' || kind === 'yaml') return undefined;
  const needsChoice = kind === 'node' || kind === 'file';
  // The text of a path or a keyword is no name of a node.
  const candidates =
    typeof value === 'string' && ['node', 'file', 'text'].includes(kind) ? [] : [value, ...partsOf(value)];
  const kept = candidates.find((each) => !isComputed(each) && fitsForm(each, form));
  if (kept !== undefined) return withinLimits(kept, form);
  return needsChoice ? undefined : wrapped(value, form, findNode);
}
