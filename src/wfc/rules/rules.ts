import { refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import { CELL_COLOR } from '../../values/cell-colors.js';
import { checkLimit } from '../../values/limits.js';
import { type ProblemDetails, WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';

/** One way round of a tile: `base`, turned anticlockwise by quarters, and then perhaps mirrored from west to east. */
export interface Variant {
  readonly base: string;
  readonly turn: number;
  readonly mirrored: boolean;
  /** By side, where the rules came from sockets. */
  readonly sockets?: readonly string[];
}

type Allowed = readonly (readonly (readonly number[])[])[];

/**
 * What may lie beside what. The solver chooses among patterns: each is one tile, or a window of several that overlaps
 * its neighbours. Plain data.
 */
export interface Rules {
  /** The names of the tiles. A solved grid's cells are indices into it. */
  readonly legend: readonly string[];
  /** What each entry of the legend is. */
  readonly variants: readonly Variant[];
  /** @internal Columns, rows and levels of a pattern. */
  readonly window: Vec3;
  /** @internal The tiles of each pattern in turn. */
  readonly patterns: Uint16Array;
  /** How often each pattern is chosen. */
  readonly weights: Float64Array;
  /** @internal For each of four or six sides, and each pattern, the patterns that may lie there. Equal lists may be one array. */
  readonly allowed: Allowed;
  /** @internal Whether the rules were learnt from an example, whose rim may hold tiles that fit nowhere else. */
  readonly learnt?: boolean;
  /** @internal The patterns that may lie along the bottom, and those that may lie above it. */
  readonly ground?: { readonly bottom: readonly number[]; readonly above: readonly number[] };
}

/** A tile or several. A tile's bare name stands for all its turns. */
export type TileNames = string | readonly string[];

export interface NamedVariant extends Variant {
  readonly name: string;
  readonly weight: number;
}

/** Sums of weights stay finite. */
const HEAVIEST = 1e15;

export function checkNotEmpty(name: string, list: unknown, of: string): void {
  if (!Array.isArray(list) || list.length === 0) refuse(name, list, `a list of one or more ${of}`);
}

export function checkTileCount(count: number): void {
  checkLimit('wfcPatterns', count, 'tiles, counting each turn,', 'Use fewer tiles, or fewer turns of them.');
}

/** Checks what every kind of tile has, and gives its weight. */
export function checkTile({ name, weight = 1 }: { name: string; weight?: number }, where: ProblemDetails = {}): number {
  if (typeof name !== 'string' || name.trim() === '') refuse("A tile's name", name, 'some text');
  if (typeof weight === 'number' && weight >= 0 && weight <= HEAVIEST) return weight;
  const message = `The weight of "${name}" is ${weight}; give a number from 0 to 1e15.`;
  throw new WorldloomError('INVALID_VALUE', message, where);
}

export function unknownName(kind: string, name: string, known: Iterable<string>, where?: ProblemDetails): never {
  const message = `There is no ${kind} named "${name}". ${suggest(String(name), [...new Set(known)])}`;
  throw new WorldloomError('UNKNOWN_NAME', message, where);
}

export function repeatedName(name: string, where?: ProblemDetails): never {
  throw new WorldloomError('INVALID_VALUE', `Two tiles are named "${name}". Give each a name of its own.`, where);
}

/** Makes a function that finds tiles by name, as indices into the legend. `path` is where the names were written. */
export function tileFinder({
  legend,
  variants,
}: Pick<Rules, 'legend' | 'variants'>): (names: TileNames, path: string) => number[] {
  const byName = new Map<string, number[]>();
  for (const [tile, name] of legend.entries()) {
    for (const key of new Set([variants[tile].base, name])) {
      if (!byName.get(key)?.push(tile)) byName.set(key, [tile]);
    }
  }
  return (names, path) => {
    if (typeof names !== 'string' && !Array.isArray(names)) refuse(path, names, "a tile's name, or a list of names");
    return [names].flat().flatMap((name) => {
      // Paint programs show colours in capitals.
      const found = byName.get(name) ?? (CELL_COLOR.test(name) ? byName.get(name.toLowerCase()) : undefined);
      return found ?? unknownName('tile', name, byName.keys(), { path });
    });
  };
}

/** Rules in which each pattern is one tile. */
export function rulesOfTiles(tiles: readonly NamedVariant[], allowed: Allowed): Rules {
  const names = new Set<string>();
  for (const { name } of tiles) names.has(name) ? repeatedName(name) : names.add(name);
  return {
    legend: [...names],
    variants: tiles.map(({ name, weight, ...variant }) => variant),
    window: [1, 1, 1],
    patterns: Uint16Array.from(tiles, (_, tile) => tile),
    weights: Float64Array.from(tiles, ({ weight }) => weight),
    allowed,
  };
}

/** The positions at which each key stands. */
export function groupByKey(keys: readonly string[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, key] of keys.entries()) if (!groups.get(key)?.push(index)) groups.set(key, [index]);
  return groups;
}

/** Gathers pairs of neighbours. */
export class Pairs {
  private readonly sets: Set<number>[][];

  constructor(sides: number, tiles: number) {
    this.sets = Array.from({ length: sides }, () => Array.from({ length: tiles }, () => new Set()));
  }

  add(tile: number, side: number, other: number): void {
    this.sets[side][tile].add(other);
    this.sets[side ^ 1][other].add(tile);
  }

  lists(): number[][][] {
    return this.sets.map((side) => side.map((set) => [...set]));
  }
}
