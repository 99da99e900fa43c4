import { checkCount, refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkLimit } from '../../values/limits.js';
import type { ExampleGrid } from '../../values/tile-set.js';
import { CellBox, checkSize, placeOf, volumeOf } from '../cell-box.js';
import { checkNotEmpty, groupByKey, Pairs, type Rules } from './rules.js';
import { findWindows } from './windows.js';

/** Options of `overlappingRules`. */
export interface OverlappingOptions {
  /** Cells along each side of a window, from 2 to 8. The default is 3. */
  readonly n?: number;
  /** How many forms of each window are used: itself, its mirror image, then both turned thrice. The default is all 8. */
  readonly symmetry?: number;
  /** Whether the example wraps around, as it does by default. A 3D example never wraps from top to bottom. */
  readonly periodicInput?: boolean;
  /** Whether the bottom of the output is like the bottom of the example, and nowhere else is. */
  readonly ground?: boolean;
}

const MOST_NAMES = 65_536;

function checkExample(example: ExampleGrid, flags: Record<string, boolean>): Vec3 {
  for (const [name, flag] of Object.entries(flags)) if (typeof flag !== 'boolean') refuse(name, flag, 'true or false');
  const size = checkSize('example.size', example?.size);
  const { cells, legend } = example;
  const count = volumeOf(size);
  checkLimit('wfcExampleCells', count, 'cells in this example', 'Crop it: a few dozen cells square is usual.');
  checkNotEmpty('example.legend', legend, 'names');
  checkCount('example.legend.length', legend.length, 1, MOST_NAMES);
  if (cells?.length !== count) refuse('example.cells.length', cells?.length, `${count}, as its size says`);
  for (let cell = 0; cell < count; cell++)
    if (legend[cells[cell]] === undefined) checkCount(`example.cells[${cell}]`, cells[cell], 0, legend.length - 1);
  return size;
}

function namesOf({ legend }: ExampleGrid): Pick<Rules, 'legend' | 'variants' | 'learnt'> {
  return { legend: [...legend], variants: legend.map((base) => ({ base, turn: 0, mirrored: false })), learnt: true };
}

/**
 * Rules that allow the pairs of neighbours found in an example. A tile's weight is how often it occurs there.
 *
 * @example
 * const rules = adjacencyRules({ size: [3, 2], legend: ['sea', 'sand'], cells: [0, 0, 1, 0, 1, 1] });
 */
export function adjacencyRules(example: ExampleGrid, options: { readonly periodicInput?: boolean } = {}): Rules {
  checkKeys(options, 'periodicInput');
  const { periodicInput = false } = options;
  const box = new CellBox(checkExample(example, { periodicInput }), [periodicInput, periodicInput, false]);
  const { cells } = example;
  const tiles = [...new Set(Array.from(cells))].sort((a, b) => a - b);
  checkLimit('wfcPatterns', tiles.length, 'distinct tiles in this example', 'Use one with fewer tiles or colours.');
  const patternOf = new Map(tiles.map((tile, pattern) => [tile, pattern]));
  const patterns = Uint16Array.from(cells, (tile) => patternOf.get(tile) ?? 0);
  const weights = new Float64Array(tiles.length);
  const pairs = new Pairs(box.sides, tiles.length);
  for (let cell = 0; cell < box.cells; cell++) {
    weights[patterns[cell]]++;
    for (let side = 1; side < box.sides; side += 2) {
      const other = box.beside(cell, side);
      if (other >= 0) pairs.add(patterns[cell], side, patterns[other]);
      else if (box.periodic[side >> 1]) pairs.add(patterns[cell], side, patterns[cell]);
    }
  }
  return { ...namesOf(example), window: [1, 1, 1], patterns: Uint16Array.from(tiles), weights, allowed: pairs.lists() };
}

/** Two windows may be neighbours if they agree where they overlap. */
function overlaps(patterns: Uint16Array, window: Vec3): number[][][] {
  const volume = volumeOf(window);
  const offsets = Array.from({ length: volume }, (_, offset) => offset);
  const faces = Array.from({ length: window[2] > 1 ? 6 : 4 }, (_, side) => {
    const hidden = side & 1 ? 0 : window[side >> 1] - 1;
    const shared = offsets.filter((offset) => placeOf(offset, window)[side >> 1] !== hidden);
    return Array.from({ length: patterns.length / volume }, (_, pattern) =>
      shared.map((offset) => patterns[pattern * volume + offset]).join(),
    );
  });
  return faces.map((keys, side) => {
    const facing = groupByKey(faces[side ^ 1]);
    return keys.map((key) => facing.get(key) ?? []);
  });
}

/**
 * Rules under which every window of n by n cells in the output occurs in an example. In a 3D example the windows are n
 * levels high too, and are turned and mirrored about the vertical.
 *
 * @example
 * const rules = overlappingRules({ size: [4, 4], legend: ['floor', 'wall'], cells }, { n: 2 });
 */
export function overlappingRules(example: ExampleGrid, options: OverlappingOptions = {}): Rules {
  checkKeys(options, 'n symmetry periodicInput ground');
  const { n = 3, symmetry = 8, periodicInput = true, ground = false } = options;
  checkCount('n', n, 2, 8);
  checkCount('symmetry', symmetry, 1, 8);
  const size = checkExample(example, { periodicInput, ground });
  if (!periodicInput && n > Math.min(size[0], size[1]))
    refuse('n', n, `no more than the example's size, ${size[0]} by ${size[1]}, or set periodicInput`);
  const window: Vec3 = [n, n, Math.min(n, size[2])];
  const { patterns, weights, ...layers } = findWindows({ size, cells: example.cells, window, symmetry, periodicInput });
  const rules = { ...namesOf(example), window, patterns, weights, allowed: overlaps(patterns, window) };
  return ground ? { ...rules, ground: layers } : rules;
}
