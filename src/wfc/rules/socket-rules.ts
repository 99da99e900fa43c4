import { refuse } from '../../mesh/check-options.js';
import { checkKeys } from '../../values/check-keys.js';
import { LEVEL_SIDES, moveSide, SIDES, type Side } from '../sides.js';
import {
  checkNotEmpty,
  checkTile,
  checkTileCount,
  groupByKey,
  type NamedVariant,
  type Rules,
  repeatedName,
  rulesOfTiles,
  tileFinder,
  unknownName,
} from './rules.js';

/** A tile, and a name for the shape of each of its sides. */
export interface SocketTile {
  readonly name: string;
  /** Of each of its variants. The default is 1; at 0 it is a last resort. */
  readonly weight?: number;
  /**
   * On a level side, `road` fits `road`, and the lopsided `bank>` fits `bank<`. Up and down, which a flat set leaves
   * out, `flat` fits itself at any turn; `corner@0` to `corner@3` turn with the tile, and fit only themselves; and so do
   * `wall@0/2` and `wall@1/2`, which repeat each half turn.
   */
  readonly sockets: Readonly<Record<Exclude<Side, 'down' | 'up'>, string> & { down?: string; up?: string }>;
  /** How many quarter turns are used, starting with none. The default is 1. */
  readonly turns?: 1 | 2 | 4;
  /** Whether the mirror image of each turn is used too. */
  readonly mirror?: boolean;
}

/** Options of `socketRules`. */
export interface SocketOptions {
  /** Pairs of unlike sockets that also fit, however their tiles are turned. */
  readonly fits?: readonly (readonly [string, string])[];
  /** Pairs of tiles that never stand side by side, though their sockets fit. */
  readonly apart?: readonly (readonly [string, string])[];
}

const TURNING = /^(.+)@([0-3])(\/2)?$/;

function otherHand(socket: string): string {
  return socket.replace(/[<>]$/, (hand) => (hand === '<' ? '>' : '<'));
}

function moveSocket(socket: string, side: number, turn: number, mirrored: boolean): string {
  if (side < LEVEL_SIDES) return mirrored ? otherHand(socket) : socket;
  const [, name, start, half] = TURNING.exec(socket) ?? [];
  if (name === undefined) return socket;
  // Nothing says that the shape is its own mirror image, so it fits only another mirrored one.
  return `${name}@${(Number(start) + turn) % (half ? 2 : 4)}${half ?? ''}${mirrored ? ' mirrored' : ''}`;
}

/** A socket without its hand or its turn. */
export function socketName(socket: string): string {
  return socket.replace(/([<>]|@[0-3](\/2)?( mirrored)?)$/, '');
}

function variantsOf(tile: SocketTile, sides: number, path: string): NamedVariant[] {
  checkKeys(tile, 'name weight sockets turns mirror');
  const weight = checkTile(tile);
  const { name: base, turns = 1, mirror = false } = tile;
  if (![1, 2, 4].includes(turns)) refuse(`${path}.turns`, turns, '1, 2 or 4');
  if (typeof mirror !== 'boolean') refuse(`${path}.mirror`, mirror, 'true or false');
  checkKeys(tile.sockets ?? {}, SIDES.join(' '));
  const written = SIDES.slice(0, sides).map((side) => {
    const socket = tile.sockets?.[side];
    if (typeof socket === 'string' && socket !== '') return socket;
    return refuse(`${path}.sockets.${side}`, socket, `the name of the socket on the ${side} side of "${base}"`);
  });
  return (mirror ? [false, true] : [false]).flatMap((mirrored) =>
    Array.from({ length: turns }, (_, turn) => {
      const sockets = [...written];
      for (const [side, socket] of written.entries())
        sockets[moveSide(side, turn, mirrored)] = moveSocket(socket, side, turn, mirrored);
      const name = turns > 1 || mirror ? `${base} ${turn + (mirrored ? 4 : 0)}` : base;
      return { name, weight, base, turn, mirrored, sockets };
    }),
  );
}

function checkPairs(name: string, pairs: SocketOptions['fits'] = []): NonNullable<SocketOptions['fits']> {
  if (!Array.isArray(pairs)) refuse(name, pairs, 'a list of pairs of names');
  for (const [index, pair] of pairs.entries()) {
    if (!Array.isArray(pair) || pair.length !== 2 || pair.some((text) => typeof text !== 'string'))
      refuse(`${name}[${index}]`, pair, 'two names');
  }
  return pairs;
}

/** For each socket, the unlike ones that fit it. A name in `fits` with no hand or turn stands for them all. */
function extraFits(sockets: readonly string[], fits: SocketOptions['fits']): Map<string, string[]> {
  const extra = new Map(sockets.map((socket): [string, string[]] => [socket, []]));
  const known = [...extra.keys()];
  for (const [index, pair] of checkPairs('fits', fits).entries()) {
    const [ones, others] = pair.map((name) => {
      const found = known.filter((socket) => socket === name || socketName(socket) === name);
      return found.length > 0 ? found : unknownName('socket', name, known, { path: `fits[${index}]` });
    });
    for (const one of ones) extra.get(one)?.push(...others);
    for (const other of others) extra.get(other)?.push(...ones);
  }
  return extra;
}

/**
 * Rules from the sockets of each tile's sides, in 2D or 3D. Variants are named `bend 0` to `bend 3`, and their mirror
 * images `bend 4` to `bend 7`; a tile with one variant keeps its bare name.
 *
 * @example
 * const rules = socketRules([
 *   { name: 'grass', weight: 4, sockets: { west: 'grass', east: 'grass', north: 'grass', south: 'grass' } },
 *   { name: 'bend', turns: 4, sockets: { west: 'grass', east: 'road', north: 'road', south: 'grass' } },
 * ]);
 */
export function socketRules(tiles: readonly SocketTile[], options: SocketOptions = {}): Rules {
  checkKeys(options, 'fits apart');
  checkNotEmpty('tiles', tiles, 'tiles');
  checkTileCount(tiles.length);
  const solid = tiles.some((tile) => tile?.sockets?.up !== undefined || tile?.sockets?.down !== undefined);
  const sides = solid ? SIDES.length : LEVEL_SIDES;
  const variants = tiles.flatMap((tile, index) => variantsOf(tile, sides, `tiles[${index}]`));
  checkTileCount(variants.length);
  for (const [name, uses] of groupByKey(tiles.map(({ name }) => name))) if (uses.length > 1) repeatedName(name);

  const bySide = SIDES.slice(0, sides).map((_, side) => variants.map(({ sockets = [] }) => sockets[side]));
  const extra = extraFits(bySide.flat(), options.fits);
  const allowed = bySide.map((sockets, side) => {
    const facing = groupByKey(bySide[side ^ 1]);
    const lists = new Map<string, number[]>();
    for (const socket of new Set(sockets)) {
      const fitting = new Set([side < LEVEL_SIDES ? otherHand(socket) : socket, ...(extra.get(socket) ?? [])]);
      const list = [...fitting].flatMap((other) => facing.get(other) ?? []);
      lists.set(socket, list);
    }
    return sockets.map((socket) => lists.get(socket) ?? []);
  });

  const find = tileFinder({ legend: variants.map(({ name }) => name), variants });
  for (const [index, pair] of checkPairs('apart', options.apart).entries()) {
    const [ones, others] = pair.map((name) => new Set(find(name, `apart[${index}]`)));
    for (const lists of allowed.slice(0, LEVEL_SIDES)) {
      for (const one of ones) lists[one] = lists[one].filter((tile) => !others.has(tile));
      for (const other of others) lists[other] = lists[other].filter((tile) => !ones.has(tile));
    }
  }
  return rulesOfTiles(variants, allowed);
}
