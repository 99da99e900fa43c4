import type { Box } from './box.js';
import type { Extent } from './mesh.js';
import type { Content } from './things.js';

/** One tile of a source. Plain data. */
export interface Tile {
  /** 0 is the finest; each level above is twice as wide. */
  readonly level: number;
  readonly x: number;
  readonly z: number;
  /** In a volume: its place in height, which tree it is in, and its bounds in all three axes. */
  readonly y?: number;
  readonly face?: number;
  readonly extent?: Extent;
  /** The part of the world that it shows, in f64. */
  readonly bounds: Box;
  /** The width in metres of the detail that it may leave out; 0 at the finest level. */
  readonly geometricError: number;
}

/** How every host reads a world, whatever it is made of. A tile is the same whenever and wherever it is computed. */
export interface TileSource {
  /** The tiles of one level (default 0) that cover the box, row by row. */
  tiles(box: Box, level?: number): Tile[];
  /** The tiles of the next finer level that make up this one; none at the finest. */
  children(tile: Tile): Tile[];
  /** A hash of all that decides the tile's content. */
  key(tile: Tile): string;
  /** The tile's own meshes, such as ground and water. */
  meshes(tile: Tile): Content['meshes'];
  /** The things anchored in the tile. On a land, only the finest level has any. */
  instances(tile: Tile): Content['instances'];
}
