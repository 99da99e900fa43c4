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

/** Spelled out, so that every surface has one shape and the loops that read them stay fast. */
export function tileSurface({ cellSize, stride, columns, rows }: TileLines, positions: Float32Array): TileSurface {
  return { cellSize, stride, columns, rows, positions };
}

/** A place along one axis in the tile's own cells. */
function toOwnCells(lines: Float64Array, stride: number, index: number): number {
  const cell = clamp(Math.floor(index / stride) - Math.floor(lines[0] / stride), 0, lines.length - 2) | 0;
  return cell + (index - lines[cell]) / (lines[cell + 1] - lines[cell]);
}

/** The height of a tile's triangles at a place given in finest cells. */
export function heightOnTile(surface: TileSurface, u: number, v: number): number {
  const { stride, columns, rows } = surface;
  return heightInOwnCells(surface, toOwnCells(columns, stride, u), toOwnCells(rows, stride, v));
}

function heightInOwnCells({ columns, rows, positions }: TileSurface, u: number, v: number): number {
  const column = Math.min(u | 0, columns.length - 2);
  const row = Math.min(v | 0, rows.length - 2);
  const alongX = u - column;
  const alongZ = v - row;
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
  const us = new Float64Array(x.count).map((_, column) => toOwnCells(columns, stride, (x.start + column) * step));
  let error = 0;
  for (let row = 0; row < z.count; row++) {
    const v = toOwnCells(rows, stride, (z.start + row) * step);
    for (let column = 0; column < x.count; column++) {
      const apart = Math.abs(heightInOwnCells(surface, us[column], v) - heights[row * x.count + column]);
      if (apart > error) error = apart;
    }
  }
  return error;
}
