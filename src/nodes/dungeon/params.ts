import { z } from 'zod';
import { PROP_KINDS } from '../../dungeon/dungeon.js';
import { DEFAULTS, MOST_PADDING, MOST_SMOOTHING, WIDEST_CORRIDOR } from '../../dungeon/options.js';
import { param } from '../../graph/params.js';
import { siteParams } from '../modules/params.js';
import { assetsParam } from '../points/dressing.js';

/** Metres. In a narrower cell, a walker of 0.4 m radius could not pass. */
export const LEAST_CELL = 1.5;
export const WIDEST_CELL = 12;
export const LOWEST_WALL = 2.4;
export const HIGHEST_WALL = 20;

const SLOTS = [
  'floor',
  'wall',
  'corner',
  'door',
  'ceiling',
  'torch',
  'entrance',
  'exit',
  'props',
  ...PROP_KINDS,
] as const;

export type Slot = (typeof SLOTS)[number];

function modelsParam() {
  const list = assetsParam();
  const help = `Your own modules, by slot: ${SLOTS.join(', ')}. Each takes a name, a { file }, or a list of those.`;
  return z
    .partialRecord(z.enum(SLOTS), z.union([...list.element.options, list]))
    .prefault({})
    .meta({ description: help });
}

export function dungeonParams() {
  const share = (name: 'loops' | 'doors' | 'props' | 'rock', help: string) =>
    param.number({ help, min: 0, max: 1 }).prefault(DEFAULTS[name]);
  const count = (name: 'padding' | 'corridorWidth' | 'smoothing', min: number, max: number, help: string) =>
    param.number({ help, integer: true, min, max }).prefault(DEFAULTS[name]);
  return {
    size: param.pair({ help: 'Columns and rows, with the solid border.', integer: true, min: 3 }).prefault([40, 40]),
    style: z.enum(['rooms', 'caves']).prefault('rooms').meta({ description: 'Rooms and corridors, or natural caves.' }),
    roomSize: param
      .range({
        help: 'Cells along a side of a room. Default: [4, 8], and less in a small dungeon.',
        integer: true,
        min: 2,
      })
      .optional(),
    padding: count('padding', 0, MOST_PADDING, 'Solid cells around a room. With 0, rooms may share a wall.'),
    corridorWidth: count('corridorWidth', 1, WIDEST_CORRIDOR, 'Cells across a corridor, or a tunnel between caves.'),
    loops: share('loops', 'The chance that neighbouring rooms get a corridor that they do not need.'),
    doors: share('doors', 'The share of doorways that get a door.'),
    props: share('props', 'From 0 for bare rooms to 1 for crammed ones. They never block the way.'),
    rock: share('rock', 'For caves: the share of cells that start as rock.'),
    smoothing: count('smoothing', 0, MOST_SMOOTHING, 'For caves: steps of the automaton.'),
    gate: z.boolean().optional().meta({
      description: 'Whether a passage leads in from its south side, in place of stairs up. Default: only on a land.',
    }),
    cellSize: param
      .number({
        help: 'Default: 2, or the width of your floor or wall if it is in metres.',
        unit: 'm',
        min: LEAST_CELL,
        max: WIDEST_CELL,
      })
      .optional(),
    wallHeight: param
      .number({
        help: 'Default: 3, or what keeps the proportions of your wall.',
        unit: 'm',
        min: LOWEST_WALL,
        max: HIGHEST_WALL,
      })
      .optional(),
    ceiling: z
      .boolean()
      .optional()
      .meta({ description: 'Whether it is roofed. Default: only if `models` has a ceiling.' }),
    torches: z.boolean().prefault(true).meta({ description: 'Whether torches and banners hang on its walls.' }),
    models: modelsParam(),
    ...siteParams(),
    stoneColor: param.color('Of its walls, floors and rock, as "#rrggbb" in quotes.').prefault('#b0a696'),
  };
}

export type DungeonParams = z.output<z.ZodObject<ReturnType<typeof dungeonParams>>>;
