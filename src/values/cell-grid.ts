// What dungeons and wave function collapse give: a kind of tile in each cell. All of it is plain data.

import type { Box, Vec2, Vec3 } from './box.js';
import type { AttributeValue } from './things.js';
import type { TileSet } from './tile-set.js';
import type { TiledSource } from './tiled.js';

/** Red, green, blue and alpha bytes in sRGB, row by row from the top. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
}

/** How one entry of a legend is drawn. */
export interface CellLook {
  /** `#rrggbb` or `#rrggbbaa`; an alpha of 0 is an empty cell. Default: a colour of its own. */
  readonly color?: string;
  /** In place of a colour. */
  readonly image?: Pixels;
  /** Of the image: 0 to 3 quarter turns anticlockwise; 4 to 7 are those, then mirrored left to right. */
  readonly turn?: number;
  /** @internal With `CellGrid.tiled`: its global tile id in each layer, with Tiled's flip flags. 0 is no tile. */
  readonly gids?: readonly number[];
}

/** A room, a door or a marker. */
export interface GridObject {
  readonly id: string;
  /** Its class in Tiled. */
  readonly type?: string;
  /** The column and row of its cell, or of its north-west one. */
  readonly at: Vec2;
  /** Columns and rows. Without it, it is a point in the middle of its cell. */
  readonly size?: Vec2;
  readonly properties?: Readonly<Record<string, AttributeValue>>;
}

/** Named cells in 2D or 3D, such as a dungeon's or a Tiled map's. Plain data. */
export interface CellGrid {
  /** Columns and rows, and in 3D, levels. */
  readonly size: Vec2 | Vec3;
  readonly legend: readonly string[];
  /** Indices into the legend: from the west, row by row from the north, level by level from the bottom. */
  readonly cells: Uint8Array | Uint16Array | Uint32Array | Int32Array;
  /** Where its cells lie in the world, unless it is turned. */
  readonly bounds?: Box;
  /** One for each entry of the legend. */
  readonly looks?: readonly CellLook[];
  /** Named lists, such as `rooms`. Each is a key in JSON and an object layer in Tiled. */
  readonly objects?: Readonly<Record<string, readonly GridObject[]>>;
  /** More keys for its JSON. */
  readonly extras?: Readonly<Record<string, unknown>>;
  /** @internal The Tiled map that its tiles come from. */
  readonly tiled?: TiledSource;
}

/** A tile set with its pictures. */
export interface TileSetFile {
  readonly set: TileSet;
  /** Those that were found, by tile: `corner`, or in a unique set, `corner 2`. */
  readonly images: Readonly<Record<string, Pixels>>;
}
