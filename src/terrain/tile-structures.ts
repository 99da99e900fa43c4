// Which of a land's walls, houses and towers go out with a tile.

import { contentHash } from '../math/content-hash.js';
import { type Box, boxesTouch } from '../values/box.js';
import type { Land } from '../values/land.js';
import { LIMITS } from '../values/limits.js';
import type { MeshSize } from '../values/mesh.js';
import type { MeshThing } from '../values/things.js';
import type { Tile } from '../values/tile-source.js';
import type { Buildings, Structure } from '../values/works.js';
import { masonryHash } from './land-masonry.js';
import type { TileOptions } from './land-tiles.js';

function* structuresIn(land: Land, tile: Tile, bounds: Box | undefined): Generator<[Buildings, Structure]> {
  for (const { buildings } of land.works) {
    if (!buildings || !boxesTouch(buildings.extent, tile.bounds)) continue;
    for (const structure of buildings.structures(tile.bounds, land, bounds)) yield [buildings, structure];
  }
}

/** Each is whole and the same at any tile size. A coarser tile has their cheap form. */
export function tileStructures(land: Land, tile: Tile, { bounds, lod = 0, colliders }: TileOptions): MeshThing[] {
  return [...structuresIn(land, tile, bounds)].flatMap(([buildings, structure]): MeshThing[] => {
    const { parts: _, origin: __, within: ___, ...label } = structure;
    const mesh = buildings.mesh(structure, tile.level === 0 && lod === 0 ? 'bricks' : 'cheap');
    if (!mesh) return [];
    const id = tile.level === 0 ? label.id : `${label.id}@${tile.level}`;
    const collider = colliders && (buildings.mesh(structure, 'collider') ?? buildings.mesh(structure, 'cheap'));
    return [{ ...label, id, mesh, ...(collider && { collider }) }];
  });
}

export function structuresKey(land: Land, tile: Tile, { bounds, lod = 0, colliders = false }: TileOptions): string {
  return contentHash(
    Array.from(structuresIn(land, tile, bounds), ([{ look }, { parts, ...rest }]) => [
      [lod > 0, colliders, rest],
      [look, ...parts].map(masonryHash),
    ]),
  );
}

/** About what the bricks of a finest tile come to. It plans no more once they are too many for a build. */
export function measureStructures(land: Land, tile: Tile, bounds: Box | undefined): MeshSize {
  const total = { vertices: 0, triangles: 0 };
  for (const [buildings, structure] of structuresIn(land, tile, bounds)) {
    const { vertices, triangles } = buildings.measure(structure);
    total.vertices += vertices;
    total.triangles += triangles;
    if (total.triangles > LIMITS.triangles) break;
  }
  return total;
}
