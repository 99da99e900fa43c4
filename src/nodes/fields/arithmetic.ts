import { z } from 'zod';
import { defineNode, type NodeContext, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { pow } from '../../math/exponential.js';
import { lerp } from '../../math/scalar.js';
import type { Field } from '../../values/field.js';

/** A field that is `combine` of the inputs' values at each position. */
export function pointwise(
  context: NodeContext,
  inputs: readonly [Field, Field?, Field?],
  combine: (a: number, b: number, c: number) => number,
): Field {
  return context.field((samples) => {
    const values = inputs[0].sample(samples);
    const second = inputs[1]?.sample(samples) ?? values;
    const third = inputs[2]?.sample(samples) ?? values;
    for (let index = 0; index < values.length; index++)
      values[index] = combine(values[index], second[index], third[index]);
    return values;
  });
}

type FoldShape = { inputs: z.ZodArray<ReturnType<typeof param.field>> };

function folding(
  type: string,
  help: string,
  combine: (a: number, b: number) => number,
): NodeType<FoldShape, 'field', Record<never, never>> {
  return defineNode({
    type,
    revision: 1,
    family: 'Fields',
    help,
    output: 'field',
    params: () => ({
      inputs: z
        .array(param.field({ help: 'A field or a number.' }))
        .min(2)
        .meta({ description: 'In order.' }),
    }),
    evaluate: ({ inputs: [first, ...rest] }, context) =>
      context.field((samples) => {
        const values = first.sample(samples);
        for (const input of rest) {
          const next = input.sample(samples);
          for (let index = 0; index < values.length; index++) values[index] = combine(values[index], next[index]);
        }
        return values;
      }),
  });
}

export const add = /* @__PURE__ */ folding('add', 'The sum of fields and numbers.', (a, b) => a + b);
export const subtract = /* @__PURE__ */ folding('subtract', 'The first input less the others.', (a, b) => a - b);
export const multiply = /* @__PURE__ */ folding('multiply', 'The product of fields and numbers.', (a, b) => a * b);
export const divide = /* @__PURE__ */ folding(
  'divide',
  'The first input over the others. Dividing by 0 gives 0.',
  (a, b) => (b === 0 ? 0 : a / b),
);
export const min = /* @__PURE__ */ folding('min', 'The least of fields and numbers.', Math.min);
export const max = /* @__PURE__ */ folding('max', 'The greatest of fields and numbers.', Math.max);

export const abs = /* @__PURE__ */ defineNode({
  type: 'abs',
  revision: 1,
  family: 'Fields',
  help: 'A field without its sign.',
  output: 'field',
  params: () => ({ input: param.field({ help: 'The field.' }) }),
  evaluate: ({ input }, context) => pointwise(context, [input], Math.abs),
});

export const power = /* @__PURE__ */ defineNode({
  type: 'power',
  revision: 1,
  family: 'Fields',
  help: 'A field to a power. It keeps its sign, so that valleys stay valleys.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    exponent: param.field({ help: 'Above 1 flattens low ground; below 1 flattens high ground.', above: 0 }).prefault(2),
  }),
  evaluate: ({ input, exponent }, context) =>
    pointwise(context, [input, exponent], (value, by) =>
      value === 0 ? 0 : Math.sign(value) * pow(Math.abs(value), by),
    ),
});

export const blend = /* @__PURE__ */ defineNode({
  type: 'blend',
  revision: 1,
  family: 'Fields',
  help: 'A mix of two fields.',
  output: 'field',
  params: () => ({
    from: param.field({ help: 'The result where amount is 0 or less.' }),
    to: param.field({ help: 'The result where amount is 1 or more.' }),
    amount: param.field({ help: 'A mask, or a number.', min: 0, max: 1 }).prefault(0.5),
  }),
  evaluate: ({ from, to, amount }, context) =>
    pointwise(context, [from, to, amount], (a, b, t) => lerp(a, b, Math.min(Math.max(t, 0), 1))),
});
