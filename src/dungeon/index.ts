// Dungeons and caves as grids.

export type { Door, Dungeon, Link, Prop, PropKind, Room, RoomKind, Spot } from './dungeon.js';
export { generateDungeon } from './generate-dungeon.js';
export type { DungeonOptions } from './options.js';
