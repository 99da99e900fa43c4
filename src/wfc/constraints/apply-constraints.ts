import { checkChoice, refuse } from '../../mesh/check-options.js';
import { WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';
import type { Board } from '../board.js';
import { indexOf, placeOf, volumeOf } from '../cell-box.js';
import { tileFinder } from '../rules/rules.js';
import { LEVEL_SIDES, SIDES, sideNumbers } from '../sides.js';
import type {
  BanConstraint,
  BorderConstraint,
  Constraint,
  FixConstraint,
  PathConstraint,
  Watcher,
} from './constraint.js';
import { Count } from './count.js';
import { readExits } from './exits.js';
import { Path } from './path.js';
import { cellsBetween, cellsWhere, keepPatterns, keepTiles, readPlace, rimOf } from './restrictions.js';

const KEYS = {
  fix: 'tiles at to',
  ban: 'tiles at to',
  border: 'tiles sides',
  beyond: 'tiles sides',
  ground: 'tiles',
  count: 'tiles min max exactly',
  path: 'tiles sockets exits through',
};

function checkShape(constraint: Constraint, path: string): void {
  checkChoice(`${path}.type`, constraint?.type, Object.keys(KEYS));
  const known = KEYS[constraint.type].split(' ');
  const stray = Object.keys(constraint).find((key) => key !== 'type' && !known.includes(key));
  if (stray === undefined) return;
  const message = `A constraint of the type ${constraint.type} takes no "${stray}". ${suggest(stray, known)}`;
  throw new WorldloomError('UNKNOWN_KEY', message, { path: `${path}.${stray}` });
}

/** The windows that reach the bottom of the output are those that reached the bottom of the example. */
function layGround(board: Board): void {
  const { ground, window } = board.rules;
  if (!ground) return;
  const { box } = board.wave;
  const lowest = Math.max(0, board.box.size[1] - window[1]);
  const heightOf = (cell: number): number => {
    const [, row, level] = placeOf(cell, box.size);
    return window[2] > 1 ? level : lowest - row;
  };
  const reason = { path: 'ground' };
  keepPatterns(
    board,
    cellsWhere(box, (cell) => heightOf(cell) === 0),
    ground.bottom,
    reason,
  );
  keepPatterns(
    board,
    cellsWhere(box, (cell) => heightOf(cell) > 0),
    ground.above,
    reason,
  );
}

/** Along a periodic axis one cell long, a cell is its own neighbour. */
function closeThinAxes(board: Board): void {
  const { box } = board.wave;
  for (const [side, lists] of board.rules.allowed.entries()) {
    if (!box.periodic[side >> 1] || box.size[side >> 1] > 1) continue;
    const fitting = [...lists.keys()].filter((pattern) => lists[pattern].includes(pattern));
    keepPatterns(board, box.rims.keys(), fitting, { path: 'periodic', side });
  }
}

function applyBox(
  board: Board,
  { type, at, to }: FixConstraint | BanConstraint,
  tiles: Set<number>,
  path: string,
): void {
  let cells: Iterable<number> = board.box.rims.keys();
  if (type === 'fix' || at !== undefined || to !== undefined) {
    const one = readPlace(board, at, `${path}.at`);
    cells = cellsBetween(board.box, one, to === undefined ? one : readPlace(board, to, `${path}.to`));
  }
  keepTiles(board, cells, (tile) => tiles.has(tile) === (type === 'fix'), { path });
}

function applyGround(board: Board, tiles: Set<number>, path: string): void {
  const { box } = board;
  const side = SIDES.indexOf(box.size[2] > 1 ? 'down' : 'south');
  const above = cellsWhere(box, (cell) => ((box.rims[cell] >> side) & 1) === 0);
  keepTiles(board, rimOf(box, side), (tile) => tiles.has(tile), { path });
  keepTiles(board, above, (tile) => !tiles.has(tile), { path });
}

function applyBorder(board: Board, { type, sides }: BorderConstraint, tiles: Set<number>, path: string): void {
  const { allowed, window } = board.rules;
  const { box } = board.wave;
  for (const side of sideNumbers(sides ?? SIDES.slice(0, LEVEL_SIDES), `${path}.sides`)) {
    if (side >= (type === 'border' ? 2 * board.axes : allowed.length))
      refuse(`${path}.sides`, SIDES[side], 'west, east, north or south, as this grid is flat');
    if (type === 'border') {
      keepTiles(board, rimOf(board.box, side), (tile) => tiles.has(tile), { path, side });
      continue;
    }
    // The window one step outside must have the tiles all along its outer edge.
    const edge = side & 1 ? window[side >> 1] - 1 : 0;
    const offsets = [...Array(volumeOf(window)).keys()].filter((offset) => placeOf(offset, window)[side >> 1] === edge);
    const outside = allowed[side ^ 1].filter((_, pattern) =>
      offsets.every((at) => tiles.has(board.tileOf(pattern, at))),
    );
    keepPatterns(board, rimOf(box, side), [...new Set(outside)].flat(), { path, side });
  }
}

function applyPath(board: Board, constraint: PathConstraint, path: string): Watcher {
  const routes = readExits(board.rules, constraint, path);
  const { through = [] } = constraint;
  if (!Array.isArray(through)) refuse(`${path}.through`, through, 'a list of cells');
  const cells = through.map((place, at) => indexOf(readPlace(board, place, `${path}.through[${at}]`), board.box.size));
  keepTiles(board, cells, (tile) => routes[tile] !== 0, { path });
  return new Path(board, routes, path);
}

/** Narrows the cells that constraints name, and gives the constraints that must follow the search. */
export function applyConstraints(board: Board, constraints: readonly Constraint[]): Watcher[] {
  if (!Array.isArray(constraints)) refuse('constraints', constraints, 'a list');
  closeThinAxes(board);
  layGround(board);
  const find = tileFinder(board.rules);
  return (constraints as readonly Constraint[]).flatMap((constraint, index) => {
    const path = `constraints[${index}]`;
    checkShape(constraint, path);
    if (constraint.type === 'path') return applyPath(board, constraint, path);
    const tiles = new Set(find(constraint.tiles, `${path}.tiles`));
    if (tiles.size === 0) refuse(`${path}.tiles`, constraint.tiles, 'one or more tiles');
    if (constraint.type === 'count') return new Count(board, constraint, [...tiles], path);
    if (constraint.type === 'ground') applyGround(board, tiles, path);
    else if (constraint.type === 'fix' || constraint.type === 'ban') applyBox(board, constraint, tiles, path);
    else applyBorder(board, constraint, tiles, path);
    return [];
  });
}
