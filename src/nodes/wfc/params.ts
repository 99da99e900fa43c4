import { z } from 'zod';
import { param } from '../../graph/params.js';
import { CELL_COLOR } from '../../values/cell-colors.js';
import { SIDES } from '../../wfc/sides.js';
import { siteParams } from '../modules/params.js';
import { kitParams, tileModelParams } from '../modules/tile-params.js';

const help = (description: string): { description: string } => ({ description });
const shape = (words: string): { 'x-shape': string } => ({ 'x-shape': words });
/** The tiles of a Tiled map are named by numbers. */
const name = (): z.ZodType<string, string | number> => z.union([z.string().min(1), z.int()]).transform(String);
const names = (): z.ZodType<string | string[]> => z.union([name(), z.array(name())]);
const cell = (): z.ZodType<number[]> => z.array(z.int()).min(2).max(3).meta(shape('2 or 3 whole numbers'));
const color = (): z.ZodString =>
  z.string().regex(CELL_COLOR, 'a colour is "#rrggbb" or "#rrggbbaa"').meta(shape('a colour'));

/** One value for the four level sides, or values by side, with `sides` for the level ones that are not named. */
function bySide<Value>(value: () => z.ZodType<Value>) {
  const sides = ['sides', ...SIDES] as const;
  const each = Object.fromEntries(sides.map((side) => [side, value().optional()]));
  type Sides = Partial<Record<(typeof sides)[number], Value>>;
  return z.union([value().transform((sides): Sides => ({ sides })), z.strictObject(each) as z.ZodType<Sides>]);
}

function tileParams() {
  return {
    weight: param
      .number({
        help: 'How often each of its turns is chosen. Default 1. With an example, a factor on how often it occurs there.',
        min: 0,
        max: 1e9,
      })
      .optional(),
    color: color().meta(help('"#rrggbb" or "#rrggbbaa", in quotes. An alpha of 00 leaves the cell empty.')).optional(),
    image: param.file('image', 'A PNG, in place of a colour. It turns with the tile.').optional(),
    sockets: bySide(name)
      .meta(
        help(
          'A name for the shape of each side; like fits like. One name, or `sides`, stands for the four level ones.',
        ),
      )
      .optional(),
    turns: z
      .literal([1, 2, 4])
      .meta(help('With sockets: how many quarter turns of it are used. Default 1.'))
      .optional(),
    mirror: z.boolean().meta(help('With sockets: whether its mirror images are used too.')).optional(),
    neighbors: bySide(names)
      .meta(
        help(
          'In place of sockets: the tiles that may lie beside it, on the four level sides or by side. Default: any.',
        ),
      )
      .optional(),
    ...tileModelParams(),
  };
}

function constraint() {
  const count = (description: string): z.ZodOptional<z.ZodNumber> =>
    param.number({ help: description, integer: true, min: 0 }).optional();
  const sides = z.array(z.enum(SIDES));
  return z.strictObject({
    type: z
      .enum(['fix', 'ban', 'border', 'beyond', 'ground', 'count', 'path'])
      .meta(help('What it asks for, which decides its other keys.')),
    tiles: names().meta(help('A tile or a list. A bare name stands for all its turns.')).optional(),
    at: cell().meta(help('fix, ban: [column, row], and in 3D the level. Below 0 counts from the far end.')).optional(),
    to: cell().meta(help('fix, ban: the opposite corner of a box of cells.')).optional(),
    where: param
      .input(['field'], 'fix, ban: in place of a box, the columns in whose middle this is above 0.')
      .optional(),
    levels: z
      .union([z.int(), z.tuple([z.int(), z.int()])])
      .meta(help('With where: one level, or [first, last]. Default: all.'))
      .optional(),
    sides: sides.meta(help('border, beyond: which. Default: the four level ones.')).optional(),
    min: count('count: no fewer cells than this.'),
    max: count('count: no more.'),
    exactly: count('count: both.'),
    sockets: names().meta(help('path: in place of tiles, the sockets that it runs through.')).optional(),
    exits: z
      .record(
        z.string(),
        z.union([sides.meta(shape('a list of sides')), z.array(sides).meta(shape('a list of those'))]),
      )
      .meta(
        help('path: in place of tiles, by tile, the sides that it joins; several lists for routes that do not meet.'),
      )
      .optional(),
    through: z.array(cell()).meta(help('path: cells that it must reach.')).optional(),
  });
}

export function wfcParams() {
  const tile = z.strictObject(tileParams());
  const pairs = z.array(z.tuple([name(), name()]).meta(shape('two names')));
  return {
    size: z
      .array(z.int().min(1))
      .min(2)
      .max(3)
      .meta({ ...help('[columns, rows], or [columns, rows, levels].'), ...shape('2 or 3 whole numbers from 1') })
      .prefault([32, 32]),
    tileset: param
      .file('tiles', "A tile set in mxgmn's XML, or a Tiled map (.tmx, .tmj) whose pairs of neighbours are the rules.")
      .optional(),
    kit: z.enum(['town']).meta(help('In place of a tileset: built-in tiles, with their models.')).optional(),
    subset: name().meta(help('One of the subsets of an XML tile set.')).optional(),
    sample: z
      .union([z.string().regex(/\n/).meta(shape('text of several lines')), param.file('tiles', 'A file.')])
      .meta(
        help(
          'An example whose windows the output is made of: a PNG, a Tiled map, a grid in JSON, or lines of characters.',
        ),
      )
      .optional(),
    n: param
      .number({
        help: 'Cells across a window of the sample. Default 3, or 2 for a Tiled map.',
        integer: true,
        min: 1,
        max: 8,
      })
      .optional(),
    symmetry: param
      .number({
        help: 'How many forms of each window are used: 2 adds its mirror image, 8 every turn. Default 8, or 1 for a Tiled map.',
        integer: true,
        min: 1,
        max: 8,
      })
      .optional(),
    periodicInput: z
      .boolean()
      .meta(help('Whether the example wraps around. Default true, or false for a Tiled map.'))
      .optional(),
    ground: z
      .boolean()
      .meta(help("Whether the sample's bottom row is the output's, and lies nowhere else."))
      .optional(),
    tiles: z
      .record(
        z.string().regex(/^(?!\$$)./, 'a tile has a name, which is not "$"'),
        z.union([color().transform((color): z.output<typeof tile> => ({ color })), tile]),
      )
      .meta(
        help(
          'Tiles by name, each described or just a colour. Beside a tileset or a sample, they dress and weigh its tiles.',
        ),
      )
      .optional(),
    fits: pairs.meta(help('Pairs of unlike sockets that also fit.')).optional(),
    apart: pairs.meta(help('Pairs of tiles that never stand side by side, though their sockets fit.')).optional(),
    periodic: z
      .union([z.boolean(), z.array(z.boolean()).min(2).max(3).meta(shape('a list of 2 or 3 of those'))])
      .meta(help('Whether the output wraps around, so that copies of it join; or that for each axis.'))
      .prefault(false),
    constraints: z.array(constraint()).meta(help('What else must hold.')).prefault([]),
    budget: param
      .number({
        help: 'Cells that repairs may reopen, in all, before it gives up. Default: by its size.',
        integer: true,
        min: 1,
      })
      .optional(),
    ...kitParams(),
    ...siteParams(),
  };
}

export type WfcParams = z.output<z.ZodObject<ReturnType<typeof wfcParams>>>;
export type TileParams = z.output<z.ZodObject<ReturnType<typeof tileParams>>>;
