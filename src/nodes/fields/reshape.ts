import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { createCurve } from '../../math/curve.js';
import { clamp as clampNumber, lerp, smoothstep } from '../../math/scalar.js';
import { rangeOf } from '../../values/samples.js';
import { pointwise } from './arithmetic.js';

export const remap = /* @__PURE__ */ defineNode({
  type: 'remap',
  revision: 1,
  family: 'Fields',
  help: 'Stretches one range of values onto another. Use it to make a mask from heights, slopes or distances.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    from: param
      .pair({ help: 'Two values of the input.' })
      .refine(([a, b]) => a !== b, 'the two must differ')
      .prefault([-1, 1]),
    to: param.pair({ help: 'What those two become.' }).prefault([0, 1]),
    clamp: z.boolean().prefault(true).meta({ description: 'Whether the result stays within `to`.' }),
    smooth: z.boolean().prefault(false).meta({ description: 'Eases in and out of both ends, and clamps.' }),
  }),
  evaluate: ({ input, from, to, clamp: clamped, smooth }, context) =>
    pointwise(context, [input], (value) => {
      const t = (value - from[0]) / (from[1] - from[0]);
      return lerp(to[0], to[1], smooth ? smoothstep(0, 1, t) : clamped ? clampNumber(t, 0, 1) : t);
    }),
});

export const curve = /* @__PURE__ */ defineNode({
  type: 'curve',
  revision: 1,
  family: 'Fields',
  help: 'Passes a field through a curve, which is level beyond its first and last point and never overshoots.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    points: z
      .array(param.pair({ help: '[input, output].' }))
      .min(2)
      .refine(
        (knots) => knots.every((knot, index) => index === 0 || knot[0] > knots[index - 1][0]),
        'the inputs must rise from each point to the next',
      )
      .meta({ description: 'Pairs of [input, output], by rising input.' }),
    smooth: z.boolean().prefault(true).meta({ description: 'false joins the points with straight lines.' }),
  }),
  evaluate: ({ input, points, smooth }, context) =>
    pointwise(context, [input], createCurve(points, smooth), () => rangeOf(points.map(([, output]) => output))),
});

export const clamp = /* @__PURE__ */ defineNode({
  type: 'clamp',
  revision: 1,
  family: 'Fields',
  help: 'Keeps a field between two limits. Give either or both.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    min: param.field({ help: 'The least value.' }).optional(),
    max: param.field({ help: 'The greatest value.' }).optional(),
  }),
  evaluate({ input, min, max }, context) {
    if (!min && !max) context.fail('MISSING_VALUE', 'give min, max or both.');
    if ((min?.constant ?? -Infinity) > (max?.constant ?? Infinity)) {
      context.fail('INVALID_VALUE', `found ${min?.constant}, which is above max, ${max?.constant}.`, ['min']);
    }
    return pointwise(context, [input, min, max], (value, low, high) =>
      clampNumber(value, min ? low : -Infinity, max ? high : Infinity),
    );
  },
});

export const terrace = /* @__PURE__ */ defineNode({
  type: 'terrace',
  revision: 1,
  family: 'Fields',
  help: 'Cuts a field into level steps.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    step: param.number({ help: 'The height of one step.', unit: 'm', min: 1e-6 }).prefault(8),
    riser: param.field({ help: 'The share of each step that slopes: 0 gives cliffs.', min: 0, max: 1 }).prefault(0.35),
    offset: param.field({ help: 'Shifts the levels; a gentle noise makes them uneven.', unit: 'm' }).prefault(0),
  }),
  evaluate: ({ input, step, riser, offset }, context) =>
    pointwise(
      context,
      [input, riser, offset],
      (value, share, shift) => {
        const steps = (value - shift) / step;
        const below = Math.floor(steps);
        const half = clampNumber(share, 0, 1) / 2;
        return (below + smoothstep(0.5 - half, 0.5 + half, steps - below)) * step + shift;
      },
      ([low, high]) => [low - step, high + step],
    ),
});
