// Schemas for the kinds of parameter that nodes share. Their metadata reaches the JSON Schema, and through it the
// error messages, the node reference and editors.

import { z } from 'zod';
import { HEX_COLOR } from '../math/color.js';
import type { Vec2 } from '../values/box.js';
import type { Field } from '../values/field.js';
import { LIMITS } from '../values/limits.js';
import type { ValueKind, Values } from '../values/value.js';
import type { Output } from './handles.js';
import type { FileFormats, InputReference, LoadedFile, Reference } from './references.js';
import { selectorParam } from './selector-param.js';

/** What is said of a numeric parameter, and what it allows. */
export interface NumberOptions {
  help: string;
  /** Such as `m` or `degrees`. */
  unit?: string;
  min?: number;
  /** A bound that the value must exceed. */
  above?: number;
  max?: number;
  integer?: boolean;
}

type Name<Kind extends ValueKind> = string | (Kind extends ValueKind ? Output<Kind> : never);

function bounded({ min, above, max, integer }: Omit<NumberOptions, 'help'>): z.ZodNumber {
  let schema: z.ZodNumber = integer ? z.int() : z.number();
  if (min !== undefined) schema = schema.min(min);
  if (above !== undefined) schema = schema.gt(above);
  return max === undefined ? schema : schema.max(max);
}

function describe<Schema extends z.ZodType>(schema: Schema, options: { help: string; unit?: string }): Schema {
  return schema.meta({ description: options.help, ...(options.unit && { 'x-unit': options.unit }) });
}

function nodeName(accepts: readonly ValueKind[]): z.ZodString {
  return z.string().min(1).meta({ 'x-input': accepts });
}

function toInput(name: string, accepts: readonly ValueKind[]): InputReference {
  const dot = name.indexOf('.');
  return dot < 0
    ? { $: 'input', node: name, accepts }
    : { $: 'input', node: name.slice(0, dot), port: name.slice(dot + 1), accepts };
}

/** Parsing gives a reference, and the evaluator hands the node what that refers to: the types say the latter. */
function resolved<Resolved, Written>(schema: z.ZodType<Reference | Vec2>): z.ZodType<Resolved, Written> {
  return schema as unknown as z.ZodType<Resolved, Written>;
}

function toField(value: number | string): Reference {
  return typeof value === 'number' ? { $: 'constant', value } : toInput(value, ['field']);
}

function pairOf(item: z.ZodNumber): z.ZodType<Vec2, Vec2> {
  return z.tuple([item, item]);
}

function ascending(item: z.ZodNumber): z.ZodType<Vec2, Vec2> {
  return pairOf(item).refine(([low, high]) => low <= high, 'the lower number must come first');
}

export function coordinate(): z.ZodNumber {
  return bounded({ min: -LIMITS.coordinate, max: LIMITS.coordinate });
}

/**
 * Builders for a node's parameters. Each gives a zod schema: add `.prefault(value)` for a default or `.optional()`.
 * Any other zod schema works too.
 */
export const param = {
  number: (options: NumberOptions): z.ZodNumber => describe(bounded(options), options),

  /** Two numbers, such as a width and a depth. */
  pair: (options: NumberOptions): z.ZodType<Vec2, Vec2> => describe(pairOf(bounded(options)), options),

  /** `[x, z]`, or one number for both. */
  perAxis: (options: NumberOptions): z.ZodType<Vec2, number | Vec2> =>
    describe(z.union([bounded(options), pairOf(bounded(options))]), options).transform(
      (value): Vec2 => (typeof value === 'number' ? [value, value] : value),
    ),

  /** `[low, high]`, or one number for both. */
  range: (options: NumberOptions): z.ZodType<Vec2, number | Vec2> =>
    describe(z.union([bounded(options), ascending(bounded(options))]), options).transform(
      (value): Vec2 => (typeof value === 'number' ? [value, value] : value),
    ),

  /** `[x, z]` in the world. A document may take it, or a list of them, from another node's points. */
  position: (help: string): z.ZodType<Vec2, Vec2> =>
    pairOf(coordinate()).meta({ description: help, 'x-unit': 'm', 'x-position': true }),

  /** `[x, z]` from some other place than the world's origin. */
  offset: (help: string): z.ZodType<Vec2, Vec2> => describe(pairOf(coordinate()), { help, unit: 'm' }),

  /** An sRGB colour as `#rrggbb`. */
  color: (help: string): z.ZodString => describe(z.string().regex(HEX_COLOR, 'a colour is "#rrggbb"'), { help }),

  /** A number, or the name of a node that gives a field. The node receives a field either way. */
  field: (options: NumberOptions): z.ZodType<Field, number | Name<'field'>> =>
    resolved(describe(z.union([bounded(options), nodeName(['field'])]), options).transform(toField)),

  /** As `field`, or `[low, high]` for a random draw. */
  fieldOrRange: (options: NumberOptions): z.ZodType<Field | Vec2, number | Vec2 | Name<'field'>> =>
    resolved(
      describe(z.union([bounded(options), ascending(bounded(options)), nodeName(['field'])]), options).transform(
        (value) => (typeof value === 'object' ? value : toField(value)),
      ),
    ),

  /** The name of a node, or `node.port`, that gives one of these kinds. */
  input: <Kind extends ValueKind>(accepts: readonly Kind[], help: string): z.ZodType<Values[Kind], Name<Kind>> =>
    resolved(
      z
        .string()
        .min(1)
        .meta({ description: help, 'x-input': accepts })
        .transform((name) => toInput(name, accepts)),
    ),

  /** Which things are meant: `{ role, tag, allTags, node, parent, asset, attributes, not }`. */
  selector: selectorParam,

  /** A path, relative to the document. `settings` names the parameters beside it that its reader needs. */
  file: <Format extends keyof FileFormats>(
    format: Format,
    help: string,
    settings: readonly string[] = [],
  ): z.ZodType<LoadedFile<FileFormats[Format]>, string> =>
    resolved(
      z
        .string()
        .min(1)
        .meta({ description: help, 'x-file': format })
        .transform((path): Reference => ({ $: 'file', path, format, settings })),
    ),
};
