import { formatCount } from '../../values/limits.js';
import type { Board } from '../board.js';
import { impossible } from '../explain.js';
import type { Count } from './count.js';

/** Counts of tiles within a set, no two of which share one, from the greediest. */
function disjointWithin(counts: readonly Count[], tiles: ReadonlySet<number>): Count[] {
  const free = new Set(tiles);
  return counts
    .toSorted((one, other) => other.min - one.min)
    .filter((count) => {
      if (count.min === 0 || !count.tiles.every((tile) => free.has(tile))) return false;
      for (const tile of count.tiles) free.delete(tile);
      return true;
    });
}

/** Refuses counts that together ask for more than the grid, or another count, allows. No search could prove that. */
export function checkCounts(board: Board, counts: readonly Count[]): void {
  const { legend } = board.rules;
  const grid = { tiles: legend.keys(), max: board.box.cells, path: 'the grid' };
  for (const cap of [grid, ...counts]) {
    const others = counts.filter((count) => count !== cap);
    const asking = disjointWithin(others, new Set(cap.tiles));
    const asked = asking.reduce((sum, { min }) => sum + min, 0);
    if (asked <= cap.max) continue;
    const paths = asking.map(({ path }) => path).join(' and ');
    const text = `the tiles of ${paths} must number ${formatCount(asked)}, but ${cap.path} has room for ${formatCount(cap.max)}`;
    throw impossible({ text, details: { path: asking[0].path, tile: legend[asking[0].tiles[0]] } });
  }
}
