import type { Random } from '../../math/random.js';
import type { Obstacle } from '../explain.js';
import type { TileNames } from '../rules/rules.js';
import type { Side } from '../sides.js';

/** A column, a row and in 3D a level. A negative number counts from the far end: -1 is the last. */
export type CellPlace = readonly number[];

/** A cell, or the box from `at` to `to`, holds one of the tiles. */
export interface FixConstraint {
  readonly type: 'fix';
  readonly tiles: TileNames;
  readonly at: CellPlace;
  readonly to?: CellPlace;
}

/** A cell, a box or, with no `at`, the whole grid holds none of the tiles. */
export interface BanConstraint {
  readonly type: 'ban';
  readonly tiles: TileNames;
  readonly at?: CellPlace;
  readonly to?: CellPlace;
}

/** The outermost cells hold one of the tiles (`border`), or would fit one of them laid outside (`beyond`). */
export interface BorderConstraint {
  readonly type: 'border' | 'beyond';
  readonly tiles: TileNames;
  /** The default is west, east, north and south. */
  readonly sides?: Side | readonly Side[];
}

/** The tiles fill the bottom row, or in 3D the bottom level, and lie nowhere else. */
export interface GroundConstraint {
  readonly type: 'ground';
  readonly tiles: TileNames;
}

/** How many cells hold any of the tiles. */
export interface CountConstraint {
  readonly type: 'count';
  readonly tiles: TileNames;
  readonly min?: number;
  readonly max?: number;
  readonly exactly?: number;
}

/** All the cells that hold a path are joined to one another. */
export interface PathConstraint {
  readonly type: 'path';
  /** Tiles that lead out on every side. */
  readonly tiles?: TileNames;
  /** Sockets through which a tile leads out. */
  readonly sockets?: string | readonly string[];
  /** The sides on which a tile leads out, or two lists for routes that cross without meeting. They turn with it. */
  readonly exits?: Readonly<Record<string, readonly Side[] | readonly (readonly Side[])[]>>;
  /** Cells that must be on the path. */
  readonly through?: readonly CellPlace[];
}

/** What must hold in a solved grid, besides its rules. */
export type Constraint =
  FixConstraint | BanConstraint | BorderConstraint | GroundConstraint | CountConstraint | PathConstraint;

/** `poor` breaks nothing, but is avoided while there is another way. */
export type Verdict = 'sound' | 'poor' | 'broken';

/** A constraint on the whole grid, which follows the search. */
export interface Watcher {
  /** Takes in cells that have changed. Cells that only gained tiles never break a constraint. */
  review(cells: Iterable<number>): Verdict;
  /** The steps that the last review took, if they may be many. */
  readonly effort?: number;
  /** Of a path: not 0 for each tile that is part of it. */
  readonly routes?: Int32Array;
  /** What was last found broken. */
  explain(): Obstacle;
  /** An output cell around which a repair may mend that, and the patterns to try there first. */
  remedy(random: Random): { cell: number; patterns?: readonly number[] };
  /** Scales the chances of the first `count` patterns before one is drawn, perhaps in one block of a finished grid. */
  steer?(patterns: Int32Array, chances: Float64Array, count: number, inBlock: boolean): void;
}
