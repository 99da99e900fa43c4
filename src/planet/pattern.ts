// Points a least distance apart all over a sphere. Each cell of a lattice throws one dart, and darts that are too close
// are settled by hashed priority in a fixed number of rounds, so a point depends only on a halo, over cube edges too.

import { hashInteger, hashSeed, type Seed, unitFloat } from '../math/hash.js';
import type { Vec3 } from '../values/box.js';
import { createPoints, type Points } from '../values/features.js';
import { between, lengthOf } from '../values/vectors.js';
import { type CellRange, cellsNear, directionAt } from './cube-sphere.js';
import { Neighbours } from './neighbours.js';
import { placesAt } from './places.js';
import { FACE_WIDTH } from './quadtree.js';

export interface Pattern {
  readonly radius: number;
  readonly spacing: number;
  readonly seed: Seed;
  /** Along an edge of the cube. A block is worked out, and cached, whole. */
  readonly blocks: number;
  readonly cells: number;
}

export type Block = readonly [face: number, column: number, row: number];

interface Dart {
  readonly id: Vec3;
  readonly direction: Vec3;
  readonly priority: number;
}

const BLOCK_CELLS = 32;
/** Of a cell, in spacings. The narrowest is 0.76 of the mean. */
const CELL_WIDTH = 0.7;
const ROUNDS = 2;
/** In spacings. */
const HALO = 2 * ROUNDS - 1;
const HALO_CELLS = Math.ceil(HALO / (0.76 * CELL_WIDTH));

export function createPattern(radius: number, spacing: number, seed: Seed): Pattern {
  const wanted = Math.max((FACE_WIDTH * radius) / (CELL_WIDTH * spacing), 1);
  const blocks = Math.ceil(wanted / BLOCK_CELLS);
  return { radius, spacing, seed, blocks, cells: blocks * Math.floor(wanted / blocks) };
}

/** The middle of a block, and an angle about it that holds all of it. */
export function capOf({ blocks }: Pattern, [face, column, row]: Block): [middle: Vec3, angle: number] {
  return [directionAt(blocks, face, column + 0.5, row + 0.5), 1.6 / blocks];
}

export function listBlocks(ranges: readonly CellRange[]): Block[] {
  const blocks: Block[] = [];
  for (const { face, columns, rows } of ranges)
    for (let row = rows[0]; row <= rows[1]; row++)
      for (let column = columns[0]; column <= columns[1]; column++) blocks.push([face, column, row]);
  return blocks;
}

function dartsAround(pattern: Pattern, block: Block): Dart[] {
  const { cells, blocks, radius, spacing } = pattern;
  const [face, ...place] = block;
  const size = cells / blocks;
  const [columns, rows] = place.map((at): [number, number] => [
    at * size - HALO_CELLS,
    (at + 1) * size - 1 + HALO_CELLS,
  ]);
  const inland = Math.min(columns[0], rows[0]) >= 0 && Math.max(columns[1], rows[1]) < cells;
  const [middle, angle] = capOf(pattern, block);
  const ranges = inland ? [{ face, columns, rows }] : cellsNear(cells, middle, angle + (1.1 * HALO * spacing) / radius);
  const hash = hashSeed(pattern.seed, 'darts');
  return listBlocks(ranges).map(([own, column, row]) => {
    const cell = hashInteger(hashInteger(hashInteger(hash, own), column), row);
    const draw = (purpose: number): number => unitFloat(hashInteger(cell, purpose));
    return {
      id: [column, row, own],
      direction: directionAt(cells, own, column + draw(0), row + draw(1)),
      priority: draw(2),
    };
  });
}

/** The points of a block, on the sphere. An id is a cell's column and row, and its face. */
export function pointsOf(pattern: Pattern, block: Block, prefix: string): Points {
  const darts = dartsAround(pattern, block);
  const least = pattern.spacing / pattern.radius;
  const near = new Neighbours(
    capOf(pattern, block)[0],
    least,
    darts.map(({ direction }) => direction),
  );
  const rivals = darts.map(({ direction }, at) =>
    near
      .around(direction)
      .filter((other) => other !== at && lengthOf(between(direction, darts[other].direction)) < least),
  );
  const alive = darts.map(() => true);
  const chosen = darts.map(() => false);
  for (let round = 0; round < ROUNDS; round++) {
    darts.forEach(({ priority }, at) => {
      chosen[at] ||= alive[at] && rivals[at].every((other) => !alive[other] || darts[other].priority < priority);
    });
    darts.forEach((_, at) => {
      if (chosen[at]) for (const other of rivals[at]) alive[other] = false;
    });
  }
  const size = pattern.cells / pattern.blocks;
  const own = darts.filter(
    ({ id: [column, row, face] }, at) =>
      chosen[at] && face === block[0] && Math.floor(column / size) === block[1] && Math.floor(row / size) === block[2],
  );
  const places = placesAt(
    own.map(({ direction }) => direction),
    pattern.radius,
  );
  return createPoints({ ...places, ids: new Float64Array(own.flatMap(({ id }) => id)) }, prefix);
}
