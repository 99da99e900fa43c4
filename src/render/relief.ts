import { clamp } from '../math/scalar.js';
import { seenAt } from '../terrain/afar.js';
import { waterLevels } from '../terrain/land-queries.js';
import type { Box, Vec3 } from '../values/box.js';
import { type Axis, coveringLattice, toPositions } from '../values/samples.js';
import type { World } from '../world/world.js';

/** The level of the sea, lake or river at a place, or -Infinity. */
export function waterLevelAt({ output }: World, x: number, z: number): number {
  return output.kind === 'land' ? waterLevels(output, { x: Float64Array.of(x), z: Float64Array.of(z) })[0] : -Infinity;
}

/** A coarse picture of the heights in a box, to choose a camera by. */
export class Relief {
  /** Metres between its samples, at most. */
  readonly spacing: number;
  private readonly lattice: ReturnType<typeof coveringLattice>;
  private readonly heights: Float64Array;
  private readonly waters: Float64Array | undefined;

  constructor(
    world: World,
    readonly box: Box,
    samplesAcross: number,
  ) {
    const stage = world.stage;
    const sides = [box[2] - box[0], box[3] - box[1]].map((side) => Math.max(side, 1e-3) / samplesAcross);
    const [stepX, stepZ] =
      stage.kind === 'land' ? stage.surface.cellSize.map((cell, axis) => cell * Math.ceil(sides[axis] / cell)) : sides;
    this.lattice = coveringLattice(box, stepX, stepZ);
    this.spacing = Math.max(stepX, stepZ);
    this.heights =
      stage.kind === 'land'
        ? seenAt(stage, this.spacing).surface.heights(this.lattice)
        : stage.surface.probe(toPositions(this.lattice)).heights;
    this.waters = stage.kind === 'land' ? waterLevels(stage, toPositions(this.lattice)) : undefined;
  }

  /** The level of the sea, lake or river at the nearest sample, or -Infinity. */
  waterAt(x: number, z: number): number {
    const { lattice, waters } = this;
    const nearest = (place: number, { step, start, count }: Axis): number =>
      clamp(Math.round(place / step) - start, 0, count - 1);
    return waters?.[nearest(z, lattice.z) * lattice.x.count + nearest(x, lattice.x)] ?? -Infinity;
  }

  /** NaN outside the box, and where a model has no surface. */
  heightAt(x: number, z: number): number {
    const { box, heights, lattice } = this;
    if (x < box[0] || x > box[2] || z < box[1] || z > box[3]) return Number.NaN;
    const [column, row] = [x / lattice.x.step - lattice.x.start, z / lattice.z.step - lattice.z.start];
    const west = Math.max(Math.min(Math.floor(column), lattice.x.count - 2), 0);
    const north = Math.max(Math.min(Math.floor(row), lattice.z.count - 2), 0);
    const along = (at: number): number => heights[at] + (column - west) * (heights[at + 1] - heights[at]);
    const first = north * lattice.x.count + west;
    return along(first) + (row - north) * (along(first + lattice.x.count) - along(first));
  }

  /** Places on the ground in rows and columns that reach the edges of the box. */
  points(across: number): Vec3[] {
    const { box } = this;
    const between = (low: number, high: number, index: number): number =>
      Math.min(low + ((high - low) * index) / (across - 1), high);
    return Array.from({ length: across * across }, (_, index): Vec3 => {
      const [x, z] = [between(box[0], box[2], index % across), between(box[1], box[3], Math.floor(index / across))];
      return [x, this.heightAt(x, z), z];
    }).filter(([, y]) => !Number.isNaN(y));
  }
}
