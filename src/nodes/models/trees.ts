import type { z } from 'zod';
import { defineNode, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { oakMesh } from '../../kit/oak.js';
import { pineMesh } from '../../kit/pine.js';
import { Random } from '../../math/random.js';
import { makeAsset } from '../../mesh/make-asset.js';
import type { Mesh } from '../../values/mesh.js';
import { assetSource } from './model.js';

type TreeShape = { height: z.ZodPrefault<z.ZodNumber>; variants: z.ZodPrefault<z.ZodNumber> };

function species(
  type: string,
  help: string,
  height: number,
  grow: (random: Random) => Mesh,
): NodeType<TreeShape, 'asset', Record<never, never>> {
  return defineNode({
    type,
    revision: 1,
    family: 'Models',
    help: `${help} The name \`${type}\` works with no node of its own.`,
    output: 'asset',
    builtIn: true,
    params: () => ({
      height: param.number({ help: 'Of a grown tree, roughly.', unit: 'm', min: 0.1, max: 200 }).prefault(height),
      variants: param.number({ help: 'How many different trees to make.', integer: true, min: 1, max: 32 }).prefault(5),
    }),
    evaluate(params, context) {
      const make = (_: unknown, index: number): ReturnType<typeof makeAsset> => {
        const mesh = grow(new Random(context.seed, `variant ${index}`));
        return makeAsset({ meshes: [mesh] }, { name: `${context.name}-${index + 1}`, scale: params.height });
      };
      return { ...assetSource(context, () => Array.from({ length: params.variants }, make)), scale: [0.65, 1.2] };
    },
  });
}

export const oak = /* @__PURE__ */ species('oak', 'A broad-leaved tree with a full, round crown.', 11, oakMesh);
export const pine = /* @__PURE__ */ species('pine', 'A tall, tiered conifer.', 15, pineMesh);
