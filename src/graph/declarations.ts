// The entries of a document's `params`, and what each type of them accepts.

import { z } from 'zod';
import { HEX_COLOR } from '../math/color.js';
import { isRecord } from '../values/records.js';
import { lazy } from '../values/value.js';
import { param } from './params.js';

const ITEM_TYPES = [
  'number',
  'integer',
  'boolean',
  'string',
  'choice',
  'color',
  'position',
  'file',
  'node',
  'any',
] as const;
/** What a document's parameter, or each item of one that is a list, may be. */
export type ItemType = (typeof ITEM_TYPES)[number];

/** An entry of a document's `params`. */
export interface Declaration {
  /** Default: that of `default`. */
  type?: ItemType | 'list';
  /** The type of a list's items. */
  of?: ItemType;
  default?: unknown;
  /** Default: true if it has no default. One that is neither required nor given leaves out the keys that use it. */
  required?: boolean;
  min?: number;
  max?: number;
  choices?: readonly (string | number | boolean)[];
  unit?: string;
  help?: string;
}

/** A parameter of a loaded world. */
export interface Parameter extends Declaration {
  name: string;
  type: ItemType | 'list';
  required: boolean;
  /** What is in use, after any draw. */
  value?: unknown;
}

export const declarationSchema = /* @__PURE__ */ lazy(() =>
  z.strictObject({
    type: z
      .enum([...ITEM_TYPES, 'list'])
      .optional()
      .meta({ description: 'Default: that of the default.' }),
    of: z.enum(ITEM_TYPES).optional().meta({ description: "The type of a list's items." }),
    default: z.unknown().optional().meta({ description: 'Its value when none is given.' }),
    required: z.boolean().optional().meta({ description: 'Default: true if it has no default.' }),
    min: param.number({ help: 'The least that a number may be.' }).optional(),
    max: param.number({ help: 'The most that a number may be.' }).optional(),
    choices: z
      .array(z.union([z.string(), z.number(), z.boolean()]))
      .min(1)
      .optional()
      .meta({ description: 'All the values that it may have.' }),
    unit: z.string().optional().meta({ description: 'Such as m or degrees, for people to read.' }),
    help: z.string().optional().meta({ description: 'What it is for.' }),
  }),
);

function isPair(value: unknown): boolean {
  return Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === 'number');
}

/** Fills in what a declaration leaves out, given all that its default may be. A default of 6 allows 6.5. */
export function inferType(declared: Declaration, samples: readonly unknown[]): Pick<Parameter, 'type' | 'of'> {
  const all = (test: (value: unknown) => boolean): boolean => samples.length > 0 && samples.every(test);
  const limited = declared.min !== undefined || declared.max !== undefined;
  const implied = declared.choices ? 'choice' : limited ? 'number' : undefined;
  const isList = declared.of !== undefined || (all(Array.isArray) && (implied !== undefined || !all(isPair)));
  if (declared.type ? declared.type === 'list' : isList) {
    const ofPairs = all((list) => Array.isArray(list) && list.length > 0 && list.every(isPair));
    return { type: 'list', of: declared.of ?? implied ?? (ofPairs ? 'position' : 'any') };
  }
  const found = [
    all(isPair) && 'position',
    all((value) => typeof value === 'string' && HEX_COLOR.test(value)) && 'color',
    ...['number', 'boolean', 'string'].map((type) => all((value) => typeof value === type) && type),
  ].find(Boolean) as ItemType | undefined;
  return { type: declared.type ?? implied ?? found ?? 'any' };
}

/** A key of a declaration that does not go with the rest, and why. */
export function conflictIn({ type, of, min, max, choices }: Parameter): [key: string, message: string] | undefined {
  const item = type === 'list' ? of : type;
  if (of !== undefined && type !== 'list') return ['of', `it is for a list, and this is of type ${type}.`];
  if ((min ?? max) !== undefined && item !== 'number' && item !== 'integer')
    return [min === undefined ? 'max' : 'min', `it is for numbers, and this is of type ${item}.`];
  if ((min ?? -Infinity) > (max ?? Infinity)) return ['min', `it is ${min}, above max (${max}). Swap them.`];
  if (item === 'choice' && !choices) return ['choices', 'missing. List the values that it may have.'];
  if (item !== 'choice' && choices) return ['choices', `it is for the type choice, and this is of type ${item}.`];
  return undefined;
}

function itemSchema(type: ItemType, { min, max, choices = [] }: Declaration, value: unknown): z.ZodType {
  if (type === 'number' || type === 'integer') return param.number({ help: '', min, max, integer: type === 'integer' });
  if (type === 'boolean') return z.boolean();
  if (type === 'string') return z.string();
  if (type === 'color') return param.color('');
  if (type === 'file') return z.string().min(1).meta({ 'x-file': 'bytes' });
  if (type === 'node') return z.union([z.number(), z.string().min(1)]).meta({ 'x-shape': 'the name of a node' });
  if (type === 'position') return [value].flat().some(namesPoints) ? z.unknown() : param.position('');
  if (type === 'any') return z.unknown();
  const byText = new Map(choices.map((choice) => [String(choice), choice]));
  const asText = (found: unknown): unknown => (typeof found === 'object' ? found : String(found));
  return z.preprocess(asText, z.enum([...byText.keys()])).transform((text) => byText.get(text));
}

/** Whether a position is taken from a node. That is checked where it is used. */
function namesPoints(value: unknown): boolean {
  return isRecord(value) ? 'from' in value : typeof value === 'string' && /^[\p{L}_]/u.test(value);
}

/** What a parameter accepts. `value` is what will be checked. */
export function schemaOf(parameter: Parameter, value: unknown): z.ZodType {
  const { type, of = 'any' } = parameter;
  if (type !== 'list') return itemSchema(type, parameter, value);
  return of === 'position' && namesPoints(value) ? z.unknown() : z.array(itemSchema(of, parameter, value));
}

/** As a file for `--params` would hold them. */
export function paramValues(params: readonly Parameter[]): Record<string, unknown> {
  return Object.fromEntries(params.map(({ name, value }) => [name, value ?? null]));
}
