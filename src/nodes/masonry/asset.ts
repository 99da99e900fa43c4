import { Masonry } from '../../masonry/masonry.js';
import { measureBricks } from '../../masonry/meshes/brick-mesh.js';
import { contentHash } from '../../math/content-hash.js';
import { hullOfVertices } from '../../mesh/convex-hull.js';
import { farthestFromAxis } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import type { MasonryLook } from '../../values/masonry.js';
import { extentOf, type Mesh } from '../../values/mesh.js';
import { rangeOf } from '../../values/samples.js';
import { between } from '../../values/vectors.js';
import { meshOf } from './buildings.js';
import { checkFloorLevel } from './checks.js';
import { doorsOf } from './features.js';
import type { Lot } from './lots.js';

/** The convex outline of what reaches the ground, a door's steps included. */
function footprintOf({ positions }: Mesh): Float64Array {
  return Float64Array.from(hullOfVertices(positions, (y) => y <= 0).flat());
}

/** Buildings on level ground as one model. That ground is its y = 0, and its footings lie below. */
export function assetOfLots(lots: readonly Lot[], look: MasonryLook, name: string, copyright?: string): Asset {
  const masonry = new Masonry();
  for (const lot of lots) checkFloorLevel(lot, () => 0);
  for (const { id, building, blame } of lots) blame(() => masonry.set(id, building));
  const parts = masonry.parts();
  const { triangles } = measureBricks(
    parts.flatMap(({ chunks }) => chunks),
    look,
  );
  checkLimit(
    'modelTriangles',
    triangles,
    'triangles of bricks in one model',
    'Give it a land, or raise its brickSize.',
  );
  const outline = lots.flatMap(({ lines }) => lines[0]);
  const [x, z] = [0, 1]
    .map((axis) => rangeOf(outline.map((corner) => corner[axis])))
    .map(([low, high]) => (low + high) / 2);
  const origin: Vec3 = [x, 0, z];
  const [bricks, cheap, collider] = (['bricks', 'cheap', 'collider'] as const).map(
    (form): Mesh => ({ ...meshOf({ parts, origin }, form, look), origin: [0, 0, 0] }),
  );
  const footprint = footprintOf(collider);
  const doors = lots.flatMap((lot) => doorsOf(lot, masonry.parts({ building: lot.id }), () => 0));
  return {
    name,
    hash: contentHash(name, parts, look, origin),
    levels: [[bricks], [cheap]],
    extent: extentOf([bricks]),
    footprint,
    footprintRadius: farthestFromAxis(footprint, 2),
    radius: farthestFromAxis(bricks.positions, 3),
    pivot: between(origin, [0, 0, 0]),
    sockets: doors.map(({ name: socket, position, yaw }) => ({
      name: socket,
      position: between(origin, position),
      yaw,
    })),
    collider,
    colliderOnRequest: true,
    rigid: true,
    copyright,
  };
}
