import { powerOfTwo } from '../math/exponential.js';
import { clamp } from '../math/scalar.js';
import type { Vec2 } from '../values/box.js';
import type { Ground } from '../values/land.js';
import { type Axis, coveringLattice, type Lattice } from '../values/samples.js';
import type { Tile } from '../values/tile-source.js';

/** Where a tile's vertices lie on the finest lattice. */
export interface TileLines {
  readonly cellSize: Vec2;
  /** Finest cells to one of the tile's own. */
  readonly stride: number;
  /** Each column's and row's index in the finest lattice: multiples of `stride`, but for those at a world's edge. */
  readonly columns: Float64Array;
  readonly rows: Float64Array;
}

export interface TileSurface extends TileLines {
  /** x, y, z per vertex, row by row. Only y is read. */
  readonly positions: Float32Array;
}

/** Past this many levels finer, measuring a tile would cost far more than making it, and find little more. */
const MEASURED_LEVELS = 2;

export function tileLattice({ bounds, level }: Tile, cellSize: Vec2): Lattice {
  return coveringLattice(bounds, cellSize[0] * powerOfTwo(level), cellSize[1] * powerOfTwo(level));
}

export function tileLines(tile: Tile, cellSize: Vec2): TileLines {
  const stride = powerOfTwo(tile.level);
  const own = tileLattice(tile, cellSize);
  const finest = coveringLattice(tile.bounds, ...cellSize);
  const lines = ({ start, count }: Axis, within: Axis): Float64Array =>
    new Float64Array(count).map((_, at) => clamp((start + at) * stride, within.start, within.start + within.count - 1));
  return { cellSize, stride, columns: lines(own.x, finest.x), rows: lines(own.z, finest.z) };
}

function cellAlong(lines: Float64Array, stride: number, index: number): number {
  return clamp(Math.floor(index / stride) - Math.floor(lines[0] / stride), 0, lines.length - 2) | 0;
}

/** The height of a tile's triangles at a place given in finest cells. */
export function heightOnTile({ stride, columns, rows, positions }: TileSurface, u: number, v: number): number {
  const column = cellAlong(columns, stride, u);
  const row = cellAlong(rows, stride, v);
  const alongX = (u - columns[column]) / (columns[column + 1] - columns[column]);
  const alongZ = (v - rows[row]) / (rows[row + 1] - rows[row]);
  const north = 3 * (row * columns.length + column) + 1;
  const south = north + 3 * columns.length;
  if (alongX + alongZ <= 1) {
    const near = positions[north];
    return near + (positions[north + 3] - near) * alongX + (positions[south] - near) * alongZ;
  }
  const far = positions[south + 3];
  return far + (positions[south] - far) * (1 - alongX) + (positions[north + 3] - far) * (1 - alongZ);
}

/**
 * The most, in metres of height, that a tile's triangles stray from the ground two levels finer. That is the finest
 * ground for levels 1 and 2; above them it is an estimate from below.
 */
export function measureError(surface: TileSurface, ground: Ground): number {
  const { cellSize, stride, columns, rows } = surface;
  if (stride === 1) return 0;
  const step = Math.max(stride / powerOfTwo(MEASURED_LEVELS), 1);
  const axis = (lines: Float64Array, size: number): Axis => {
    const start = Math.ceil(lines[0] / step) + 0;
    return { start, count: Math.floor(lines[lines.length - 1] / step) - start + 1, step: size * step };
  };
  const x = axis(columns, cellSize[0]);
  const z = axis(rows, cellSize[1]);
  if (x.count < 1 || z.count < 1) return 0;
  const heights = ground.heights({ x, z });
  let error = 0;
  for (let row = 0; row < z.count; row++) {
    for (let column = 0; column < x.count; column++) {
      const shown = heightOnTile(surface, (x.start + column) * step, (z.start + row) * step);
      error = Math.max(error, Math.abs(shown - heights[row * x.count + column]));
    }
  }
  return error;
}
