// The tiles of a planet: a quadtree on each face of the cube.

import { powerOfTwo } from '../math/exponential.js';
import type { Vec2, Vec3 } from '../values/box.js';
import type { Extent } from '../values/mesh.js';
import { rangeOf } from '../values/samples.js';
import type { TileAddress, VolumeTile } from '../values/volume.js';
import { directionAt, foldCell } from './cube-sphere.js';
import { placesAt } from './places.js';
import { type Shell, sampleHeights } from './shell.js';

export interface Quadtree extends Shell {
  /** Along a tile: an even number. */
  readonly tileCells: number;
  readonly topLevel: number;
  /** The mean width of the finest cells, in metres. */
  readonly cellSize: number;
  readonly seaLevel?: number;
}

/** Vertices of one face at one level: `columns` by `rows` of them, counted at that level. */
export interface Window {
  readonly face: number;
  readonly level: number;
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** The side of a square with a sixth of the unit sphere's area. */
export const FACE_WIDTH = Math.sqrt((2 * Math.PI) / 3);
const MOST_TILE_CELLS = 64;
const LEAST_TILE_CELLS = 4;
/** Cells along a tile from which its extent is estimated. */
const SURVEY = 6;

/** The tree whose cells are as near to `cellSize` as even tiles allow, and no wider. */
export function divide(radius: number, cellSize: number): Omit<Quadtree, 'radius' | 'height'> {
  const wanted = (FACE_WIDTH * radius) / cellSize;
  let topLevel = 0;
  while (wanted > MOST_TILE_CELLS * powerOfTwo(topLevel)) topLevel++;
  const tileCells = Math.max(2 * Math.ceil(wanted / powerOfTwo(topLevel + 1)), LEAST_TILE_CELLS);
  const cells = tileCells * powerOfTwo(topLevel);
  return { cells, tileCells, topLevel, cellSize: (FACE_WIDTH * radius) / cells };
}

export function tilesAcross({ topLevel }: Quadtree, level: number): number {
  return powerOfTwo(topLevel - level);
}

export function windowOf({ tileCells }: Quadtree, { face = 0, level, x, z }: TileAddress): Window {
  return { face, level, column: x * tileCells, row: z * tileCells, columns: tileCells + 1, rows: tileCells + 1 };
}

/** The places across a tile's sides: toward lesser columns, greater columns, lesser rows and greater rows. */
export function placesAround(tree: Quadtree, { face = 0, level, x, z }: TileAddress): TileAddress[] {
  return [-1, 1, 0, 0].map((step, side) => {
    const [own, column, row] = foldCell(tilesAcross(tree, level), face, x + step, z + [0, 0, -1, 1][side]);
    return { face: own, level, x: column, y: 0, z: row };
  });
}

/**
 * Samples one of the squares into which a face is cut. A field has no known bounds, so `heights` has room for what lies
 * between the samples: half their range, and a slope of 50 degrees.
 */
export function surveyTile(
  shell: Shell,
  squares: number,
  face: number,
  x: number,
  z: number,
): { directions: Vec3[]; heights: Vec2 } {
  const across = SURVEY * squares;
  const directions: Vec3[] = [];
  for (let row = 0; row <= SURVEY; row++)
    for (let column = 0; column <= SURVEY; column++)
      directions.push(directionAt(across, face, SURVEY * x + column, SURVEY * z + row));
  const [low, high] = rangeOf(sampleHeights(shell, placesAt(directions, shell.radius)));
  const room = (high - low) / 2 + (0.6 * FACE_WIDTH * shell.radius) / across;
  return { directions, heights: [low - room, high + room] };
}

function extentOfTile(tree: Quadtree, { face = 0, level, x, z }: TileAddress): Extent {
  const { directions, heights } = surveyTile(tree, tilesAcross(tree, level), face, x, z);
  // The sea stands this much higher between the samples.
  const spacing = 2 / (SURVEY * tilesAcross(tree, level));
  const bulge = (tree.radius * spacing * spacing) / 2;
  const [inner, outer] = [heights[0], Math.max(heights[1], (tree.seaLevel ?? -Infinity) + bulge)].map(
    (height) => tree.radius + height,
  );
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const [least, most] = rangeOf(directions.map((direction) => direction[axis]));
    return rangeOf([least * inner, least * outer, most * inner, most * outer]);
  });
  return { min: [xs[0], ys[0], zs[0]], max: [xs[1], ys[1], zs[1]] };
}

export function tileAt(tree: Quadtree, address: TileAddress): VolumeTile {
  const { level } = address;
  const geometricError = level === 0 ? 0 : tree.cellSize * powerOfTwo(level);
  return { ...address, extent: extentOfTile(tree, address), geometricError };
}

export function childrenOf({ face, level, x, z }: TileAddress): TileAddress[] {
  if (level === 0) return [];
  return [0, 1, 2, 3].map((at) => ({ face, level: level - 1, x: 2 * x + (at & 1), y: 0, z: 2 * z + (at >> 1) }));
}
