// Which parts of a land's roads, bridges and water surfaces go out with a tile.

import { clamp } from '../math/scalar.js';
import { clipMesh } from '../mesh/clip-mesh.js';
import { type Box, boxOwns, intersectBoxes, nearestWithin } from '../values/box.js';
import type { Ground, Land } from '../values/land.js';
import type { Mesh } from '../values/mesh.js';
import { type Axis, padLattice } from '../values/samples.js';
import type { MeshThing } from '../values/things.js';
import type { Tile } from '../values/tile-source.js';
import { lazy } from '../values/value.js';
import { createGround } from './ground.js';
import { tileLattice } from './tile-surface.js';

/** How far a raised piece stays above coarse ground, as a share of that ground's cell: depth buffers need some. */
const CLEARANCE = 0.01;

function ownsPiece(tile: Tile, { origin, positions, indices }: Mesh, bounds: Box | undefined): boolean {
  const [x, z] = [0, 2].map((axis) => origin[axis] + positions[3 * indices[0] + axis]);
  return boxOwns(tile.bounds, ...nearestWithin(bounds, [x, z]));
}

/**
 * A tile's ground upside down: the gap under an inverted triangle is then how deep the upright one is buried. Past the
 * tile's apron it repeats the edge, so that no neighbour's ground is made.
 */
function invertedGround({ surface }: Land, tile: Tile): Ground {
  const own = padLattice(tileLattice(tile, surface.cellSize), 1);
  const heights = lazy(() => surface.heights(own));
  const within = (index: number, { start, count }: Axis): number => clamp(index - start, 0, count - 1);
  return createGround({
    cellSize: [own.x.step, own.z.step],
    sample: ({ x, z }) =>
      new Float64Array(x.count * z.count).map((_, at) => {
        const row = within(z.start + Math.floor(at / x.count), own.z);
        return -heights()[row * own.x.count + within(x.start + (at % x.count), own.x)];
      }),
  });
}

function raiseOver(inverted: Ground, mesh: Mesh): Mesh {
  const { origin, indices, positions } = mesh;
  const clearance = CLEARANCE * Math.max(...inverted.cellSize);
  const raised = positions.slice();
  const triangle = new Float64Array(9);
  for (let first = 0; first < indices.length; first += 3) {
    for (let at = 0; at < 9; at++) {
      const axis = at % 3;
      const place = origin[axis] + positions[3 * indices[first + (at - axis) / 3] + axis];
      triangle[at] = axis === 1 ? -place : place;
    }
    const lift = inverted.gapUnder(triangle) + clearance;
    for (let corner = first; corner < first + 3; corner++) {
      const at = 3 * indices[corner] + 1;
      raised[at] = Math.max(raised[at], positions[at] + lift);
    }
  }
  return { ...mesh, positions: raised };
}

/**
 * A finest tile gets whole the pieces that start in it, so that they are the same at any tile size; only `bounds` cuts
 * them. A coarser one gets what lies over it, raised where its ground would cover that.
 */
export function tilePieces(land: Land, tile: Tile, bounds: Box | undefined): MeshThing[] {
  const coarse = tile.level > 0;
  const within = coarse ? intersectBoxes(tile.bounds, bounds ?? tile.bounds) : bounds;
  const inverted = coarse && land.works.length > 0 ? invertedGround(land, tile) : undefined;
  return land.works.flatMap((works) =>
    works.pieces(tile.bounds, land.surface).flatMap(({ draped, ...piece }): MeshThing[] => {
      const mesh = within ? clipMesh(piece.mesh, within) : piece.mesh;
      if (!mesh) return [];
      if (!inverted) return ownsPiece(tile, mesh, bounds) ? [{ ...piece, mesh }] : [];
      const id = `${piece.id}/${tile.x},${tile.z}@${tile.level}`;
      return [{ ...piece, id, mesh: draped ? raiseOver(inverted, mesh) : mesh }];
    }),
  );
}
