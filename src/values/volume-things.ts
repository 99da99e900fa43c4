// The things of a volume, which come with its finest tiles.

import { everywhere, intersectBoxes, padBox } from './box.js';
import { boxOfExtent, extentsTouch } from './extents.js';
import { checkLimit } from './limits.js';
import type { Extent } from './mesh.js';
import { type Instances, type Thing, thingWithId } from './things.js';
import type { Volume, VolumeTile } from './volume.js';
import { rootsIn } from './volume-tiles.js';

/** The finest tiles that touch an extent. */
export function finestTilesIn(volume: Volume, extent: Extent, childrenOf = volume.children): VolumeTile[] {
  const touches = (tile: VolumeTile): boolean => extentsTouch(tile.extent, extent);
  const box = intersectBoxes(padBox(boxOfExtent(extent), volume.cellSize), everywhere());
  let tiles = box ? rootsIn(volume, box).filter(touches) : [];
  for (let level = volume.topLevel; level > 0; level--) {
    checkLimit('cells', 4 * tiles.length, 'tiles (an estimate) at once', 'Ask about a smaller space.');
    tiles = tiles.flatMap((tile) => childrenOf.call(volume, tile)).filter(touches);
  }
  return tiles;
}

/** At least the things anchored in an extent. */
export function instancesNear(volume: Volume, extent: Extent): Instances[] {
  const tiles = finestTilesIn(volume, extent);
  const across = volume.tileSize / volume.cellSize;
  checkLimit('samples', tiles.length * across * across, 'columns of cells to list at once', 'Look in a smaller space.');
  return tiles.flatMap((tile) => volume.content(tile).instances);
}

export function findInVolume(volume: Volume, id: string): Thing | undefined {
  const home = volume.locate ? volume.locate(id) : volume.extent;
  return home && thingWithId(instancesNear(volume, home), id);
}
