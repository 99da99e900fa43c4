// Kinds of ground as documents write them, for `terrain` and `biomes`.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import { hexColor } from '../../math/color.js';
import type { CoverRule } from '../../terrain/cover.js';
import type { Samples } from '../../values/samples.js';

const MAX_COVER_RULES = 32;

export function coverRuleParams() {
  return {
    name: z.string().min(1).meta({ description: 'Such as grass or rock.' }),
    color: param.color('As "#rrggbb", in quotes.'),
    patchColor: param.color('A second colour, mottled with the first.').optional(),
    minSlope: param.number({ help: 'Only where it is steeper.', unit: 'degrees', min: 0, max: 90 }).optional(),
    maxSlope: param.number({ help: 'Only where it is gentler.', unit: 'degrees', min: 0, max: 90 }).optional(),
    minHeight: param.number({ help: 'Only above this.', unit: 'm' }).optional(),
    maxHeight: param.number({ help: 'Only below this.', unit: 'm' }).optional(),
    amount: param.field({ help: 'How much of it there is: a mask, or a number.', min: 0, max: 1 }).optional(),
    blend: param.number({ help: 'Widens its borders by this factor. Default 1.', above: 0, max: 1000 }).optional(),
  };
}

export type WrittenRule = z.output<z.ZodObject<ReturnType<typeof coverRuleParams>>> &
  Pick<CoverRule, 'minWetness' | 'maxWetness' | 'minTemperature' | 'maxTemperature'>;

export const GRASS: WrittenRule = { name: 'grass', color: '#6c9243', patchColor: '#83a049' };

/** What shows where nothing grows: earth and rock by slope, and sand by the sea. */
export function bareGround(seaLevel: number | undefined): WrittenRule[] {
  const sand =
    seaLevel === undefined ? [] : [{ name: 'sand', color: '#d6cb9e', patchColor: '#c9bb8a', maxHeight: seaLevel + 1 }];
  return [
    { name: 'earth', color: '#7a8550', patchColor: '#858a57', minSlope: 33 },
    ...sand,
    { name: 'rock', color: '#878780', patchColor: '#9a968a', minSlope: 39 },
  ];
}

export function toRule({ color, patchColor, amount, ...limits }: WrittenRule): CoverRule<Samples> {
  return {
    ...limits,
    color: hexColor(color),
    patchColor: patchColor ? hexColor(patchColor) : undefined,
    amount: amount?.sample,
  };
}

/** What is wrong with a rule whose limits leave it no ground, for zod's `superRefine`. */
function checkRuleLimits(rule: WrittenRule, issues: z.RefinementCtx): void {
  for (const measure of ['Slope', 'Height', 'Wetness', 'Temperature'] as const) {
    const [low = -Infinity, high = Infinity] = [rule[`min${measure}`], rule[`max${measure}`]];
    if (low <= high) continue;
    issues.addIssue({
      code: 'custom',
      path: [`min${measure}`],
      message: `it must not be above max${measure}, ${high}`,
    });
  }
}

/** The first rule lies everywhere, so a condition on it would be ignored. */
function checkFirstRule([first = GRASS]: WrittenRule[], issues: z.RefinementCtx): void {
  for (const [name, value] of Object.entries(first)) {
    if (value === undefined || !/^(min|max|amount|sky|patches)/.test(name)) continue;
    const message = 'the first kind lies everywhere, so it has no limits. Put one with none before it';
    issues.addIssue({ code: 'custom', path: [0, name], message });
  }
}

/** An optional list of rules of one schema, checked. */
export function coverRulesParam<Rule extends z.ZodType<WrittenRule>>(rule: Rule, description: string) {
  return z
    .array(rule.superRefine(checkRuleLimits))
    .min(1)
    .max(MAX_COVER_RULES)
    .superRefine(checkFirstRule)
    .optional()
    .meta({ description });
}
