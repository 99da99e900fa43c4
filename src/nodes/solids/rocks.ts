import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { boulderLevels, rockLevels, STONE_COLOR, type StoneOptions } from '../../kit/rocks.js';
import { Random } from '../../math/random.js';
import type { Solid } from '../../solid/solid.js';
import type { Asset } from '../../values/asset.js';
import { assetSource } from '../models/model.js';

function stone(
  type: string,
  help: string,
  usual: { size: number; moss: number },
  carve: (random: Random, options: StoneOptions) => Solid[],
) {
  return defineNode({
    type,
    revision: 2,
    family: 'Solids',
    help: `${help} The name \`${type}\` works with no node of its own.`,
    output: 'asset',
    builtIn: true,
    params: () => ({
      size: param.number({ help: 'Across, roughly.', unit: 'm', min: 0.01, max: 500 }).prefault(usual.size),
      color: param.color('Of the stone, as "#rrggbb" in quotes.').prefault(STONE_COLOR),
      moss: param.number({ help: 'How much of it is overgrown.', min: 0, max: 1 }).prefault(usual.moss),
      variants: param.number({ help: 'How many different ones to make.', integer: true, min: 1, max: 32 }).prefault(6),
    }),
    evaluate(params, context) {
      const make = (_: unknown, index: number): Asset => {
        const unscaled = carve(new Random(context.seed, `variant ${index}`), params);
        const [finest, ...levels] = unscaled.map((solid) => solid.scale(params.size));
        return finest.toAsset({ name: `${context.name}-${index + 1}`, levels });
      };
      return { ...assetSource(context, () => Array.from({ length: params.variants }, make)), scale: [0.55, 1.3] };
    },
  });
}

export const rock = /* @__PURE__ */ stone('rock', 'A knee-high, faceted stone.', { size: 1, moss: 0.35 }, rockLevels);
export const boulder = /* @__PURE__ */ stone(
  'boulder',
  'A mossy block as tall as a person, with others against it.',
  { size: 2.6, moss: 0.55 },
  boulderLevels,
);
