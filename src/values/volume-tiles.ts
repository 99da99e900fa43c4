import type { Box } from './box.js';
import { boxOfExtent } from './extents.js';
import { checkLimit } from './limits.js';
import type { Tile, TileSource } from './tile-source.js';
import type { TileAddress, Volume, VolumeTile } from './volume.js';

const FEWER = 'Output a part with --window, or a coarser level with --lod.';

/** Whether a tile has a part in a box, and does not merely touch it. */
export function reachesInto({ extent: { min, max } }: VolumeTile, box: Box): boolean {
  return min[0] < box[2] && max[0] > box[0] && min[2] < box[3] && max[2] > box[1];
}

/** The roots in a box. Too many are refused before they are listed. */
export function rootsIn(volume: Volume, box: Box): VolumeTile[] {
  const { min, max } = volume.extent;
  const within: Box = [
    Math.max(box[0], min[0]),
    Math.max(box[1], min[2]),
    Math.min(box[2], max[0]),
    Math.min(box[3], max[2]),
  ];
  if (within[0] >= within[2] || within[1] >= within[3]) return [];
  let side = volume.tileSize;
  for (let level = 0; level < volume.topLevel; level++) side *= 2;
  const count = Math.ceil((within[2] - within[0]) / side) * Math.ceil((within[3] - within[1]) / side);
  checkLimit('cells', count, 'columns of tiles at once', 'Ask for a smaller part of the world.');
  return volume.roots(within).filter((tile) => reachesInto(tile, box));
}

/** The tiles of one level that reach into a box, in a fixed order. */
export function volumeTilesIn(volume: Volume, box: Box, level: number): VolumeTile[] {
  let tiles = rootsIn(volume, box);
  for (let at = volume.topLevel; at > level; at--) {
    // A surface has about four children to a tile.
    checkLimit('cells', 4 * tiles.length, 'tiles (an estimate) at once', FEWER);
    tiles = tiles.flatMap((tile) => volume.children(tile)).filter((tile) => reachesInto(tile, box));
  }
  return tiles;
}

/** The places of a tile's own level across each of its sides. */
export function placesBeside(volume: Volume, tile: TileAddress): TileAddress[] {
  if (volume.beside) return volume.beside(tile);
  const { level, x, y, z, face } = tile;
  return [
    { level, face, x: x - 1, y, z },
    { level, face, x: x + 1, y, z },
    { level, face, x, y: y - 1, z },
    { level, face, x, y: y + 1, z },
    { level, face, x, y, z: z - 1 },
    { level, face, x, y, z: z + 1 },
  ];
}

export function parentOf({ level, x, y, z, face }: TileAddress): TileAddress {
  return { level: level + 1, x: Math.floor(x / 2), y: Math.floor(y / 2), z: Math.floor(z / 2), face };
}

/** A volume as hosts read any world. Its tiles are `VolumeTile`s too. */
export function volumeSource(volume: Volume): TileSource {
  const withBounds = (tile: VolumeTile): Tile => ({ ...tile, bounds: boxOfExtent(tile.extent) });
  const own = ({ bounds: _, ...tile }: Tile): VolumeTile => tile as VolumeTile;
  return {
    tiles: (box, level = 0) => volumeTilesIn(volume, box, level).map(withBounds),
    children: (tile) => (tile.level > 0 ? volume.children(own(tile)).map(withBounds) : []),
    key: (tile) => volume.tileKey(own(tile)),
    meshes: (tile) => volume.content(own(tile)).meshes,
    instances: (tile) => volume.content(own(tile)).instances,
  };
}
