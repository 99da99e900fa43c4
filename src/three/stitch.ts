import type { TileLines } from '../terrain/tile-surface.js';
import type { Sides } from './ground-tree.js';

/** For each vertex of an edge, the next one in `direction` that a neighbour with this stride also has. */
function collapse(lines: Float64Array, stride: number, direction: 1 | -1): Uint16Array {
  const last = lines.length - 1;
  const kept = new Uint16Array(lines.length);
  for (let step = 0, target = 0; step <= last; step++) {
    const at = direction < 0 ? step : last - step;
    if (at === 0 || at === last || lines[at] % stride === 0) target = at;
    kept[at] = target;
  }
  return kept;
}

/**
 * Rewrites the triangles of a tile's outermost cells so that each edge uses only the vertices that the neighbour on
 * that side has, leaving no gap and no T-junction. Every cell keeps its place in the index; some triangles lose their area.
 */
export function stitch(indices: Uint16Array | Uint32Array, { columns, rows }: TileLines, strides: Sides<number>): void {
  // The corners that the cells' diagonals cut off are the north-west and south-east. Collapsing away from them would
  // fold a triangle over.
  const north = collapse(columns, strides[0], -1);
  const east = collapse(rows, strides[1], 1);
  const south = collapse(columns, strides[2], 1);
  const west = collapse(rows, strides[3], -1);
  const lastColumn = columns.length - 1;
  const lastRow = rows.length - 1;
  const vertex = (column: number, row: number): number => {
    const keptColumn = row === 0 ? north[column] : row === lastRow ? south[column] : column;
    const keptRow = column === 0 ? west[row] : column === lastColumn ? east[row] : row;
    return keptRow * columns.length + keptColumn;
  };
  for (let row = 0; row < lastRow; row++) {
    const step = row === 0 || row === lastRow - 1 ? 1 : Math.max(lastColumn - 1, 1);
    for (let column = 0; column < lastColumn; column += step) {
      const at = 6 * (row * lastColumn + column);
      indices[at] = vertex(column, row);
      indices[at + 1] = vertex(column, row + 1);
      indices[at + 2] = vertex(column + 1, row);
      indices[at + 3] = indices[at + 2];
      indices[at + 4] = indices[at + 1];
      indices[at + 5] = vertex(column + 1, row + 1);
    }
  }
}
