import { WALL } from './dungeon.js';

export interface Flood {
  /** The cells that were reached, nearest first. */
  readonly order: Int32Array;
  /** For each cell: its steps from the nearest source, or -1, and that source's place in their list. */
  readonly steps: Int32Array;
  readonly source: Int32Array;
}

/** A breadth-first search along rows and columns, through the cells that are not 0 in `open`. Its border must be 0. */
export function flood(size: readonly number[], sources: ArrayLike<number>, open: Uint8Array): Flood {
  const [columns, rows] = size;
  const order = new Int32Array(columns * rows);
  const steps = new Int32Array(columns * rows).fill(-1);
  const source = new Int32Array(columns * rows).fill(-1);
  const moves = [1, columns, -1, -columns];
  let count = sources.length;
  order.set(sources);
  for (let at = 0; at < count; at++) {
    steps[order[at]] = 0;
    source[order[at]] = at;
  }
  for (let at = 0; at < count; at++) {
    const cell = order[at];
    for (let move = 0; move < 4; move++) {
      const next = cell + moves[move];
      if (!open[next] || steps[next] !== -1) continue;
      steps[next] = steps[cell] + 1;
      source[next] = source[cell];
      order[count++] = next;
    }
  }
  return { order: order.subarray(0, count), steps, source };
}

/** The cells from one back to its source, both included. */
export function walkBack({ steps, source }: Flood, from: number, columns: number): number[] {
  const cells = [from];
  for (let cell = from; steps[cell] > 0; cells.push(cell)) {
    const here = cell;
    const nearer = (next: number): boolean => steps[next] === steps[here] - 1 && source[next] === source[here];
    cell = [here - 1, here - columns, here + 1].find(nearer) ?? here + columns;
  }
  return cells;
}

/** The cells that are rock, or those that are not, in order. */
export function cellsThatAre(state: 'rock' | 'open', cells: Uint8Array): Int32Array {
  const listed = new Int32Array(cells.length);
  const isRock = state === 'rock';
  let found = 0;
  for (let cell = 0; cell < cells.length; cell++) if ((cells[cell] === WALL) === isRock) listed[found++] = cell;
  return listed.subarray(0, found);
}
