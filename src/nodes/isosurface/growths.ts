import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { crystalCluster, dripstoneGroup, type GrowthOptions, mushroomClump } from '../../kit/cave.js';
import { Random } from '../../math/random.js';
import { makeAsset } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Mesh } from '../../values/mesh.js';
import { assetSource } from '../models/model.js';
import { FAMILY } from './params.js';

function growth(
  type: string,
  help: string,
  usual: GrowthOptions & { height: number },
  grow: (random: Random, options: GrowthOptions) => Mesh[],
) {
  return defineNode({
    type,
    revision: 1,
    family: FAMILY,
    help: `${help} The name \`${type}\` works with no node of its own.`,
    output: 'asset',
    builtIn: true,
    params: () => ({
      height: param.number({ help: 'Of the tallest.', unit: 'm', min: 0.01, max: 500 }).prefault(usual.height),
      color: param.color('As "#rrggbb", in quotes.').prefault(usual.color),
      glow: param
        .number({ help: 'How brightly it shines. In the look, it lights the volume around it.', min: 0, max: 1 })
        .prefault(usual.glow),
      variants: param.number({ help: 'How many different ones to make.', integer: true, min: 1, max: 32 }).prefault(4),
    }),
    evaluate(params, context) {
      const make = (_: unknown, index: number): Asset => {
        const meshes = grow(new Random(context.seed, `variant ${index}`), params);
        return {
          ...makeAsset({ meshes }, { name: `${context.name}-${index + 1}`, scale: params.height }),
          rigid: true,
        };
      };
      return { ...assetSource(context, () => Array.from({ length: params.variants }, make)), scale: [0.5, 1.3] };
    },
  });
}

export const crystal = /* @__PURE__ */ growth(
  'crystal',
  'A cluster of glowing six-sided prisms.',
  { height: 1.6, color: '#58c8e8', glow: 0.6 },
  crystalCluster,
);
export const mushroom = /* @__PURE__ */ growth(
  'mushroom',
  'A clump of toadstools.',
  { height: 0.6, color: '#f0963c', glow: 0.6 },
  mushroomClump,
);
export const dripstone = /* @__PURE__ */ growth(
  'dripstone',
  'Stalagmites, or stalactites where they hang from a ceiling.',
  { height: 2.2, color: '#e6c69c', glow: 0 },
  dripstoneGroup,
);
