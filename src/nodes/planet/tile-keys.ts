import { contentHash } from '../../math/content-hash.js';
import { directionAt } from '../../planet/cube-sphere.js';
import type { Planet } from '../../planet/planet.js';
import { tilesAcross } from '../../planet/quadtree.js';
import { type Box, padBox, type Vec3 } from '../../values/box.js';
import { type TileAddress, tileName, type Volume } from '../../values/volume.js';

/** Where fields are read for the part of a planet within an angle of a unit vector, seen from above. */
export function boxOfCap({ radius }: Planet, [x, , z]: Vec3, angle: number): Box {
  return padBox([x * radius, z * radius, x * radius, z * radius], angle * radius);
}

/** A volume's keys, from one that covers what is read on the sphere in a box. */
export function keysOf(planet: Planet, keyOnSphere: (box: Box) => string): Pick<Volume, 'key' | 'tileKey'> {
  return {
    // Ground in any box may rise from nearly anywhere on the sphere.
    key: () => keyOnSphere(padBox([0, 0, 0, 0], planet.radius)),
    tileKey(tile: TileAddress): string {
      const across = tilesAcross(planet.tree, tile.level);
      const middle = directionAt(across, tile.face ?? 0, tile.x + 0.5, tile.z + 0.5);
      // Wide enough for the seams, whose normals come from the coarser level.
      return contentHash(keyOnSphere(boxOfCap(planet, middle, 3 / across)), tileName(tile));
    },
  };
}
