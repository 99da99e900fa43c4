import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { treeFrom } from '../../plants/tree/grow-tree.js';
import {
  listOf,
  TREE_CHOICES,
  TREE_RANGES,
  type TreeOptions,
  type TreeTraits,
  traitsOf,
} from '../../plants/tree/options.js';
import { TREE_PRESETS, type TreePreset } from '../../plants/tree/presets.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { plantSource, variantsParam } from './species.js';

type Ranged = keyof typeof TREE_RANGES;
type Listed = { [Name in Ranged]: (typeof TREE_RANGES)[Name] extends { list: number } ? Name : never }[Ranged];

function number(name: Ranged, help: string, unit?: string): z.ZodOptional<z.ZodNumber> {
  return param.number({ ...TREE_RANGES[name], help, unit }).optional();
}

function numbers(name: Listed, help: string, unit?: string) {
  const one = param.number({ ...TREE_RANGES[name], help, unit });
  return z
    .union([one, z.array(one).min(1).max(TREE_RANGES[name].list)])
    .meta(one.meta() ?? {})
    .optional();
}

function choice<const Choices extends readonly string[]>(choices: Choices, description: string) {
  return z.enum(choices).meta({ description }).optional();
}

function treeParams() {
  const color = param.color('As "#rrggbb".');
  const perLevel = 'A list gives each level its own.';
  return {
    preset: z
      .enum(Object.keys(TREE_PRESETS) as TreePreset[])
      .meta({ description: 'The species that gives every parameter left out. Its trunk and crown scale with height.' })
      .prefault('oak'),
    variants: variantsParam(5),
    height: number('height', 'To the top of the crown.', 'm'),
    trunkRadius: number('trunkRadius', 'Above the flare of the foot.', 'm'),
    leader: number('leader', 'The share of the height that the trunk reaches.'),
    lean: number('lean', 'Of the trunk at its foot, at most. It straightens as it rises.', 'degrees'),
    roots: number('roots', 'How many show at the foot.'),
    crownShape: choice(TREE_CHOICES.crownShape, 'The outline that the limbs fill. In a fan all start at the top.'),
    crownWidth: number('crownWidth', 'Across the crown, roughly.', 'm'),
    crownBase: number('crownBase', 'The share of the height below the first limb.'),
    levels: number('levels', 'Of branching: 0 is a bare trunk, 1 adds limbs, 2 branches, 3 twigs.'),
    branches: numbers('branches', `How many grow from each parent. ${perLevel}`),
    angle: numbers('angle', `Between a branch and its parent; higher limbs rise more steeply. ${perLevel}`, 'degrees'),
    phyllotaxis: number('phyllotaxis', 'The turn about the parent from one branch, or whorl, to the next.', 'degrees'),
    whorl: number('whorl', 'How many limbs leave the trunk at one height.'),
    lengthRatio: number('lengthRatio', "A branch's length as a share of its parent's."),
    droop: numbers('droop', `Below 0 branches curve up to the light, and above 0 they hang. ${perLevel}`),
    gnarl: number('gnarl', 'How crooked the wood is.'),
    foliage: choice(TREE_CHOICES.foliage, 'What grows on the branches.'),
    clumpSize: number('clumpSize', "For clumps, leaves and strands: the width of a clump as a share of the crown's."),
    leafSize: number('leafSize', 'At 1, the leaves that the triangles allow fill the crown.'),
    bark: choice(TREE_CHOICES.bark, 'The pattern on the trunk.'),
    barkColor: color.optional(),
    leafColor: z
      .union([color, z.array(color).min(1)])
      .meta({ description: 'In full light, as "#rrggbb". Of a list, each variant takes one.' })
      .optional(),
    triangles: numbers('triangles', 'The most in each level of detail, finest first.'),
  };
}

/** The schema has checked each parameter; this finds, and points at, those that do not go together. */
function traitsIn(context: NodeContext, options: TreeOptions): TreeTraits {
  try {
    return traitsOf(options);
  } catch (thrown) {
    if (!(thrown instanceof WorldloomError)) throw thrown;
    return context.fail(thrown.code, thrown.message, [String(thrown.details.path)]);
  }
}

export const tree = /* @__PURE__ */ defineNode({
  type: 'tree',
  revision: 1,
  family: 'Plants',
  help: 'Trees of a species of your own, with levels of detail and wind weights. Start from a preset and change what differs.',
  output: 'asset',
  params: treeParams,
  evaluate(params, context) {
    const { variants, ...options } = params;
    const traits = traitsIn(context, options);
    const triangles = variants * listOf(traits.triangles).reduce((sum, count) => sum + count, 0);
    checkLimit('modelTriangles', triangles, 'triangles in these trees', 'Lower variants or triangles.');
    return plantSource(context, { variants }, (random) => treeFrom(traits, random));
  },
});
