// What may be declared about a model: under `assets`, on a `model` node, and in an entry of a recipe.
// Lengths are in metres, once it is scaled, along its file's axes and from its file's origin.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import type { Vec3 } from '../../values/box.js';
import type { Extent } from '../../values/mesh.js';

const FARTHEST = 1e5;
const MOST_CORNERS = 256;

const coordinate = (): z.ZodNumber => z.number().min(-FARTHEST).max(FARTHEST);
const length = (): z.ZodNumber => z.number().min(0.001).max(FARTHEST);
const point = (): z.ZodType<Vec3, Vec3> => z.tuple([coordinate(), coordinate(), coordinate()]);
const tags = (): z.ZodArray<z.ZodString> => z.array(z.string().min(1));

const DIRECTIONS = { '+z': 0, '+x': 90, '-z': 180, '-x': 270, z: 0, x: 90 } as const;

function direction(description: string): z.ZodType<number, keyof typeof DIRECTIONS | number> {
  const names = Object.keys(DIRECTIONS) as [keyof typeof DIRECTIONS];
  return z
    .union([z.enum(names), z.number().min(-360).max(360)])
    .meta({ description })
    .transform((value) => (typeof value === 'number' ? value : DIRECTIONS[value]));
}

export function boundsParam(): z.ZodType<Vec3 | Extent, Vec3 | Extent> {
  const corners = z
    .strictObject({ min: point(), max: point() })
    .refine(({ min, max }) => min.every((low, axis) => low < max[axis]), 'max must be above min on every axis');
  return z.union([z.tuple([length(), length(), length()]), corners]).meta({
    description:
      'The room that it takes: [x, y, z] in metres, or { min, max }. With no file or asset, it is a plain box.',
  });
}

export function descriptionParams() {
  const socket = z.strictObject({
    at: point().meta({ description: '[x, y, z] in metres.' }),
    facing: direction("As front. Default: the model's front.").optional(),
    tags: tags().optional().meta({ description: 'For its marker.' }),
  });
  const corners = z.array(z.tuple([coordinate(), coordinate()]));
  return {
    front: direction(
      'The way that it faces in its file: an axis, or degrees from +Z toward +X. Default: +z.',
    ).optional(),
    groundLevel: coordinate()
      .optional()
      .meta({ description: 'The height at which it meets the ground. Default: its lowest point.', 'x-unit': 'm' }),
    footprint: z
      .union([z.tuple([length(), length()]), corners.min(3).max(MOST_CORNERS)])
      .optional()
      .meta({ description: 'The ground that it takes: a size as [x, z] in metres, or corners. Default: its base.' }),
    sockets: z
      .record(z.string().regex(/^[^/]+$/, 'a name is not empty and contains no "/"'), z.union([point(), socket]))
      .optional()
      .meta({
        description: 'Named places, as [x, y, z] or { at, facing, tags }, that get markers. A door is its way in.',
      }),
    collider: z
      .union([
        z.enum(['none', 'box', 'convex', 'mesh']),
        z.strictObject({ file: param.file('model', "A model in the same space and units as this one's file.") }),
      ])
      .optional()
      .meta({ description: "What bodies meet. Default: a plant's trunk, or else its box." }),
    tags: tags().optional().meta({ description: 'Words that every thing made of it carries.' }),
    enginePath: z.string().min(1).optional().meta({ description: 'What an engine calls it, such as /Game/Kit/Inn.' }),
  };
}

export type Description = z.output<z.ZodObject<ReturnType<typeof descriptionParams>>>;
