// Kinds of surface as documents write them, and those that a volume has unless told otherwise.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import type { SurfaceRule } from '../../isosurface/paint.js';
import { hexColor } from '../../math/color.js';
import { coverRuleParams, coverRulesParam, GRASS } from '../land/cover-rules.js';
import { lengthParam } from '../solids/solid-source.js';
import { surfaceLimitParams } from './params.js';

function ruleSchema() {
  return z.strictObject({
    ...coverRuleParams(),
    ...surfaceLimitParams(),
    patches: param.number({ help: 'Only in patches, on about this share of it.', min: 0, max: 1 }).optional(),
    strata: z
      .array(param.color('Of a bed.'))
      .min(1)
      .max(16)
      .optional()
      .meta({ description: 'Further colours, which lie in beds with its own.' }),
    thickness: lengthParam('Of a bed. Default: 3 cells.').optional(),
  });
}

type WrittenRule = z.output<ReturnType<typeof ruleSchema>>;

export function coverParam() {
  return coverRulesParam(
    ruleSchema(),
    'Kinds of surface, each painted over those before it. The first lies everywhere. Default: bedded rock, with grass in the open and earth and moss on cave floors; or with a center, rock and dust.',
  );
}

const EARTHLY: WrittenRule[] = [
  { name: 'rock', color: '#9b968a', patchColor: '#a8a08e', strata: ['#85837d', '#b3ab99', '#9c8c76'] },
  { name: 'earth', color: '#8d7b5c', patchColor: '#a08d6a', maxSlope: 34, sky: 'covered' },
  { name: 'moss', color: '#5f7a42', patchColor: '#72884a', maxSlope: 48, patches: 0.33 },
  { ...GRASS, maxSlope: 40, sky: 'open' },
];

const AIRLESS: WrittenRule[] = [
  { name: 'rock', color: '#5f5e68', patchColor: '#786c68' },
  { name: 'dust', color: '#85858a', patchColor: '#9d958c', maxSlope: 38, blend: 2 },
];

export function surfaceRules(written: readonly WrittenRule[] | undefined, centred: boolean): SurfaceRule[] {
  return (written ?? (centred ? AIRLESS : EARTHLY)).map(({ color, patchColor, strata, ...rest }) => ({
    ...rest,
    color: hexColor(color),
    patchColor: patchColor ? hexColor(patchColor) : undefined,
    strata: strata?.map(hexColor),
  }));
}
