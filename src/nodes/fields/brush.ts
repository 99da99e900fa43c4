import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { brushField } from '../../terrain/brush/brush-field.js';
import { STROKE_RADII } from '../../terrain/brush/check-strokes.js';
import { LIMITS } from '../../values/limits.js';

const AMOUNTS = { min: -1e8, max: 1e8 };

function strokeParam() {
  return z
    .strictObject({
      add: param
        .number({ help: 'What it adds under its middle. A negative number takes away.', ...AMOUNTS })
        .optional(),
      set: param.number({ help: 'In place of add: the value that it draws the field to.', ...AMOUNTS }).optional(),
      smooth: z
        .boolean()
        .optional()
        .meta({ description: 'In place of add: true evens out bumps narrower than about its radius.' }),
      erase: z.boolean().optional().meta({ description: 'In place of add: true draws the field back to its input.' }),
      radius: param
        .number({ help: 'From its line to where it has no effect.', unit: 'm', ...STROKE_RADII })
        .prefault(10),
      strength: param.number({ help: 'How much of the effect it has.', min: 0, max: 1 }).prefault(1),
      hardness: param
        .number({ help: 'The share of the radius that gets the full effect.', min: 0, max: 1 })
        .prefault(0),
      through: z
        .array(param.position('A point of its line.'))
        .min(1)
        .meta({ description: 'Its points as [x, z], joined by straight lines. One point is a dab.' }),
    })
    .refine(
      ({ add, set, smooth, erase }) =>
        [add !== undefined, set !== undefined, smooth, erase].filter(Boolean).length === 1,
      'it must have one of add, set, smooth: true and erase: true',
    );
}

export const brush = /* @__PURE__ */ defineNode({
  type: 'brush',
  revision: 1,
  family: 'Fields',
  help: 'Strokes painted over a field: they raise, lower, level or smooth heights, or thicken and thin a density. Put it after `erode`, and a stroke erodes nothing again.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'What is painted over.' }).prefault(0),
    strokes: z
      .array(strokeParam())
      .max(LIMITS.strokes)
      .prefault([])
      .meta({ description: 'Each is painted over those before it.' }),
  }),
  evaluate({ input, strokes }, context) {
    if (strokes.length === 0) return input;
    const painted = brushField({ input, strokes, cached: context.cached });
    return { ...context.field(painted.sample, { interval: painted.interval }), key: painted.key };
  },
});
