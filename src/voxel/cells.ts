import type { BlockVolume } from '../values/blocks.js';
import type { Vec3 } from '../values/box.js';
import { perAxis } from '../values/vectors.js';

/** A volume without its block types. */
export type Cells = Pick<BlockVolume, 'origin' | 'size' | 'cells'>;

/** Whole cells from `min` up to, and not including, `max`. */
export interface CellBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

export function createCells(origin: Vec3, size: Vec3): Cells {
  return { origin, size, cells: new Uint8Array(size[0] * size[1] * size[2]) };
}

export function boxOfCells({ origin, size }: Omit<Cells, 'cells'>): CellBox {
  return { min: origin, max: perAxis((axis) => origin[axis] + size[axis]) };
}

export function overlap(a: CellBox, b: CellBox): CellBox | undefined {
  for (let axis = 0; axis < 3; axis++)
    if (!(Math.max(a.min[axis], b.min[axis]) < Math.min(a.max[axis], b.max[axis]))) return undefined;
  return {
    min: perAxis((axis) => Math.max(a.min[axis], b.min[axis])),
    max: perAxis((axis) => Math.min(a.max[axis], b.max[axis])),
  };
}

export function contains(outer: CellBox, inner: CellBox): boolean {
  return inner.min.every((low, axis) => low >= outer.min[axis] && inner.max[axis] <= outer.max[axis]);
}

/** Where a cell of the world lies among a volume's. */
export function indexIn({ origin, size }: Omit<Cells, 'cells'>, x: number, y: number, z: number): number {
  return x - origin[0] + size[0] * (y - origin[1] + size[1] * (z - origin[2]));
}

/** Copies the part that two volumes share. */
export function copyCells(from: Cells, to: Cells): void {
  const shared = overlap(boxOfCells(from), boxOfCells(to));
  if (!shared) return;
  const { min, max } = shared;
  const width = max[0] - min[0];
  // Whole rows lie end to end, and go in one copy.
  const rows = width === from.size[0] && width === to.size[0] ? max[1] - min[1] : 1;
  for (let z = min[2]; z < max[2]; z++) {
    for (let y = min[1]; y < max[1]; y += rows) {
      const start = indexIn(from, min[0], y, z);
      to.cells.set(from.cells.subarray(start, start + rows * width), indexIn(to, min[0], y, z));
    }
  }
}

/** Sets the part of a box that lies in the volume. */
export function fillCells(volume: Cells, box: CellBox, code: number): void {
  const shared = overlap(boxOfCells(volume), box);
  if (!shared) return;
  const { min, max } = shared;
  for (let z = min[2]; z < max[2]; z++) {
    for (let y = min[1]; y < max[1]; y++) {
      const start = indexIn(volume, min[0], y, z);
      volume.cells.fill(code, start, start + max[0] - min[0]);
    }
  }
}

/** Visits the places of a lattice, of cells of a given size, that a box reaches. */
export function eachPlace({ min, max }: CellBox, size: Vec3, visit: (place: Vec3) => void): void {
  // Adding zero turns -0 into 0.
  const first = perAxis((axis) => Math.floor(min[axis] / size[axis]) + 0);
  for (let z = first[2]; z * size[2] < max[2]; z++)
    for (let y = first[1]; y * size[1] < max[1]; y++)
      for (let x = first[0]; x * size[0] < max[0]; x++) visit([x, y, z]);
}
