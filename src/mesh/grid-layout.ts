import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { Positions } from '../values/samples.js';
import { checkCoordinate, checkPositive, checkWhole, refuse } from './check-options.js';

/** A size this close to a whole number of cells is one: 0.9 / 0.3 is not quite 3. */
const WHOLE_CELL = 1e-6;

/** Two of three: `size`, `subdivisions` and `cellSize`. */
export interface GridOptions {
  /** Metres per side, or along X and along Z. */
  readonly size?: number | Vec2;
  /** Cells per side, or along X and along Z. */
  readonly subdivisions?: number | Vec2;
  /** Metres per cell, or along X and along Z. If it does not divide the size, the cells shrink to fit. */
  readonly cellSize?: number | Vec2;
  /** x and z of the middle of the grid. Default [0, 0]. */
  readonly center?: Vec2;
}

/** Point (column, row) of a grid lies at `corner + [column * stepX, row * stepZ]`. */
export interface GridLayout {
  /** Points along X: one more than the cells. */
  readonly columns: number;
  /** Points along Z. */
  readonly rows: number;
  readonly stepX: number;
  readonly stepZ: number;
  /** The least x and z. */
  readonly corner: Vec2;
}

function along(axis: number, name: string, value: number | Vec2 | undefined): number {
  if (typeof value === 'number') return value;
  if (!Array.isArray(value) || value.length !== 2) refuse(name, value, 'one number, or two as [x, z]');
  return value[axis];
}

function layOutAxis(options: GridOptions, axis: number): { cells: number; step: number; size: number } {
  let size = options.size === undefined ? undefined : along(axis, 'size', options.size);
  let cells = 0;
  if (size !== undefined) checkPositive('size', size);
  if (options.subdivisions !== undefined) {
    cells = along(axis, 'subdivisions', options.subdivisions);
    checkWhole('subdivisions', cells, 1);
    if (size !== undefined) return { cells, step: size / cells, size };
  }
  const step = along(axis, 'cellSize', options.cellSize);
  checkPositive('cellSize', step);
  size ??= cells * step;
  checkPositive('size', size);
  cells ||= Math.max(1, Math.ceil(size / step - WHOLE_CELL));
  return { cells, step: Math.abs(size / step - cells) <= WHOLE_CELL ? step : size / cells, size };
}

function checkCombination(options: GridOptions): void {
  const given = (['size', 'subdivisions', 'cellSize'] as const).filter((key) => options?.[key] !== undefined);
  if (given.length === 2) return;
  throw new WorldloomError(
    given.length < 2 ? 'MISSING_VALUE' : 'INVALID_VALUE',
    `This grid has ${given.length > 0 ? `{ ${given.join(', ')} }` : 'no size'}; give two of size, subdivisions and cellSize.`,
  );
}

/**
 * Where the points of a grid lie.
 *
 * @example
 * const { columns, rows, stepX, stepZ, corner } = gridLayout({ size: [100, 50], cellSize: 2 });
 */
export function gridLayout(options: GridOptions): GridLayout {
  checkKeys(options ?? {}, 'size subdivisions cellSize center');
  checkCombination(options);
  const { center = [0, 0] } = options;
  if (!Array.isArray(center) || center.length !== 2) refuse('center', center, 'two numbers as [x, z]');
  checkCoordinate('center[0]', center[0]);
  checkCoordinate('center[1]', center[1]);
  const x = layOutAxis(options, 0);
  const z = layOutAxis(options, 1);
  checkLimit('samples', (x.cells + 1) * (z.cells + 1), 'points in one grid', 'Use fewer or larger cells.');
  const corner: Vec2 = [center[0] - x.size / 2, center[1] - z.size / 2];
  return { columns: x.cells + 1, rows: z.cells + 1, stepX: x.step, stepZ: z.step, corner };
}

/**
 * The corners of a grid's cells, row by row from the north-west: the order of `gridMesh`'s vertices and heights.
 *
 * @example
 * const { x, z } = gridPoints({ subdivisions: [10, 4], cellSize: 5, center: [200, 0] });
 */
export function gridPoints(options: GridOptions): Positions {
  const { columns, rows, stepX, stepZ, corner } = gridLayout(options);
  const x = new Float64Array(columns * rows);
  const z = new Float64Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      x[row * columns + column] = corner[0] + column * stepX;
      z[row * columns + column] = corner[1] + row * stepZ;
    }
  }
  return { x, z };
}
