import { perAxis } from '../../values/vectors.js';
import type { CellBox } from '../cells.js';

/** Cells of `scale` blocks a side, for a far view. Each shows the block at its middle. */
export class Zoom {
  private readonly shifts: readonly number[];

  /** `level` is a layer on which cells start at every scale, so that the sea keeps its height. */
  constructor(
    readonly scale: number,
    level: number,
  ) {
    this.shifts = [0, scale > 1 ? level : 0, 0];
  }

  /** The first block of a cell. */
  start(axis: number, cell: number): number {
    return cell * this.scale + this.shifts[axis];
  }

  /** The block that a cell shows. */
  shown(axis: number, cell: number): number {
    return this.start(axis, cell) + (this.scale >> 1);
  }

  /** The first cell that shows this block or a later one. */
  cellFrom(axis: number, block: number): number {
    return Math.ceil((block - this.shifts[axis] - (this.scale >> 1)) / this.scale) + 0;
  }

  /** The cells that show the blocks of a box. */
  cellsOf({ min, max }: CellBox): CellBox {
    return {
      min: perAxis((axis) => this.cellFrom(axis, min[axis])),
      max: perAxis((axis) => this.cellFrom(axis, max[axis])),
    };
  }
}

/** Columns of cells, from `x` and `z`. */
export interface Footprint {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly depth: number;
  readonly zoom: Zoom;
}

/** The blocks that a footprint covers, at every height. */
export function blocksUnder({ x, z, width, depth, zoom }: Footprint): CellBox {
  return {
    min: [zoom.start(0, x), -Infinity, zoom.start(2, z)],
    max: [zoom.start(0, x + width), Infinity, zoom.start(2, z + depth)],
  };
}
