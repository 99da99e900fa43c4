// Points a least distance apart all over a sphere. Each cell of a lattice throws one dart, and darts that are too close
// are settled by hashed priority in a fixed number of rounds, so a point depends only on a halo, over cube edges too.

import { hashInteger, hashSeed, type Seed, scramble, unitFloat } from '../math/hash.js';
import type { Vec3 } from '../values/box.js';
import { createPoints, filterPoints, type Points } from '../values/features.js';
import { type CellRange, cellsNear, directionAt } from './cube-sphere.js';
import { Neighbours } from './neighbours.js';
import type { Places } from './places.js';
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

interface Darts extends Places {
  readonly priorities: Float64Array;
  /** The rows of those that lie in the block, and their ids' parts. */
  readonly own: number[];
  readonly ids: number[];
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

function dartsAround(pattern: Pattern, block: Block): Darts {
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
  const count = ranges.reduce(
    (sum, range) => sum + (range.columns[1] - range.columns[0] + 1) * (range.rows[1] - range.rows[0] + 1),
    0,
  );
  const [x, y, z, priorities] = [0, 1, 2, 3].map(() => new Float64Array(count));
  const darts: Darts = { x, y, z, priorities, own: [], ids: [] };
  let at = 0;
  for (const range of ranges) {
    for (let row = range.rows[0]; row <= range.rows[1]; row++) {
      const line = hashInteger(hashInteger(hash, range.face), row);
      for (let column = range.columns[0]; column <= range.columns[1]; column++, at++) {
        const cell = hashInteger(line, column);
        const direction = directionAt(cells, range.face, column + unitFloat(cell), row + unitFloat(scramble(cell)));
        x[at] = direction[0] * radius;
        y[at] = direction[1] * radius;
        z[at] = direction[2] * radius;
        priorities[at] = unitFloat(scramble(cell + 1));
        if (range.face !== face || Math.floor(column / size) !== place[0] || Math.floor(row / size) !== place[1])
          continue;
        darts.own.push(at);
        darts.ids.push(column, row, face);
      }
    }
  }
  return darts;
}

/** Whether each dart is chosen. In a round, those that beat all live rivals are, and their rivals die. */
function settle(darts: Darts, near: Neighbours): Uint8Array {
  const { x, y, z, priorities } = darts;
  const chosen = new Uint8Array(x.length);
  const dead = new Uint8Array(x.length);
  let at = 0;
  const beats = (other: number): boolean => other !== at && dead[other] === 0 && priorities[other] >= priorities[at];
  const kill = (other: number): boolean => {
    dead[other] = 1;
    return false;
  };
  for (let round = 1; round <= ROUNDS; round++) {
    for (at = 0; at < x.length; at++) if (dead[at] === 0 && !near.some(x[at], y[at], z[at], beats)) chosen[at] = round;
    for (at = 0; at < x.length && round < ROUNDS; at++) if (chosen[at] === round) near.some(x[at], y[at], z[at], kill);
  }
  return chosen;
}

/** The points of a block, on the sphere. An id is a cell's column and row, and its face. */
export function pointsOf(pattern: Pattern, block: Block, prefix: string): Points {
  const darts = dartsAround(pattern, block);
  const chosen = settle(darts, new Neighbours(capOf(pattern, block)[0], pattern.spacing, darts));
  const { own, ids } = darts;
  const [x, y, z] = [darts.x, darts.y, darts.z].map((column) => new Float64Array(own.map((at) => column[at])));
  return filterPoints(createPoints({ x, y, z, ids: new Float64Array(ids) }, prefix), (row) => chosen[own[row]] > 0);
}
