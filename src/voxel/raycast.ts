// Walks a ray from cell to cell (after Amanatides and Woo), and leaps over the air above each column of chunks.

import type { Vec3 } from '../values/box.js';
import { checkRay } from '../values/check-ray.js';
import type { Ray, RayHit } from '../values/land.js';
import { checkLimit } from '../values/limits.js';
import { lengthOf, perAxis } from '../values/vectors.js';
import type { Blocks } from './blocks.js';
import type { CellBox } from './cells.js';

/** The block that a ray met. */
export interface BlockHit extends RayHit {
  /** The name of what it hit. */
  readonly block: string;
  readonly cell: Vec3;
  /** The cell that the ray came from, where a new block would go. */
  readonly before: Vec3;
}

export const EVERYWHERE: CellBox = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

/** A ray's place, in blocks. Each distance is worked out afresh from the start, so no error builds up. */
class Walk {
  readonly cell: number[];
  distance = 0;
  /** That of the last plane that it crossed; -1 at the start. */
  axis = -1;

  constructor(
    private readonly start: Vec3,
    readonly way: Vec3,
  ) {
    this.cell = start.map((value) => Math.floor(value) + 0);
  }

  distanceTo(axis: number, plane: number): number {
    return this.way[axis] === 0 ? Infinity : (plane - this.start[axis]) / this.way[axis];
  }

  /** Moves to the first cell outside a box that holds the present one. */
  leave(min: readonly number[], max: readonly number[]): void {
    const { cell, way } = this;
    const exits = perAxis((axis) => this.distanceTo(axis, way[axis] > 0 ? max[axis] : min[axis]));
    this.distance = Math.min(exits[0], exits[1], exits[2]);
    this.axis = exits.indexOf(this.distance);
    for (let axis = 0; axis < 3; axis++) {
      const reached = Math.floor(this.start[axis] + way[axis] * this.distance) + 0;
      // Rounding may neither turn it back nor take it out by a second side.
      const [low, high] = way[axis] > 0 ? [cell[axis], max[axis] - 1] : [min[axis], cell[axis]];
      if (axis === this.axis) cell[axis] = way[axis] > 0 ? max[axis] : min[axis] - 1;
      else if (way[axis] !== 0) cell[axis] = Math.min(Math.max(reached, low), high);
    }
  }
}

/** Leaps through the air outside the world, or above the ground. False if the cell may hold a block. */
function leap(blocks: Blocks, walk: Walk, world: CellBox, tops: Map<string, number>): boolean {
  const { cell } = walk;
  const outside = cell.findIndex((value, axis) => value < world.min[axis] || value >= world.max[axis]);
  if (outside >= 0) {
    const before = cell[outside] < world.min[outside];
    const min = perAxis((axis) => (axis === outside && !before ? world.max[axis] : -Infinity));
    walk.leave(
      min,
      perAxis((axis) => (axis === outside && before ? world.min[axis] : Infinity)),
    );
    return true;
  }
  const side = blocks.chunkSize;
  const [x, z] = [cell[0], cell[2]].map((value) => Math.floor(value / side) + 0);
  const top = tops.get(`${x},${z}`) ?? Math.max(...blocks.spans(blocks.plot(x, z)).map((span) => span[1]));
  tops.set(`${x},${z}`, top);
  if (cell[1] < top) return false;
  walk.leave([x * side, top, z * side], [(x + 1) * side, world.max[1], (z + 1) * side]);
  return true;
}

/** The first block whose code `stops` a ray. One that holds the ray's origin is hit at once, with no normal. */
export function castRay(blocks: Blocks, ray: Ray, stops: (code: number) => boolean): BlockHit | undefined {
  const { origin, direction, maxDistance } = checkRay(ray);
  const { voxelSize } = blocks.generator.terrain;
  const world = blocks.within(EVERYWHERE) as CellBox;
  const length = lengthOf(direction);
  const way = perAxis((axis) => direction[axis] / length);
  const walk = new Walk(
    perAxis((axis) => origin[axis] / voxelSize),
    way,
  );
  const tops = new Map<string, number>();
  while (walk.distance * voxelSize <= maxDistance) {
    if (leap(blocks, walk, world, tops)) {
      checkLimit('rayChunks', tops.size, 'columns of chunks along one ray', 'Give it a shorter maxDistance.');
      continue;
    }
    const cell = perAxis((axis) => walk.cell[axis]);
    const code = blocks.codeAt(cell[0], cell[1], cell[2]);
    if (!stops(code)) {
      walk.leave(
        cell,
        perAxis((axis) => cell[axis] + 1),
      );
      continue;
    }
    const distance = Math.abs(walk.distance) * voxelSize;
    const normal = perAxis((axis) => (axis === walk.axis ? -Math.sign(way[axis]) : 0));
    const point = perAxis((axis) =>
      axis === walk.axis ? (cell[axis] + Number(way[axis] < 0)) * voxelSize : origin[axis] + way[axis] * distance,
    );
    const before = perAxis((axis) => cell[axis] + normal[axis]);
    return { block: blocks.generator.blocks.nameOf(code), cell, before, point, normal, distance };
  }
  return undefined;
}
