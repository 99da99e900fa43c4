import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { createContinents } from '../../planet/continents.js';
import { createCraters } from '../../planet/craters.js';
import { MOST_RADIUS } from '../../planet/planet.js';
import { LIMITS } from '../../values/limits.js';

const EARTH_RADIUS = 6_371_000;

export function radiusParam(help: string): z.ZodPrefault<z.ZodNumber> {
  return param.number({ help, unit: 'm', min: 1, max: MOST_RADIUS }).prefault(EARTH_RADIUS);
}

/** Refuses a length that is out of proportion to the radius. */
export function checkShare(
  context: NodeContext,
  path: readonly string[],
  value: number | undefined,
  radius: number,
  [least, most]: readonly [number, number],
): void {
  if (value === undefined || (value >= least * radius && value <= most * radius)) return;
  const [low, high] = [least, most].map((share) => Number((share * radius).toPrecision(6)));
  context.fail(
    'INVALID_VALUE',
    `found ${value}, but with a radius of ${radius} m it must be from ${low} to ${high}.`,
    path,
  );
}

export const continents = /* @__PURE__ */ defineNode({
  type: 'continents',
  revision: 1,
  family: 'Planets',
  help: 'Heights for a planet, about a sea level of 0: continents, ranges cut by branching valleys, hills and ocean floors.',
  output: 'field',
  params: () => ({
    radius: radiusParam("The planet's."),
    landShare: param.number({ help: 'About the share of the planet that is dry.', min: 0, max: 1 }).prefault(0.38),
    relief: param
      .number({
        help: 'About how high the peaks rise. Default: 5,000, or less on a small planet.',
        unit: 'm',
        above: 0,
      })
      .optional(),
    mountains: param.number({ help: 'How much of the land is mountainous.', min: 0, max: 1 }).prefault(0.5),
  }),
  evaluate(params, context) {
    checkShare(context, ['relief'], params.relief, params.radius, [1e-6, 0.3]);
    return context.field(createContinents({ ...params, seed: context.seed }));
  },
});

export const craters = /* @__PURE__ */ defineNode({
  type: 'craters',
  revision: 1,
  family: 'Planets',
  help: "Impact craters around a centre, as heights: add them to a planet's, or subtract them from an asteroid's signed distance.",
  output: 'field',
  params: () => {
    const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
    return {
      radius: radiusParam('Of the planet or asteroid.'),
      center: z
        .tuple([coordinate, coordinate, coordinate])
        .prefault([0, 0, 0])
        .meta({ description: 'Its [x, y, z].', 'x-unit': 'm' }),
      size: param.number({ help: 'Across the widest. Default: 0.6 of the radius.', unit: 'm', above: 0 }).optional(),
      octaves: param
        .number({ help: 'How many sizes there are, each half the last.', integer: true, min: 1, max: 24 })
        .prefault(5),
      density: param
        .number({ help: 'At 1, each size covers about a fifth of the ground.', min: 0, max: 1 })
        .prefault(0.5),
      depthRatio: param
        .number({ help: 'Of a fresh bowl, over its width. Those kilometres wide are shallower.', min: 0, max: 0.5 })
        .prefault(0.16),
    };
  },
  evaluate(params, context) {
    checkShare(context, ['size'], params.size, params.radius, [1e-6, 1]);
    const heights = createCraters({ ...params, seed: context.seed });
    return context.field(heights, { interval: heights.interval });
  },
});
