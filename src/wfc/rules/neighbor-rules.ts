import { checkKeys } from '../../values/check-keys.js';
import { SIDES, type Side } from '../sides.js';
import {
  checkNotEmpty,
  checkTile,
  checkTileCount,
  type Rules,
  rulesOfTiles,
  type TileNames,
  tileFinder,
} from './rules.js';

/** A tile, and what may lie on each side of it. A side with no list takes any tile. */
export interface NeighborTile extends Partial<Record<Side, TileNames>> {
  readonly name: string;
  /** How often it is chosen, beside the others that fit. The default is 1; at 0 it is a last resort. */
  readonly weight?: number;
}

/**
 * Rules from lists of neighbours. Two tiles may meet only where neither one's list leaves the other out.
 *
 * @example
 * const wet = ['sea', 'sand'];
 * const rules = neighborRules([{ name: 'sea', west: wet, east: wet, north: wet, south: wet }, { name: 'sand' }, { name: 'grass' }]);
 */
export function neighborRules(tiles: readonly NeighborTile[]): Rules {
  checkNotEmpty('tiles', tiles, 'tiles');
  checkTileCount(tiles.length);
  const variants = tiles.map((tile) => {
    checkKeys(tile, `name weight ${SIDES.join(' ')}`);
    return { name: tile.name, weight: checkTile(tile), base: tile.name, turn: 0, mirrored: false };
  });
  const find = tileFinder({ legend: variants.map(({ name }) => name), variants });
  const listed = SIDES.map((side) =>
    tiles.map(({ [side]: names }, tile) =>
      names === undefined ? undefined : new Set(find(names, `tiles[${tile}].${side}`)),
    ),
  );
  const allowed = listed.map((lists, side) => {
    const facing = listed[side ^ 1];
    const open = [...facing.keys()].filter((other) => !facing[other]);
    const wantedBy = tiles.map((): number[] => []);
    for (const [other, list] of facing.entries()) for (const tile of list ?? []) wantedBy[tile].push(other);
    return lists.map((list, tile) => {
      if (list) return [...list].filter((other) => facing[other]?.has(tile) ?? true);
      return wantedBy[tile].length > 0 ? open.concat(wantedBy[tile]) : open;
    });
  });
  return rulesOfTiles(variants, allowed);
}
