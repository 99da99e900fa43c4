import { z } from 'zod';
import { param } from '../../graph/params.js';
import { markParams } from '../land/marks.js';

/** Where a grid stands. */
export function siteParams() {
  return {
    land: param.input(['land'], 'The land to stand on. Without one it stands alone.').optional(),
    center: param.position('Where its middle lies.').prefault([0, 0]),
    yaw: param
      .number({ help: 'Its turn, anticlockwise from above.', unit: 'degrees', min: -360, max: 360 })
      .prefault(0),
    footing: z.enum(['level', 'foundation']).prefault('level').meta({
      description: 'On a land: level the ground, or leave it and stand on a foundation at its highest place.',
    }),
    underwater: z
      .boolean()
      .prefault(false)
      .meta({ description: 'Whether it is meant to reach into water, on its foundation.' }),
    stoneColor: param.color('Of its foundation, as "#rrggbb" in quotes.').prefault('#c8bca2'),
    ...markParams(),
  };
}

export type SiteParams = z.output<z.ZodObject<ReturnType<typeof siteParams>>>;
