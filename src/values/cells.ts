import type { Box } from './box.js';

/** The cell of a lattice of the given size that owns a coordinate, judged by the products that bound the cells. */
export function cellOf(coordinate: number, size: number): number {
  const guess = Math.floor(coordinate / size);
  if (guess * size > coordinate) return guess - 1;
  // Adding zero turns -0 into 0, which hashes and prints as one.
  return (guess + 1) * size <= coordinate ? guess + 1 : guess + 0;
}

/** The square cells, row by row, that share some area with the box; at least one. */
export function cellsOf(box: Box, size: number): Box[] {
  const cells: Box[] = [];
  const firstX = cellOf(box[0], size);
  const firstZ = cellOf(box[1], size);
  for (let z = firstZ; z === firstZ || z * size < box[3]; z++) {
    for (let x = firstX; x === firstX || x * size < box[2]; x++) {
      cells.push([x * size, z * size, (x + 1) * size, (z + 1) * size]);
    }
  }
  return cells;
}
