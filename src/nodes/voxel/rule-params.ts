// The rules of a block world as a document writes them. The kernel holds the defaults.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import { LIMITS } from '../../values/limits.js';
import { MOST_PLACED, MOST_RULES, RANGES } from '../../voxel/check-options.js';
import { share } from './block-params.js';

type Range = keyof typeof RANGES;

export function bounded(range: Range, help: string, unit?: string) {
  return { help, unit, min: RANGES[range][0], max: RANGES[range][1] };
}

export function count(range: Range, help: string): z.ZodOptional<z.ZodNumber> {
  return param.number({ ...bounded(range, help, 'blocks'), integer: true }).optional();
}

function measure(range: Range, help: string, unit?: string): z.ZodOptional<z.ZodNumber> {
  return param.number(bounded(range, help, unit)).optional();
}

export function blockName(help?: string, example = 'stone'): z.ZodString {
  return z
    .string()
    .min(1)
    .meta({ ...(help && { description: help }), examples: [example] });
}

function cell(): z.ZodNumber {
  return z.int().min(-LIMITS.blockCoordinate).max(LIMITS.blockCoordinate);
}

function rules<Shape extends z.ZodRawShape>(shape: Shape, help: string, most = MOST_RULES) {
  return z.array(z.strictObject(shape)).max(most).optional().meta({ description: help });
}

function habitat() {
  return {
    minHeight: measure('metres', 'The lowest ground that it takes.', 'm'),
    maxHeight: measure('metres', 'The highest.', 'm'),
    blend: measure('blend', 'How far those two wander.', 'm'),
    minSlope: measure('slope', 'The gentlest ground that it takes.', 'degrees'),
    maxSlope: measure('slope', 'The steepest.', 'degrees'),
    density: param.field(bounded('share', 'The share of places that it takes. Default 1.')).optional(),
    patches: z
      .strictObject({
        size: param.number(bounded('patchSize', 'From one patch to the next. One size has one pattern.', 'blocks')),
        share: share('Of the land.'),
      })
      .optional()
      .meta({ description: 'Keeps it to patches.' }),
  };
}

function footing() {
  const on = z
    .array(blockName(undefined, 'grass'))
    .optional()
    .meta({ description: 'The blocks that it stands on. Default: any.' });
  return { ...habitat(), on };
}

export function boxesParam(help: string) {
  const corner = z.tuple([cell(), cell(), cell()]);
  const box = {
    block: blockName('What to fill it with, or air.'),
    from: corner.meta({ description: 'A corner cell.' }),
    to: corner.optional().meta({ description: 'The opposite one, which is filled too. Default: the same.' }),
  };
  return rules(box, help, MOST_PLACED);
}

function cavesParam() {
  const caves = z.strictObject({
    depth: count('caveDepth', 'They lie within this of the surface. Default 32.'),
    radius: measure('caveRadius', 'Of a tunnel. Default 3.', 'blocks'),
    wavelength: measure('caveWavelength', 'Between the bends of a tunnel. Default 90.', 'blocks'),
    caverns: share('How much is taken by halls. Default 0.25.').optional(),
    mouths: share('The share of dry land on which they may break the surface. Default 0.12.').optional(),
    shape: param
      .field({ help: 'Replaces tunnels and halls: it is hollow where this 3D field is negative.' })
      .optional(),
  });
  return z.union([z.boolean(), caves]).prefault(true).meta({ description: 'Tunnels and halls under the ground.' });
}

export function ruleParams() {
  const column = z.tuple([cell(), cell()]);
  const layer = {
    block: blockName('Its block.'),
    depth: count('layerDepth', 'How far below the surface it reaches. Default: all the way.'),
  };
  const ore = {
    block: blockName('Its block.', 'coal'),
    in: blockName('The block that it replaces. Default stone.').optional(),
    share: measure('oreShare', 'About how much of that it takes. Default 0.01.'),
    radius: measure('oreRadius', 'Of a vein. Default 1.5.', 'blocks'),
    minHeight: measure('metres', 'Of the lowest vein.', 'm'),
    maxHeight: measure('metres', 'Of the highest.', 'm'),
  };
  const tree = {
    shape: z.enum(['round', 'cone', 'column']).optional().meta({ description: 'Of its crown. Default round.' }),
    trunk: blockName('Default log.', 'log').optional(),
    leaves: blockName('Default leaves.', 'leaves').optional(),
    height: param.range(bounded('treeHeight', 'To its top. Default: by its shape.', 'blocks')).optional(),
    radius: param.range(bounded('treeRadius', 'Of its crown. Default: by its shape.', 'blocks')).optional(),
    ragged: share('How uneven its crown is. Default 0.4.').optional(),
    at: z
      .array(column)
      .max(MOST_PLACED)
      .optional()
      .meta({ description: 'The only columns, as [x, z], in which it stands.' }),
  };
  const stamp = {
    file: param.file('blocks', 'A .vox file.').optional(),
    boxes: boxesParam('In place of a file: boxes that are filled in turn.'),
    at: z
      .union([column, z.tuple([cell(), cell(), cell()])])
      .optional()
      .meta({
        description: 'The block at the middle of its lowest layer: [x, z] to stand on the ground, or [x, y, z].',
      }),
    spacing: count('stampSpacing', 'In place of at: scatters it, about this far apart.'),
    yaw: z
      .int()
      .multipleOf(90)
      .optional()
      .meta({ description: 'About Y, in steps of 90. Default: 0, or any if it is scattered.', 'x-unit': 'degrees' }),
    maxRelief: param
      .number({
        help: 'By how much the ground under a scattered one may differ. Default 2.',
        unit: 'blocks',
        integer: true,
        min: 0,
        max: RANGES.layerDepth[1],
      })
      .optional(),
    foundation: blockName('What fills the gap under it. Default stone.').optional(),
    carve: z.boolean().optional().meta({ description: 'Whether its air hollows out what is there.' }),
  };
  return {
    layers: rules(
      { ...layer, ...habitat() },
      'Each block of the ground is that of the first layer that applies and is deep enough. Default: grass, dirt and stone, with sand and snow if there is a sea.',
    ),
    caves: cavesParam(),
    ores: rules(ore, 'Veins in the rock. Default: coal, iron and gold.'),
    trees: rules({ ...tree, ...footing() }, 'Each place gets the first kind that takes it. Default: mixed woods.'),
    treeSpacing: count('treeSpacing', 'Between the places where a tree may stand. Default 6.'),
    plants: rules(
      { block: blockName('Its block.', 'tuft'), ...footing() },
      'Single blocks on the ground. Default: tufts of grass and flowers.',
    ),
    stamps: rules({ ...stamp, ...footing() }, 'Structures that are copied into the world.', MOST_PLACED),
  };
}
