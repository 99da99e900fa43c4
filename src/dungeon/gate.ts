// A way in from the side, for a dungeon that stands on the ground.

import type { Vec2 } from '../values/box.js';
import { FLOOR, type Layout, type Spot, WALL } from './dungeon.js';

/** In cells of passage: what it is worth to be off a room's corner, and to be a cell nearer the middle of the side. */
const BROADSIDE = 2;
const CENTRING = 0.2;
/** What it costs to pass beside an open cell: more than any other score. */
const GRAZING = 1e8;

/** An entrance with nothing but rock between it and the south border, and as little of that as may be. */
export function gateEntrance({ size: [columns, rows], cells }: Pick<Layout, 'size' | 'cells'>): Spot {
  const lastOpen = Array.from({ length: columns }, (_, column) => {
    let row = rows - 1;
    while (row >= 0 && cells[column + columns * row] === WALL) row--;
    return row;
  });
  const scores = lastOpen.map((row, column) => {
    if (cells[column + columns * row] !== FLOOR) return -Infinity;
    const beside = [lastOpen[column - 1], lastOpen[column + 1]];
    const flanks = beside.some((other) => other > row) ? -GRAZING : Math.min(...beside) === row ? BROADSIDE : 0;
    return row + flanks - CENTRING * Math.abs(column - (columns - 1) / 2);
  });
  const column = scores.indexOf(Math.max(...scores));
  return { at: [column, lastOpen[column]], facing: 180 };
}

/** The cells from behind such an entrance to the border, which is the last of them. */
export function passageOf({ size, entrance: { at } }: Pick<Layout, 'size' | 'entrance'>): Vec2[] {
  return Array.from({ length: size[1] - 1 - at[1] }, (_, step) => [at[0], at[1] + 1 + step]);
}
