import { CELL_COLOR } from '../../values/cell-colors.js';
import type { CellGrid } from '../../values/cell-grid.js';
import { refuseTooNew } from '../../values/format-version.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { quote } from '../../values/quote.js';
import { NUMBER } from '../../values/text.js';

/** Numbers with commas between, `columns` to a line. */
export function rowsOfNumbers(numbers: ArrayLike<number>, columns: number): string {
  const rows: string[] = [];
  for (let at = 0; at < numbers.length; at += columns)
    rows.push(Array.prototype.slice.call(numbers, at, at + columns).join());
  return rows.join(',\n');
}

export function writeGridJson({ size, legend, cells, objects, extras }: CellGrid): string {
  const more = Object.entries({ ...objects, ...extras }).filter(
    ([key, value]) => value !== undefined && !['size', 'legend', 'cells'].includes(key),
  );
  const entries = [
    `"size": ${JSON.stringify(size)}`,
    `"legend": ${JSON.stringify(legend)}`,
    `"cells": [\n${rowsOfNumbers(cells, size[0])}\n]`,
    ...more.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`),
  ];
  return `{\n${entries.join(',\n')}\n}\n`;
}

/** Refuses a grid whose size, legend and cells do not agree. */
export function checkGrid(grid: unknown, code: 'INVALID_FILE' | 'INVALID_VALUE'): asserts grid is CellGrid {
  const { size, legend, cells } = (grid ?? {}) as Partial<CellGrid>;
  const refuse = (fault: string): never => {
    throw new WorldloomError(code, `A grid's ${fault}.`);
  };
  const isSize = Array.isArray(size) && size.every((side) => Number.isInteger(side) && side > 0);
  if (!isSize || size.length < 2 || size.length > 3) refuse(`size is two or three whole numbers; found ${quote(size)}`);
  if (!Array.isArray(legend) || legend.some((name) => typeof name !== 'string')) refuse('legend is a list of names');
  const count = (size as readonly number[]).reduce((product, side) => product * side);
  if (cells?.length !== count) refuse(`size asks for ${count} cells; found ${cells?.length ?? 'none'}`);
  for (let at = 0; at < count; at++) {
    const entry = cells?.[at] as number;
    if (typeof entry !== 'number' || legend?.[entry] === undefined)
      refuse(`cells count from 0 in its legend of ${legend?.length}; cell ${at} is ${quote(entry)}`);
  }
}

function unquoted(list: unknown): unknown {
  return Array.isArray(list)
    ? list.map((item) => (typeof item === 'string' && NUMBER.test(item) ? Number(item) : item))
    : list;
}

/** The size, legend and cells of a grid that was built to JSON. A name that is a colour is drawn in it. */
export function readGridJson(stored: Record<string, unknown>): CellGrid {
  refuseTooNew(stored.version, 'grids');
  const json: unknown = { size: unquoted(stored.size), legend: stored.legend, cells: unquoted(stored.cells) };
  checkGrid(json, 'INVALID_FILE');
  const { size, legend, cells } = json;
  checkLimit('wfcExampleCells', cells.length, 'cells', 'Use a smaller example.');
  checkLimit('gridLegend', legend.length, 'names in its legend', 'Use a smaller example.');
  const looks = legend.map((name) => (CELL_COLOR.test(name) ? { color: name } : {}));
  return { size, legend, cells: Uint16Array.from(cells), looks };
}
