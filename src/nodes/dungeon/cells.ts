import { AHEAD, type Dungeon, type Spot, WALL } from '../../dungeon/dungeon.js';
import { cellBehind } from '../../dungeon/stairs.js';
import type { Box, Vec2 } from '../../values/box.js';

/** Cells along a side of the largest block of rock, so that views and tiles can leave some out. */
export const BLOCK = 8;

/** A dungeon's cells, as the things that are built on them see them. */
export class Cells {
  /** `flights` are the stairs that are built into the solid cells behind them. */
  constructor(
    readonly dungeon: Dungeon,
    readonly flights: readonly Spot[],
  ) {}

  at([column, row]: Vec2): number {
    const { size, cells } = this.dungeon;
    // A gate in the south border stays open beyond it.
    return column >= 0 && row >= 0 && column < size[0] ? cells[column + size[0] * Math.min(row, size[1] - 1)] : WALL;
  }

  isSolid(cell: Vec2): boolean {
    return this.at(cell) === WALL;
  }

  /** Whether an open cell has a wall behind it that is not the arch of a flight. */
  hasWall(spot: Spot): boolean {
    const isArch = ({ at, facing }: Spot): boolean =>
      facing === spot.facing && at[0] === spot.at[0] && at[1] === spot.at[1];
    return !this.isSolid(spot.at) && this.isSolid(cellBehind(spot)) && !this.flights.some(isArch);
  }

  /** The same spot, some cells along +X of a model that stands there. */
  beside({ at, facing }: Spot, cells: number): Spot {
    const [east, south] = AHEAD[facing / 90];
    return { at: [at[0] + cells * south, at[1] - cells * east], facing };
  }

  *open(): Generator<Vec2> {
    const { size, cells } = this.dungeon;
    for (let cell = 0; cell < cells.length; cell++)
      if (cells[cell] !== WALL) yield [cell % size[0], Math.floor(cell / size[0])];
  }

  /** Boxes that together cover each solid cell once, but for the flights. */
  *rockBoxes(): Generator<Box> {
    const { size, cells } = this.dungeon;
    const [columns] = size;
    const left = cells.map((cell) => (cell === WALL ? 1 : 0));
    for (const [column, row] of this.flights.map(cellBehind)) left[column + columns * row] = 0;
    for (let first = 0; first < left.length; first++) {
      if (!left[first]) continue;
      const [west, north] = [first % columns, Math.floor(first / columns)];
      let [width, depth] = [1, 0];
      while (width < BLOCK && west + width < columns && left[first + width]) width++;
      for (let start = first; depth < BLOCK && start < left.length; start += columns, depth++) {
        if (left.subarray(start, start + width).includes(0)) break;
        left.fill(0, start, start + width);
      }
      yield [west, north, west + width, north + depth];
    }
  }
}
