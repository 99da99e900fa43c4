import { z } from 'zod';
import { defineNode, type NodeContext, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { pow } from '../../math/exponential.js';
import { clamp, lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import { ANY_VALUE, type Interval, intervalOf, spanOf } from '../../values/intervals.js';

/**
 * A field that is `combine` of the inputs' values at each position. `bound` gives its interval from theirs; the default
 * suits a function that only rises or only falls in each argument.
 */
export function pointwise(
  context: NodeContext,
  inputs: readonly [Field, Field?, Field?],
  combine: (a: number, b: number, c: number) => number,
  bound = (first: Vec2, second?: Vec2, third?: Vec2): Vec2 => spanOf(combine, first, second, third),
): Field {
  const interval: Interval = (region, lattice) => {
    const [first, second, third] = inputs.map((input) => input && intervalOf(input, region, lattice));
    return bound(first as Vec2, second, third);
  };
  return context.field(
    (samples) => {
      const values = inputs[0].sample(samples);
      const second = inputs[1]?.sample(samples) ?? values;
      const third = inputs[2]?.sample(samples) ?? values;
      for (let index = 0; index < values.length; index++)
        values[index] = combine(values[index], second[index], third[index]);
      return values;
    },
    { interval },
  );
}

type FoldShape = { inputs: z.ZodArray<ReturnType<typeof param.field>> };

const sum = (a: number, b: number): number => a + b;
const product = (a: number, b: number): number => a * b;

/** The commonest two have loops of their own: a call that may go to any of six functions is never inlined. */
function fold(values: Float64Array, next: Float64Array, combine: (a: number, b: number) => number): void {
  if (combine === sum) for (let index = 0; index < values.length; index++) values[index] += next[index];
  else if (combine === product) for (let index = 0; index < values.length; index++) values[index] *= next[index];
  else for (let index = 0; index < values.length; index++) values[index] = combine(values[index], next[index]);
}

function folding(
  type: string,
  help: string,
  combine: (a: number, b: number) => number,
  bound = (sofar: Vec2, next: Vec2): Vec2 => spanOf((a, b) => combine(a, b), sofar, next),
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
      context.field(
        (samples) => {
          const values = first.sample(samples);
          for (const input of rest) {
            const next = input.sample(samples);
            fold(values, next, combine);
          }
          return values;
        },
        {
          interval: (region, lattice) =>
            rest.reduce(
              (sofar, input) => bound(sofar, intervalOf(input, region, lattice)),
              intervalOf(first, region, lattice),
            ),
        },
      ),
  });
}

export const add = /* @__PURE__ */ folding('add', 'The sum of fields and numbers.', sum);
export const subtract = /* @__PURE__ */ folding('subtract', 'The first input less the others.', (a, b) => a - b);
export const multiply = /* @__PURE__ */ folding('multiply', 'The product of fields and numbers.', product);
export const divide = /* @__PURE__ */ folding(
  'divide',
  'The first input over the others. Dividing by 0 gives 0.',
  (a, b) => (b === 0 ? 0 : a / b),
  (sofar, next) => (next[0] > 0 || next[1] < 0 ? spanOf((a, b) => a / b, sofar, next) : ANY_VALUE),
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
  evaluate: ({ input }, context) =>
    pointwise(context, [input], Math.abs, ([low, high]) => [Math.max(low, -high, 0), Math.max(-low, high)]),
});

function signedPower(value: number, by: number): number {
  return value === 0 ? 0 : Math.sign(value) * pow(Math.abs(value), by);
}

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
    pointwise(context, [input, exponent], signedPower, (values, by = ANY_VALUE) =>
      by[0] > 0 && Number.isFinite(values[1] - values[0] + by[1]) ? spanOf(signedPower, values, by) : ANY_VALUE,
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
    pointwise(context, [from, to, amount], (a, b, t) => lerp(a, b, clamp(t, 0, 1))),
});
