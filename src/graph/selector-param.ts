import { z } from 'zod';
import type { Selector } from '../values/selector.js';

function names(
  description: string,
  of?: 'node' | 'asset',
): z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>> {
  const name = of ? z.string().min(1).meta({ 'x-names': of }) : z.string().min(1);
  return z
    .union([name, z.array(name).min(1)])
    .optional()
    .meta({ description });
}

function conditions() {
  const value = z.union([z.number(), z.string(), z.boolean()]);
  const range = z
    .strictObject({
      min: z.number().optional().meta({ description: 'The least that will do.' }),
      max: z.number().optional().meta({ description: 'The greatest.' }),
    })
    .refine(({ min = -Infinity, max = Infinity }) => min <= max, 'min must not be above max');
  return {
    role: names('A role, or a list of which any will do.'),
    tag: names('A tag, or a list of which any will do.'),
    allTags: z.array(z.string().min(1)).optional().meta({ description: 'Tags that it must all have.' }),
    node: names('The node that placed it, or a list.', 'node'),
    parent: names('The id of the thing that it belongs to, or a list.'),
    asset: names('The name of its model, or a list.', 'asset'),
    attributes: z
      .record(attributeName(), z.union([...value.options, z.array(value).min(1), range]))
      .optional()
      .meta({ description: 'By name: a value, a list of which any will do, or { min, max }.' }),
  };
}

export function attributeName(): z.ZodString {
  return z.string().regex(/^[A-Za-z]\w*$/, 'a name is letters, digits and underscores, and starts with a letter');
}

/** A selector's keys, to spread among those of a node or of another object. */
export function selectorParams() {
  return {
    ...conditions(),
    not: z.strictObject(conditions()).optional().meta({ description: 'Leaves out those that meet these conditions.' }),
  };
}

export function selectorParam(help: string): z.ZodType<Selector, Selector> {
  return z.strictObject(selectorParams()).meta({ description: help });
}
