import type { Seed } from '../math/hash.js';
import { checkChoice, checkCount, checkRange, checkSeed, refuse } from '../mesh/check-options.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';

/** Options of `generateDungeon`. */
export interface DungeonOptions {
  /** Columns and rows, with the solid border. Default `[40, 40]`. */
  size?: Vec2;
  seed?: Seed;
  /** Default `rooms`. */
  style?: 'rooms' | 'caves';
  /** The least and most cells along a side of a room. Default: `[4, 8]`, less in a small dungeon and more for wide corridors. */
  roomSize?: Vec2;
  /** Solid cells between a room and the edge of its partition. With 0, rooms may share a wall. Default 1. */
  padding?: number;
  /** Cells across a corridor, or a tunnel that joins caves. Default 1. */
  corridorWidth?: number;
  /** The chance that neighbouring rooms get a corridor that they do not need. Default 0.15. */
  loops?: number;
  /** The share of doorways that get a door. Default 0.75. */
  doors?: number;
  /** From 0 for bare rooms to 1 for crammed ones. Default 0.35. */
  props?: number;
  /** For caves: the share of cells that start as rock. Default 0.5. */
  rock?: number;
  /** For caves: steps of the automaton. Default 4. */
  smoothing?: number;
  /** Whether the entrance has only rock between it and the south border, for a way in from there. Default false. */
  gate?: boolean;
}

export type Settings = Required<DungeonOptions>;

export const DEFAULTS = {
  padding: 1,
  corridorWidth: 1,
  loops: 0.15,
  doors: 0.75,
  props: 0.35,
  rock: 0.5,
  smoothing: 4,
} as const;
export const WIDEST_CORRIDOR = 8;
export const MOST_PADDING = 100;
export const MOST_SMOOTHING = 20;
/** A dungeon narrower than this gets smaller rooms, so that it still has several. */
const SMALL = 24;

function isPair(value: Vec2, least: number): boolean {
  return Array.isArray(value) && value.length === 2 && value.every((each) => Number.isInteger(each) && each >= least);
}

function checkSize(size: Vec2): void {
  if (!isPair(size, 3) || size[0] + size[1] < 7)
    refuse('size', size, '[columns, rows] as whole numbers, at least [4, 3], to hold an entrance and an exit');
  checkLimit('dungeonCells', size[0] * size[1], 'cells in a dungeon', 'Make it smaller, or make several.');
}

function settleRoomSize({ size, padding, corridorWidth }: Omit<Settings, 'roomSize'>, given?: Vec2): Vec2 {
  const narrowest = Math.min(size[0], size[1]);
  const margins = 2 * Math.max(padding, 1);
  const space = narrowest - margins;
  const inside = `a dungeon of ${size[0]} by ${size[1]}`;
  if (space < 1 || size[0] + size[1] - 2 * margins < 3)
    refuse('padding', padding, `less, or a larger size: it leaves no space for a room in ${inside}`);
  if (corridorWidth > space) refuse('corridorWidth', corridorWidth, `at most ${space}, the widest room in ${inside}`);
  if (given === undefined) {
    const least = Math.max(narrowest < SMALL ? 3 : 4, corridorWidth + 2);
    return [least, narrowest < SMALL ? least + 2 : least + 4];
  }
  if (!isPair(given, 2) || given[0] > given[1])
    refuse('roomSize', given, '[least, most] as whole numbers, 2 or more, the least first');
  if (given[0] > space)
    refuse('roomSize', given, `a least of ${space} or under, which is all that fits ${inside} with its padding`);
  if (given[0] < corridorWidth)
    refuse('roomSize', given, `a least of ${corridorWidth} or more, so that a corridor is no wider than a room`);
  if (corridorWidth > 1 && given[1] < corridorWidth + 2)
    refuse('roomSize', given, `a most of ${corridorWidth + 2} or more, so that a room has space for several corridors`);
  return given;
}

/** The options with their defaults. Throws for any that cannot be met. */
export function settle(options: DungeonOptions): Settings {
  checkKeys(options, 'size seed style roomSize padding corridorWidth loops doors props rock smoothing gate');
  const { size = [40, 40], seed = 0, style = 'rooms', roomSize } = options;
  const { padding = DEFAULTS.padding, corridorWidth = DEFAULTS.corridorWidth, loops = DEFAULTS.loops } = options;
  const { doors = DEFAULTS.doors, props = DEFAULTS.props } = options;
  const { rock = DEFAULTS.rock, smoothing = DEFAULTS.smoothing, gate = false } = options;
  checkSize(size);
  checkSeed(seed);
  checkChoice('style', style, ['rooms', 'caves']);
  if (typeof gate !== 'boolean') refuse('gate', gate, 'true or false');
  checkCount('padding', padding, 0, MOST_PADDING);
  checkCount('corridorWidth', corridorWidth, 1, WIDEST_CORRIDOR);
  checkCount('smoothing', smoothing, 0, MOST_SMOOTHING);
  for (const [name, share] of Object.entries({ loops, doors, props, rock })) checkRange(name, share, 0, 1);
  const settled = { size, seed, style, padding, corridorWidth, loops, doors, props, rock, smoothing, gate };
  return { ...settled, roomSize: settleRoomSize(settled, roomSize) };
}
