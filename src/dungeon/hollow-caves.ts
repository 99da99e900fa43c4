// Caves by a cellular automaton (Johnson, Yannakakis and Togelius, 2010), joined by the shortest tunnels that do it.

import { clamp } from '../math/scalar.js';
import type { Dice } from './dice.js';
import { CORRIDOR, FLOOR, WALL } from './dungeon.js';
import { cellsThatAre, flood, walkBack } from './flood.js';
import { Groups } from './groups.js';
import type { Settings } from './options.js';

/** A cell is open next if this many of the nine around it are. */
const MAJORITY = 5;
/** Every block this wide has some cave, so that caves fill a narrow or a rocky dungeon too. */
const BLOCK = 14;
const POCKET = 3;

function automaton({ size: [columns, rows], rock, smoothing }: Settings, dice: Dice): Uint8Array {
  let cells = new Uint8Array(columns * rows);
  let next = new Uint8Array(columns * rows);
  for (let row = 1; row < rows - 1; row++)
    for (let column = 1; column < columns - 1; column++)
      cells[column + columns * row] = dice.next() < rock ? WALL : FLOOR;
  for (let step = 0; step < smoothing; step++) {
    for (let row = 1; row < rows - 1; row++) {
      let cell = columns * row + 1;
      let left = 0;
      let middle = cells[cell - columns] + cells[cell] + cells[cell + columns];
      for (const end = cell + columns - 2; cell < end; cell++) {
        const right = cells[cell + 1 - columns] + cells[cell + 1] + cells[cell + 1 + columns];
        next[cell] = left + middle + right >= MAJORITY ? FLOOR : WALL;
        left = middle;
        middle = right;
      }
    }
    [cells, next] = [next, cells];
  }
  return cells;
}

/** Opens the rock in a square about a cell, moved to lie within the border. */
function hollow(cells: Uint8Array, [columns, rows]: readonly number[], cell: number, width: number, as: number): void {
  const half = (width - 1) >> 1;
  const west = clamp((cell % columns) - half, 1, Math.max(columns - 1 - width, 1));
  const north = clamp(Math.floor(cell / columns) - half, 1, Math.max(rows - 1 - width, 1));
  for (let row = north; row < Math.min(north + width, rows - 1); row++)
    for (let column = west; column < Math.min(west + width, columns - 1); column++)
      cells[column + columns * row] ||= as;
}

function addPockets(cells: Uint8Array, size: readonly number[], dice: Dice): void {
  const [columns, rows] = size;
  const [across, down] = size.map((length) => Math.ceil(length / BLOCK));
  const open = new Int32Array(across * down);
  for (let row = 0; row < rows; row++) {
    const first = across * Math.floor((row * down) / rows);
    for (let column = 0; column < columns; column++)
      open[first + Math.floor((column * across) / columns)] += cells[column + columns * row];
  }
  for (const [block, count] of open.entries()) {
    if (count >= POCKET) continue;
    const column = Math.floor((((block % across) + 0.2 + 0.6 * dice.next()) * columns) / across);
    const row = Math.floor(((Math.floor(block / across) + 0.2 + 0.6 * dice.next()) * rows) / down);
    hollow(cells, size, column + columns * row, POCKET, FLOOR);
  }
}

/** All caves grow into the rock at once, and a tunnel is dug wherever two that are not yet joined meet. */
function tunnel(cells: Uint8Array, { size, corridorWidth }: Settings): void {
  const [columns, rows] = size;
  const open = cellsThatAre('open', cells);
  const inside = new Uint8Array(cells.length);
  for (let row = 1; row < rows - 1; row++) inside.fill(1, columns * row + 1, columns * (row + 1) - 1);
  const grown = flood(size, open, inside);
  const { order, steps, source } = grown;
  const groups = new Groups(open.length);
  const moves = [1, columns, -1, -columns];
  for (let at = 0; at < order.length && groups.count > 1; at++) {
    const cell = order[at];
    for (const move of moves) {
      const next = cell + move;
      if (steps[next] < 0 || steps[next] > steps[cell] || groups.together(source[cell], source[next])) continue;
      groups.join(source[cell], source[next]);
      if (steps[cell] === 0) continue;
      for (const dug of [...walkBack(grown, cell, columns), ...walkBack(grown, next, columns)])
        hollow(cells, size, dug, corridorWidth, CORRIDOR);
    }
  }
}

/** Opens each place where two open cells touch only at a corner, which would look like a way and be none. */
function openCorners(cells: Uint8Array, columns: number): void {
  for (let cell = columns; cell < cells.length - columns - 1; cell++) {
    const solid = cells[cell] === WALL;
    if (solid === (cells[cell + 1] === WALL) || solid === (cells[cell + columns] === WALL)) continue;
    if (solid !== (cells[cell + columns + 1] === WALL)) continue;
    cells[solid ? cell : cell + 1] = FLOOR;
    // That may make another in the row above.
    cell = Math.max(cell - columns - 2, columns - 1);
  }
}

/** Rock and open cells, with a way between any two of those. */
export function hollowCaves(settings: Settings, dice: Dice): Uint8Array {
  const cells = automaton(settings, dice);
  addPockets(cells, settings.size, dice);
  tunnel(cells, settings);
  openCorners(cells, settings.size[0]);
  return cells;
}
