import { powerOfTwo } from '../math/exponential.js';
import { type Box, intersectBoxes, type Vec2 } from '../values/box.js';
import { type Axis, coveringLattice } from '../values/samples.js';
import type { Tile, TileSource } from '../values/tile-source.js';

/** Each tile's index along one axis with its two edges. The outermost edges are the box's own. */
function spans(axis: Axis, cells: number, low: number, high: number): [index: number, from: number, to: number][] {
  const first = Math.floor(axis.start / cells);
  const last = Math.floor((axis.start + axis.count - 2) / cells);
  return Array.from({ length: last - first + 1 }, (_, offset) => {
    const index = first + offset;
    return [
      index,
      index === first ? low : index * cells * axis.step,
      index === last ? high : (index + 1) * cells * axis.step,
    ];
  });
}

/** A quadtree of tiles that are `cells` cells across at every level, cut to the box asked for and to `bounds`. */
export function tileGrid(cellSize: Vec2, cells: Vec2, bounds: Box | undefined): Pick<TileSource, 'tiles' | 'children'> {
  const tiles = (wanted: Box, level = 0): Tile[] => {
    const box = bounds ? intersectBoxes(wanted, bounds) : wanted;
    if (!box) return [];
    const stride = powerOfTwo(level);
    const lattice = coveringLattice(box, cellSize[0] * stride, cellSize[1] * stride);
    const geometricError = level === 0 ? 0 : Math.max(...cellSize) * stride;
    const columns = spans(lattice.x, cells[0], box[0], box[2]);
    return spans(lattice.z, cells[1], box[1], box[3]).flatMap(([z, minZ, maxZ]) =>
      columns.map(([x, minX, maxX]): Tile => ({ level, x, z, bounds: [minX, minZ, maxX, maxZ], geometricError })),
    );
  };
  return { tiles, children: (tile) => (tile.level > 0 ? tiles(tile.bounds, tile.level - 1) : []) };
}
