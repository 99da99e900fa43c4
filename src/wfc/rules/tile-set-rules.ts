import { checkKeys } from '../../values/check-keys.js';
import { type ProblemDetails, WorldloomError } from '../../values/problem.js';
import type { TileSet } from '../../values/tile-set.js';
import { EAST, LEVEL_SIDES, moveSide } from '../sides.js';
import {
  checkNotEmpty,
  checkTile,
  checkTileCount,
  type NamedVariant,
  Pairs,
  type Rules,
  repeatedName,
  rulesOfTiles,
  unknownName,
} from './rules.js';

/** For each of a tile's variants, the one that it becomes by a quarter turn, and by mirroring. */
interface Symmetry {
  readonly turned: readonly number[];
  readonly mirrored: readonly number[];
}

const SYMMETRIES = /* @__PURE__ */ new Map<string, Symmetry>([
  ['X', { turned: [0], mirrored: [0] }],
  ['I', { turned: [1, 0], mirrored: [0, 1] }],
  ['\\', { turned: [1, 0], mirrored: [1, 0] }],
  ['L', { turned: [1, 2, 3, 0], mirrored: [1, 0, 3, 2] }],
  ['T', { turned: [1, 2, 3, 0], mirrored: [0, 3, 2, 1] }],
  ['F', { turned: [1, 2, 3, 0, 7, 4, 5, 6], mirrored: [4, 5, 6, 7, 0, 1, 2, 3] }],
]);

/** A tile of the set, and the index of its first variant, or -1 if the subset leaves it out. */
interface Family extends Symmetry {
  readonly first: number;
}

/** Moves 0 to 3 are quarter turns, and 4 to 7 are the same followed by a mirroring. */
function moveVariant({ turned, mirrored }: Symmetry, variant: number, move: number): number {
  let moved = variant;
  for (let step = 0; step < move % 4; step++) moved = turned[moved];
  return move < 4 ? moved : mirrored[moved];
}

function lineOf({ line }: { line?: number }): ProblemDetails {
  return line === undefined ? {} : { line };
}

function namesIn({ tiles, subsets = {} }: TileSet, subset: string | undefined): Set<string> {
  const all = new Set(tiles.map(({ name }) => name));
  if (subset === undefined) return all;
  if (!Object.hasOwn(subsets, subset)) unknownName('subset', subset, Object.keys(subsets), { path: 'subset' });
  checkNotEmpty(`The subset "${subset}"`, subsets[subset], 'tiles');
  for (const name of subsets[subset]) if (!all.has(name)) unknownName('tile', name, all, { path: 'subset' });
  return new Set(subsets[subset]);
}

function findVariant(families: Map<string, Family>, text: string, where: ProblemDetails): [Family, number] {
  const written = String(text).trim();
  const [, name = written, move = '0'] = (!families.has(written) && /^(.*\S)\s+(\d+)$/.exec(written)) || [];
  const family = families.get(name) ?? unknownName('tile', name, families.keys(), where);
  if (Number(move) < 8) return [family, moveVariant(family, 0, Number(move))];
  throw new WorldloomError('INVALID_VALUE', `"${written}" has the turn ${move}; give one from 0 to 7.`, where);
}

/**
 * Rules from a tile set in the manner of mxgmn's simple tiled model. Each pair of neighbours also holds turned and
 * mirrored. Tiles are named `corner 2`, the number always written.
 *
 * @example
 * const rules = tileSetRules({
 *   tiles: [{ name: 'grass' }, { name: 'road', symmetry: 'I' }],
 *   neighbors: [{ left: 'grass', right: 'grass' }, { left: 'road', right: 'road' }, { left: 'road 1', right: 'grass' }],
 * });
 */
export function tileSetRules(set: TileSet, options: { subset?: string } = {}): Rules {
  checkKeys(options, 'subset');
  checkNotEmpty('tiles', set?.tiles, 'tiles');
  checkNotEmpty('neighbors', set.neighbors, 'pairs of tiles');
  const used = namesIn(set, options.subset);
  const families = new Map<string, Family>();
  const tiles: NamedVariant[] = [];
  for (const tile of set.tiles) {
    const { name, symmetry: letter = 'X' } = tile;
    const where = lineOf(tile);
    const weight = checkTile(tile, where);
    const symmetry = SYMMETRIES.get(letter) ?? unknownName('symmetry', letter, SYMMETRIES.keys(), where);
    if (families.has(name)) repeatedName(name, where);
    families.set(name, { ...symmetry, first: used.has(name) ? tiles.length : -1 });
    if (!used.has(name)) continue;
    for (const move of symmetry.turned.keys())
      tiles.push({ name: `${name} ${move}`, weight, base: name, turn: move % 4, mirrored: move >= 4 });
  }
  checkTileCount(tiles.length);

  const pairs = new Pairs(LEVEL_SIDES, tiles.length);
  for (const pair of set.neighbors) {
    const [left, leftVariant] = findVariant(families, pair.left, lineOf(pair));
    const [right, rightVariant] = findVariant(families, pair.right, lineOf(pair));
    if (left.first < 0 || right.first < 0) continue;
    for (let move = 0; move < 8; move++) {
      pairs.add(
        left.first + moveVariant(left, leftVariant, move),
        moveSide(EAST, move % 4, move >= 4),
        right.first + moveVariant(right, rightVariant, move),
      );
    }
  }
  return rulesOfTiles(tiles, pairs.lists());
}
