import type { z } from 'zod';
import { defineNode, type NodeContext, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { Random } from '../../math/random.js';
import { type Plant, plantAsset } from '../../plants/plant-asset.js';
import type { Vec2 } from '../../values/box.js';
import type { AssetSource } from '../../values/land.js';
import { assetSource } from '../models/model.js';

type SpeciesShape = { height: z.ZodPrefault<z.ZodNumber>; variants: z.ZodPrefault<z.ZodNumber> };

export interface Species {
  type: string;
  /** Default 1. */
  revision?: number;
  help: string;
  /** Roughly how tall, in metres, the plants from `grow` are. The node's `height` scales them. */
  height: number;
  /** Default 5. */
  variants?: number;
  /** The scales at which it is scattered. Default: from young to old. */
  scale?: Vec2;
  grow(random: Random): Plant;
}

const MIXED_AGES: Vec2 = [0.65, 1.2];

export function variantsParam(count: number): z.ZodPrefault<z.ZodNumber> {
  return param.number({ help: 'How many different plants to make.', integer: true, min: 1, max: 32 }).prefault(count);
}

/** A node's plants, grown when first needed. Each has a stream of its own, so asking for more changes none of the others. */
export function plantSource(
  context: NodeContext,
  options: { variants: number; scale?: Vec2; enlarge?: number },
  grow: (random: Random) => Plant,
): AssetSource {
  const source = assetSource(context, () =>
    Array.from({ length: options.variants }, (_, index) =>
      plantAsset(grow(new Random(context.seed, `variant ${index}`)), {
        name: `${context.name}-${index + 1}`,
        scale: options.enlarge,
      }),
    ),
  );
  return { ...source, scale: options.scale ?? MIXED_AGES };
}

/** A built-in plant: a node type whose name also works as an asset. */
export function defineSpecies(species: Species): NodeType<SpeciesShape, 'asset', Record<never, never>> {
  return defineNode({
    type: species.type,
    revision: species.revision ?? 1,
    family: 'Plants',
    help: `${species.help} The name \`${species.type}\` works with no node of its own.`,
    output: 'asset',
    builtIn: true,
    params: () => ({
      height: param.number({ help: 'When grown, roughly.', unit: 'm', min: 0.01, max: 200 }).prefault(species.height),
      variants: variantsParam(species.variants ?? 5),
    }),
    evaluate: ({ height, variants }, context) =>
      plantSource(context, { variants, scale: species.scale, enlarge: height / species.height }, species.grow),
  });
}
