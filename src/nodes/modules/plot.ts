// The ground that an assembly takes: the columns that hold a model.

import { findNearest } from '../../path/nearest.js';
import type { Vec2 } from '../../values/box.js';
import { createShapes, type Shapes } from '../../values/features.js';
import { cornersOf } from '../../values/flat.js';
import type { Positions } from '../../values/samples.js';
import type { Module } from './assembly.js';
import type { Frame } from './frame.js';

/** The step to the neighbour beyond each side of a cell, in the order of `Plot.corners`. */
const BEYOND: readonly Vec2[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export class Plot {
  /** Columns and rows, row by row. */
  readonly cells: Vec2[] = [];
  private readonly taken: Uint8Array;
  private readonly rim: Shapes;

  constructor(
    readonly frame: Frame,
    modules: readonly Module[],
  ) {
    const [columns, rows] = frame.size;
    this.taken = new Uint8Array(columns * rows);
    for (const { kind, place, covers = [place[0] + columns * place[1]] } of modules)
      if (kind.asset) for (const cell of covers) this.taken[cell] = 1;
    for (let at = 0; at < this.taken.length; at++)
      if (this.taken[at]) this.cells.push([at % columns, Math.floor(at / columns)]);
    this.rim = createShapes(
      'path',
      this.cells.flatMap((cell) => this.openSides(cell)),
    );
  }

  private has(column: number, row: number): boolean {
    const [columns, rows] = this.frame.size;
    return column >= 0 && row >= 0 && column < columns && row < rows && this.taken[column + columns * row] > 0;
  }

  /** In the world, clockwise from the north-west. */
  corners([column, row]: Vec2): Vec2[] {
    return cornersOf([column, row, column + 1, row + 1]).map((corner) => this.frame.toWorld(corner));
  }

  middle([column, row]: Vec2): Vec2 {
    return this.frame.toWorld([column + 0.5, row + 0.5]);
  }

  /** The ends of those sides of a cell that lie on the plot's rim. */
  openSides(cell: Vec2): [Vec2, Vec2][] {
    return BEYOND.flatMap(([east, south], side): [Vec2, Vec2][] => {
      if (this.has(cell[0] + east, cell[1] + south)) return [];
      const corners = this.corners(cell);
      return [[corners[side], corners[(side + 1) % 4]]];
    });
  }

  /** Metres to the rim: negative within it, and never past `maxDistance` either way. */
  distances(positions: Positions, maxDistance: number): Float64Array {
    return findNearest(positions, this.rim, { maxDistance }).distance.map((distance, at) => {
      const [column, row] = this.frame.toCells([positions.x[at], positions.z[at]]);
      return this.has(Math.floor(column), Math.floor(row)) ? -distance : distance;
    });
  }
}
