import { type Box, boxesTouch } from '../values/box.js';

const FINEST_CELL = 4;
/** Cells this many apart share a list, which does no harm. */
const WRAP = 32768;

function keyOf(column: number, row: number): number {
  return (column & (WRAP - 1)) * WRAP + (row & (WRAP - 1));
}

/** Finds items of any size by their boxes. Each is listed once, by its first corner, in a grid of cells that could hold it. */
export class Nearby<Item extends { readonly box: Box }> {
  private readonly grids = new Map<number, Map<number, Item[]>>();

  add(item: Item): void {
    const { box } = item;
    let size = FINEST_CELL;
    while (size < box[2] - box[0] || size < box[3] - box[1]) size *= 4;
    const grid = this.grids.get(size) ?? new Map<number, Item[]>();
    this.grids.set(size, grid);
    const key = keyOf(Math.floor(box[0] / size), Math.floor(box[1] / size));
    if (!grid.get(key)?.push(item)) grid.set(key, [item]);
  }

  /** In no fixed order. */
  touching(box: Box): Item[] {
    const found: Item[] = [];
    const take = (items: readonly Item[] | undefined): void => {
      if (items) for (const item of items) if (boxesTouch(item.box, box)) found.push(item);
    };
    for (const [size, grid] of this.grids) {
      const west = Math.floor(box[0] / size) - 1;
      const north = Math.floor(box[1] / size) - 1;
      const east = Math.floor(box[2] / size);
      const south = Math.floor(box[3] / size);
      if ((east - west + 1) * (south - north + 1) > Math.min(grid.size, WRAP)) grid.forEach(take);
      else {
        for (let row = north; row <= south; row++)
          for (let column = west; column <= east; column++) take(grid.get(keyOf(column, row)));
      }
    }
    return found;
  }

  /** Drops the items that lie wholly north of a line. */
  forget(north: number): void {
    for (const grid of this.grids.values()) {
      for (const [key, items] of grid) {
        const kept = items.filter(({ box }) => box[3] >= north);
        if (kept.length === 0) grid.delete(key);
        else grid.set(key, kept);
      }
    }
  }
}
