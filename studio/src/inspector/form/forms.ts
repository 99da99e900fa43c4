// The forms in which one value may be written: a number, a node, a list, a parameter and so on.

import { branchesOf, childOf, type JsonSchema, schemaOf } from 'worldloom/editing';
import { isRecord } from '../../document/data.js';
import { isList, isNumeric, POINTS, waysOf } from '../../nodes/branches.js';
import { isDraw, parameterIn } from '../../nodes/written.js';

export type FormKind =
  | 'number'
  | 'toggle'
  | 'choice'
  | 'color'
  | 'text'
  | 'node'
  | 'file'
  | 'numbers'
  | 'list'
  | 'object'
  | 'record'
  | 'parameter'
  | 'random'
  | 'pick'
  | 'yaml';

export interface Form {
  readonly kind: FormKind;
  readonly label: string;
  readonly schema: JsonSchema;
}

export const PARAMETER: Form = { kind: 'parameter', label: 'A parameter of the world', schema: {} };
export const RANDOM: Form = { kind: 'random', label: 'Drawn from a range by the seed', schema: {} };
export const PICK: Form = { kind: 'pick', label: 'Picked from a list by the seed', schema: {} };
export const YAML: Form = { kind: 'yaml', label: 'Typed as YAML', schema: {} };

const NODE_LABELS: Record<string, string> = {
  field: 'A field',
  points: 'The points of a node',
  asset: 'A model',
  shapes: 'A shape',
};
/** For a value that may be anything. */
const ANYTHING: JsonSchema = { anyOf: [{ type: 'number' }, { type: 'string' }, { type: 'boolean' }] };

function numbersLabel(schema: JsonSchema): string {
  const { length = 0 } = schema.prefixItems ?? {};
  return schema['x-position'] ? 'A position' : `${['One', 'Two', 'Three', 'Four'][length - 1] ?? length} numbers`;
}

function kindAndLabel(way: JsonSchema): [FormKind, string] | undefined {
  if (way['x-input']) return ['node', (way['x-input'].length < 3 && NODE_LABELS[way['x-input'][0]]) || 'A node'];
  if (way['x-file']) return ['file', 'A file'];
  if (way.enum || way.const !== undefined) return ['choice', 'A choice'];
  if (isNumeric(way)) return ['number', 'A number'];
  if (way.type === 'boolean') return ['toggle', 'On or off'];
  if (way.type === 'string') return way.pattern?.startsWith('^#') ? ['color', 'A colour'] : ['text', 'Text'];
  if (way.prefixItems?.every(isNumeric)) return ['numbers', numbersLabel(way)];
  if (way.type === 'array') return ['list', 'A list'];
  if (way === schemaOf('points')) return ['object', 'A chosen point of a node'];
  if (way.properties) return ['object', 'In detail'];
  return way.type === 'object' ? ['record', 'Named values'] : undefined;
}

/** The forms that a schema itself allows. */
export function formsOf(schema: JsonSchema): Form[] {
  const forms = waysOf(schema).flatMap((way) => {
    const [kind, label] = kindAndLabel(way) ?? [];
    return kind && label ? [{ kind, label, schema: way }] : [];
  });
  if (forms.length === 0) return formsOf(ANYTHING);
  const isRepeated = (form: Form, at: number): boolean => forms.findIndex(({ label }) => label === form.label) < at;
  return forms.map((form, at) => (isRepeated(form, at) ? { ...form, label: `${form.label} (${at + 1})` } : form));
}

export function choicesOf(schema: JsonSchema): unknown[] {
  return schema.enum ?? [schema.const];
}

export function fitsForm(value: unknown, { kind, schema }: Form): boolean {
  if (kind === 'number') return typeof value === 'number';
  if (kind === 'toggle') return typeof value === 'boolean';
  if (kind === 'choice') return choicesOf(schema).includes(value);
  if (kind === 'numbers' || kind === 'list') {
    if (!Array.isArray(value) || value.length !== (schema.prefixItems ?? value).length) return false;
    const item = childOf(schema, 0) ?? {};
    if (kind === 'numbers') return value.every((each) => typeof each === 'number' || isComputed(each));
    return value.length === 0 || isComputed(value[0]) || formsOf(item).some((form) => fitsForm(value[0], form));
  }
  if (kind === 'record') return isRecord(value);
  if (kind === 'object')
    return isRecord(value) && Object.keys(value).every((key) => childOf(schema, key) !== undefined);
  return typeof value === 'string';
}

/** The loader forgives these. */
export function isQuotedNumber(value: unknown): boolean {
  return typeof value === 'string' && /^[-+]?\d+(\.\d+)?$/.test(value);
}

export function isComputed(value: unknown): boolean {
  return parameterIn(value) !== undefined || isDraw(value);
}

/** The form that a value is in. One that is wrong gets the form that it is nearest to, so that it can be put right. */
export function formFor(value: unknown, forms: readonly Form[]): Form {
  if (value === undefined) return forms[0];
  if (parameterIn(value) !== undefined) return PARAMETER;
  if (isDraw(value)) {
    const [[key, items], ...more] = Object.entries(value);
    if (more.length > 0 || !Array.isArray(items)) return YAML;
    return key === '$choice' ? PICK : ['$random', '$integer'].includes(key) && items.length === 2 ? RANDOM : YAML;
  }
  const ofKind = (...kinds: FormKind[]): Form | undefined => forms.find(({ kind }) => kinds.includes(kind));
  const fitting = forms.filter((form) => fitsForm(value, form));
  const number = isQuotedNumber(value) && !ofKind('text', 'choice') && ofKind('number');
  if (number) return number;
  // Any text fits a node or a file, so a narrower form goes first.
  const exact = fitting.find(({ kind }) => kind === 'choice') ?? fileOrFirst(value, fitting);
  if (exact) return exact;
  const list = forms.find(({ schema }) => isList(schema));
  if (Array.isArray(value)) return list ?? YAML;
  return (
    (isRecord(value) ? ofKind('object') : typeof value === 'string' ? ofKind('choice') : undefined) ?? list ?? YAML
  );
}

function fileOrFirst(value: unknown, forms: readonly Form[]): Form | undefined {
  const isPath = typeof value === 'string' && /^[^\n]*\.\w+$/.test(value);
  return forms.find(({ kind }) => (kind === 'file') === isPath) ?? forms[0];
}

/** Whether a schema takes a number in any of its forms. */
export function numberIn(schema: JsonSchema): JsonSchema | undefined {
  return branchesOf(schema).find(isNumeric);
}

/** Whether it is one of the forms that take a position from another node. */
export function takesPoints({ schema }: Form): boolean {
  return schema === POINTS || schema === schemaOf('points');
}
