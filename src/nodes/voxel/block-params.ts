// Block types as a document writes them.

import { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import type { LoadedFile } from '../../graph/references.js';
import type { Asset } from '../../values/asset.js';
import type { BlockTexture, BlockType, PerFace } from '../../values/blocks.js';
import { imageTypeOf } from '../../values/image-type.js';
import { LIMITS } from '../../values/limits.js';
import { isRecord } from '../../values/records.js';
import { FACES } from '../../voxel/check-blocks.js';
import { blockPattern, PATTERN_NAMES } from '../../voxel/look/patterns.js';
import { BUILT_IN_MODELS } from '../../voxel/look/plant-models.js';

export function share(help: string): z.ZodNumber {
  return param.number({ help, min: 0, max: 1 });
}

function facesOf<Value extends z.ZodType>(value: Value) {
  const face = value.optional();
  return { top: face, side: face, bottom: face, north: face, south: face, east: face, west: face };
}

function imageParams() {
  return {
    file: param.file('bytes', 'A PNG or JPEG file.').optional(),
    span: param
      .number({ help: 'The blocks that the file covers each way.', integer: true, min: 1, max: 256 })
      .optional(),
    pattern: z.enum(PATTERN_NAMES).optional().meta({ description: 'In place of a file: a texture made by rule.' }),
    color: param.color("The pattern's colour. Default white.").optional(),
    accent: param.color("The pattern's second colour.").optional(),
  };
}

export function blocksParam() {
  const color = param.color('As "#rrggbb", in quotes.');
  const image = z.union([z.enum(PATTERN_NAMES), z.strictObject(imageParams())]);
  const block = z.strictObject({
    name: z.string().min(1).meta({ description: 'What rules and edits call it.' }),
    color: z
      .union([color, z.strictObject(facesOf(color))])
      .optional()
      .meta({ description: 'One colour, or one for each face. It tints the texture.' }),
    texture: z
      .union([z.enum(PATTERN_NAMES), z.strictObject({ ...imageParams(), ...facesOf(image) })])
      .optional()
      .meta({ description: 'A pattern or a file, or one for each face.' }),
    solid: z.boolean().optional().meta({ description: 'Whether it stops rays. Default: true, but for a model.' }),
    transparent: z
      .boolean()
      .optional()
      .meta({ description: 'Whether the faces behind it show. Default: if its opacity is under 1.' }),
    opacity: share('At 1, a transparent block is seen through only at the holes in its texture.').optional(),
    glow: share('The light that it gives off.').optional(),
    roughness: share('As in glTF. Default 1.').optional(),
    metallic: share('As in glTF. Default 0.').optional(),
    model: z
      .enum(BUILT_IN_MODELS)
      .optional()
      .meta({ description: 'Draws it as an instance of a built-in model, in its colour.' }),
    asset: param.input(['asset'], 'Draws it as an instance of this, one block to a metre.').optional(),
    role: z.string().min(1).optional().meta({ description: 'Default: ground, or plant for an instance.' }),
  });
  return z
    .array(block)
    .max(LIMITS.blockTypes)
    .prefault([])
    .meta({ description: 'Block types. They join the built-in ones, and replace those of the same name.' });
}

type Written = z.output<ReturnType<typeof blocksParam>>[number];
type Image = z.output<z.ZodObject<ReturnType<typeof imageParams>>>;
type Fail = (message: string) => never;

function toImage(image: Image | NonNullable<Image['pattern']>, fail: Fail): BlockTexture {
  if (typeof image === 'string') return blockPattern(image);
  const { file, span, pattern, color, accent } = image;
  if (pattern && !file && span === undefined) return blockPattern(pattern, { color, accent });
  if (!file || pattern || color || accent)
    fail('give a file, with any span, or else a pattern, with any color and accent.');
  const { path, data } = file as LoadedFile<Uint8Array>;
  const mimeType = imageTypeOf(data);
  if (mimeType !== 'image/png' && mimeType !== 'image/jpeg') fail(`${path} is neither a PNG nor a JPEG image.`);
  return { name: path.replace(/^.*[/\\]/, ''), mimeType, bytes: data, span };
}

function toTexture(texture: Written['texture'], fail: Fail): PerFace<BlockTexture> | undefined {
  if (!isRecord(texture)) return texture && toImage(texture, fail);
  const faces = (['side', ...FACES] as const).filter((face) => texture[face] !== undefined);
  if (faces.length === 0) return toImage(texture, fail);
  if (texture.file || texture.pattern) fail('give one image, or one for each face, and not both.');
  return Object.fromEntries(faces.map((face) => [face, toImage(texture[face] as Image, fail)]));
}

/** The kernel's form of the block types, and the models that they name. */
export function toBlockTypes(
  written: readonly Written[],
  context: NodeContext,
): { blocks: BlockType[]; models: Record<string, Asset> } {
  const models: Record<string, Asset> = {};
  const blocks = written.map(({ asset, texture, ...block }, index): BlockType => {
    const failAt =
      (key: string): Fail =>
      (message) =>
        context.fail('INVALID_VALUE', message, ['blocks', index, key]);
    if (asset && block.model) failAt('asset')('give a model or an asset, and not both.');
    const model = asset ? `${asset.node}.asset` : block.model;
    if (asset) models[model as string] = asset.variants()[0];
    return { ...block, model, texture: toTexture(texture, failAt('texture')) };
  });
  return { blocks, models };
}
