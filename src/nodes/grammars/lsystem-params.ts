import { z } from 'zod';
import { param } from '../../graph/params.js';
import { DEFAULT_ANGLE, LEAF_COLORS, STEM_COLORS } from '../../plants/lsystem/drawing.js';
import { DEFAULT_SIDES, MOST_LEVELS } from '../../plants/lsystem/grow-plant.js';
import { DEFAULT_STEPS } from '../../plants/lsystem/rewrite.js';
import { LIMITS } from '../../values/limits.js';
import { variantsParam } from '../plants/species.js';

/** YAML reads a list's item `p1: A -> B` as a pair. */
const pairs = () => z.record(z.string(), z.union([z.string(), z.number()]));

function colorsParam(description: string, colors: string[]) {
  return z.array(param.color('As "#rrggbb", in quotes.')).min(1).prefault(colors).meta({ description });
}

function symbolsParam(description: string) {
  // YAML reads the symbols 0 to 9 as numbers.
  const symbol = z.union([z.string().min(1), z.int().min(0).max(9)]).transform(String);
  return z.array(symbol).prefault([]).meta({ description });
}

export function lsystemParams() {
  const size = { unit: 'm', above: 0, max: 1e6 };
  const degrees = { unit: 'degrees', min: -360, max: 360 };
  const otherwise = (value: number | string): string => `Default: what the grammar says, or else ${value}.`;
  const pull = z.number().min(-2).max(2);
  return {
    rules: z
      .union([z.string(), z.array(z.union([z.string(), pairs()])), pairs()])
      .optional()
      .meta({ description: 'The grammar: a block of text, a list of lines, or successors by symbol.' }),
    file: param.file('bytes', 'In place of rules: a text file that holds the grammar.').optional(),
    axiom: z.string().optional().meta({ description: "What it grows from, in place of the grammar's own axiom." }),
    constants: z
      .record(z.string(), z.number())
      .prefault({})
      .meta({ description: "Values by name, in place of the grammar's #define lines or beside them." }),
    steps: param
      .number({
        help: `How often the rules are applied. ${otherwise(DEFAULT_STEPS)}`,
        integer: true,
        min: 0,
        max: LIMITS.lsystemSteps,
      })
      .optional(),
    angle: param.number({ help: `Of a turn that gives none. ${otherwise(DEFAULT_ANGLE)}`, ...degrees }).optional(),
    length: param.number({ help: `Of a move that gives none. ${otherwise(1)}`, ...size }).optional(),
    width: param.number({ help: `Of the first stem. ${otherwise('what suits its size')}`, ...size }).optional(),
    height: param.number({ help: 'Scales each plant, widths and leaves too, to be this tall.', ...size }).optional(),
    lengthDecay: param.number({ help: 'Multiplies length at each branch.', above: 0, max: 10 }).prefault(1),
    widthDecay: param.number({ help: 'Multiplies the width at each branch.', above: 0, max: 10 }).prefault(1),
    tropism: z
      .tuple([pull, pull, pull])
      .optional()
      .meta({ description: 'Stems bend toward this [x, y, z] after each segment: [0, -0.2, 0] droops.' }),
    wobble: param.number({ help: 'The most that a turn differs at random.', ...degrees, min: 0 }).prefault(0),
    colors: colorsParam('Of stems, by colour index.', STEM_COLORS),
    leafColors: colorsParam('Of leaves and polygons, by colour index.', LEAF_COLORS),
    stemSymbols: symbolsParam('Symbols that draw a segment, as F does.'),
    leafSymbols: symbolsParam('Symbols that draw a leaf, as ~ does.'),
    tipLeaves: z.boolean().prefault(false).meta({ description: 'Whether each branch ends in a leaf.' }),
    leafLength: param.number({ help: 'Of a leaf that gives none. Default: what suits the plant.', ...size }).optional(),
    sides: param.number({ help: 'Around the thickest stem.', integer: true, min: 3, max: 16 }).prefault(DEFAULT_SIDES),
    detailLevels: param
      .number({ help: 'Levels of detail.', integer: true, min: 1, max: MOST_LEVELS })
      .prefault(MOST_LEVELS),
    variants: variantsParam(5).meta({ description: 'How many plants to make, if the grammar has chance or wobble.' }),
    leafAsset: param.input(['asset'], 'For instances: an upright model in place of the plain leaf.').optional(),
    branchAsset: param.input(['asset'], 'For instances: an upright model in place of the plain cylinder.').optional(),
  };
}

export type LsystemParams = z.output<z.ZodObject<ReturnType<typeof lsystemParams>>>;
