import type { z } from 'zod';
import { defineNode, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { oakLevels } from '../../kit/oak.js';
import { pineLevels } from '../../kit/pine.js';
import { contentHash } from '../../math/content-hash.js';
import { Random } from '../../math/random.js';
import { makeAsset } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Mesh } from '../../values/mesh.js';
import { assetSource } from './model.js';

type TreeShape = { height: z.ZodPrefault<z.ZodNumber>; variants: z.ZodPrefault<z.ZodNumber> };

/** The finest level decides the base, and the others are moved and scaled with it. */
function treeAsset([finest, ...coarser]: readonly Mesh[], name: string, scale: number): Asset {
  const asset = makeAsset({ meshes: [finest] }, { name, scale });
  const levels = coarser.map((mesh) => [
    { ...mesh, positions: mesh.positions.map((value, at) => value * scale + asset.pivot[at % 3]) },
  ]);
  return { ...asset, levels: [...asset.levels, ...levels], hash: contentHash(asset.hash, levels) };
}

function species(
  type: string,
  help: string,
  height: number,
  grow: (random: Random) => Mesh[],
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
      const make = (_: unknown, index: number): Asset =>
        treeAsset(grow(new Random(context.seed, `variant ${index}`)), `${context.name}-${index + 1}`, params.height);
      return { ...assetSource(context, () => Array.from({ length: params.variants }, make)), scale: [0.65, 1.2] };
    },
  });
}

export const oak = /* @__PURE__ */ species('oak', 'A broad-leaved tree with a full, round crown.', 11, oakLevels);
export const pine = /* @__PURE__ */ species('pine', 'A tall, tiered conifer.', 15, pineLevels);
