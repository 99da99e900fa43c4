// What a dungeon is. All of it is plain data, and places are `[column, row]` from the north-west.

import type { Vec2 } from '../values/box.js';

export const LEGEND = ['wall', 'floor', 'corridor', 'door', 'entrance', 'exit', 'prop'] as const;
export const WALL = 0;
export const FLOOR = 1;
export const CORRIDOR = 2;
export const DOOR = 3;
export const ENTRANCE = 4;
export const EXIT = 5;
export const PROP = 6;

/** The step to the cell in front, for each quarter turn of `facing`: south, east, north, west. */
export const AHEAD: readonly Vec2[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

export const PROP_KINDS = [
  'barrels',
  'crates',
  'sacks',
  'chest',
  'table',
  'shelf',
  'bed',
  'rack',
  'tomb',
  'urns',
  'column',
  'brazier',
  'boulders',
  'dripstone',
  'mushrooms',
  'crystals',
  'campfire',
] as const;
/** What a prop is. */
export type PropKind = (typeof PROP_KINDS)[number];

/** What a room is for, which decides its props. */
export type RoomKind =
  | 'entrance'
  | 'exit'
  | 'treasury'
  | 'hall'
  | 'mess'
  | 'store'
  | 'library'
  | 'barracks'
  | 'crypt'
  | 'cavern'
  | 'grotto'
  | 'garden'
  | 'camp';

/** A cell and a direction. */
export interface Spot {
  readonly at: Vec2;
  /** Degrees about Y: 0 is south (+Z, down the rows), 90 east, 180 north and 270 west. */
  readonly facing: number;
}

/** A room, or a chamber of a cave. */
export interface Room {
  /** The north-west cell of its box, and its columns and rows. A chamber fills only part of its box. */
  readonly at: Vec2;
  readonly size: Vec2;
  /** A cell in its middle that is always free. */
  readonly center: Vec2;
  kind: RoomKind;
  /** The fewest links between it and the entrance's room. */
  depth: number;
  /** Steps from the entrance to its centre, along rows and columns, as if there were no props. */
  distance: number;
}

/** A way between two rooms that passes through no other. */
export interface Link {
  /** Indices into `rooms`. */
  readonly rooms: Vec2;
  /** A cell of the first room, each bend, and a cell of the second. */
  readonly path: readonly Vec2[];
}

/** It has a wall on either hand, and faces its room. */
export interface Door extends Spot {
  readonly room: number;
}

/** It takes up its cell, and has its back to the wall if it stands by one. */
export interface Prop extends Spot {
  readonly kind: PropKind;
  readonly room: number;
}

/** What `generateDungeon` gives. Places are [column, row] from the north-west. Plain data. */
export interface Dungeon {
  readonly size: Vec2;
  readonly legend: readonly string[];
  /** Indices into the legend, row by row from the north. All but `wall` and `prop` can be walked on. */
  readonly cells: Uint8Array;
  readonly rooms: readonly Readonly<Room>[];
  /** For caves: the index of each cell's room, or -1 in rock. */
  readonly chambers?: Int32Array;
  readonly links: readonly Link[];
  readonly doors: readonly Door[];
  /** Each faces away from the wall that holds its stairs. */
  readonly entrance: Spot;
  readonly exit: Spot;
  /** The rooms on a shortest walk from the entrance to the exit, in order. */
  readonly route: readonly number[];
  readonly props: readonly Prop[];
  /** Rooms that were planned and left as rock, since no corridor fitted. It is seldom above 0. */
  readonly lostRooms: number;
}

/** A dungeon before it is furnished. */
export interface Layout extends Omit<Dungeon, 'legend' | 'rooms' | 'props'> {
  readonly rooms: Room[];
}

export function newRoom(at: Vec2, size: Vec2, center: Vec2, depth = 0): Room {
  return { at, size, center, kind: 'hall', depth, distance: 0 };
}

export function stepsBetween(from: Vec2, to: Vec2): number {
  return Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]);
}
