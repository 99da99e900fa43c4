// What `village`, `farm` and `cemetery` take.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import { GREATEST_SIZE, LEAST_SIZE } from '../../settlement/check-settlement.js';
import type { SettlementType } from '../../settlement/recipe.js';
import { FORMS } from '../../settlement/village/village.js';
import { markParams } from '../land/marks.js';
import { roadStyleParams } from '../roads/road-works.js';

export const USUAL_SIZES = { village: 150, farm: 90, cemetery: 50 };
const MOST_CORNERS = 2000;
const MOST_BUILDINGS = 10_000;

export function settlementParams(type: SettlementType) {
  const { surface, color, stoneColor } = roadStyleParams();
  const corners = z.array(param.position('A corner.')).min(3).max(MOST_CORNERS);
  const count = param.range({ help: 'A count, or [least, greatest].', integer: true, min: 0, max: MOST_BUILDINGS });
  return {
    land: param.input(['land'], 'The land to build on.'),
    center: param.position('Its middle. Default: [0, 0], or the middle of its boundary.').optional(),
    sites: param
      .input(['points'], `In place of center: a ${type} is built at each. The world may be endless.`)
      .optional(),
    size: param
      .number({
        help: `Its full width. Default: ${USUAL_SIZES[type]}, or that of its boundary.`,
        unit: 'm',
        min: LEAST_SIZE,
        max: GREATEST_SIZE,
      })
      .optional(),
    boundary: z
      .union([corners, param.input(['shapes'], 'A closed spline, or the outline of a shape.')])
      .optional()
      .meta({ description: 'Corners as [x, z], or the name of an outline. Default: the seed draws one.' }),
    recipe: param
      .file('recipe', 'The models for its slots, as JSON or YAML. Default: the built-in kit.', ['models'])
      .optional(),
    kitSeed: z.union([z.int(), z.string()]).optional().meta({
      description: "Decides the built-in kit's models, whatever the world's seed. Default: that seed picks one of ten.",
    }),
    models: z
      .record(z.string(), param.input(['asset'], 'An asset or a node.'))
      .optional()
      .meta({
        description: "In place of the recipe's or the kit's models of these names, such as { chapel: minster }.",
      }),
    densities: z
      .record(z.string(), param.number({ help: 'From 0 to 1.', min: 0, max: 1 }))
      .prefault({})
      .meta({ description: "By slot, in place of the recipe's, such as { scatter_props: 0.2 }." }),
    counts: z
      .record(z.string(), count)
      .prefault({})
      .meta({ description: 'By building slot, how many there are: a number, or [least, greatest].' }),
    lockGround: z
      .boolean()
      .prefault(false)
      .meta({ description: 'Leave the ground as it is: buildings get foundations, and lanes lie on the ground.' }),
    surface: surface.meta({ description: 'What its lanes and paths are made of.' }),
    color: color.meta({ description: 'Of its lanes and paths, as "#rrggbb" in quotes. Default: by surface.' }),
    stoneColor: stoneColor.meta({ description: 'Of foundations, steps, bridges and cobbles, as "#rrggbb" in quotes.' }),
    ...markParams('all that is in it'),
  };
}

export function villageParams() {
  return {
    ...settlementParams('village'),
    houses: param
      .number({
        help: 'How many buildings to aim at. Default: by its area, about 25 at 150 m.',
        integer: true,
        min: 0,
        max: MOST_BUILDINGS,
      })
      .optional(),
    form: z.enum(FORMS).optional().meta({ description: 'How its first lanes lie. Default: the seed decides.' }),
  };
}

export type SettlementParams = z.output<z.ZodObject<ReturnType<typeof settlementParams>>>;
