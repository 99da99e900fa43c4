import { hypot } from '../math/scalar.js';
import { walkCreases } from '../mesh/creases.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkRay } from '../values/check-ray.js';
import type { Ground, Ray, RayHit } from '../values/land.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { Axis, Lattice, Positions } from '../values/samples.js';
import { gapUnder } from './gap-under.js';
import { BLOCK_CELLS, BLOCK_SAMPLES, HeightBlocks, type HeightSampler } from './height-blocks.js';

/** Options of `createGround`. */
export interface GroundOptions {
  /** Metres between samples: one number, or one for x and one for z. */
  cellSize: number | Vec2;
  /** The heights of a lattice, x fastest. It must give a position the same height in every lattice. */
  sample: (lattice: Lattice) => Float64Array | Float32Array;
}

class LatticeGround implements Ground {
  readonly blocks: HeightBlocks;
  /** The rise per cell in x and z of the triangle that `heightInCells` last read. */
  private riseX = 0.5;
  private riseZ = 0.5;

  constructor(
    readonly cellSize: Vec2,
    private readonly sample: HeightSampler,
  ) {
    this.blocks = new HeightBlocks(cellSize, sample);
  }

  heights(lattice: Lattice): Float64Array {
    const finest = lattice.x.step === this.cellSize[0] && lattice.z.step === this.cellSize[1];
    return finest ? this.blocks.read(lattice) : this.sample(lattice).slice();
  }

  heightAt(x: number, z: number): number {
    if (!(Math.abs(x) <= 2 * LIMITS.coordinate && Math.abs(z) <= 2 * LIMITS.coordinate)) {
      const message = `There is no ground at [${x}, ${z}]: x and z must be numbers within ${LIMITS.coordinate} m of the origin.`;
      throw new WorldloomError('INVALID_VALUE', message);
    }
    return this.heightInCells(x / this.cellSize[0], z / this.cellSize[1]);
  }

  /** Each cell is two triangles that share the diagonal from its +x corner to its +z corner. */
  private heightInCells(u: number, v: number): number {
    const column = Math.floor(u);
    const row = Math.floor(v);
    const blockX = Math.floor(column / BLOCK_CELLS);
    const blockZ = Math.floor(row / BLOCK_CELLS);
    const block = this.blocks.block(blockX, blockZ);
    const at = ((row - blockZ * BLOCK_CELLS) * BLOCK_SAMPLES + (column - blockX * BLOCK_CELLS)) | 0;
    const alongX = u - column;
    const alongZ = v - row;
    if (alongX + alongZ <= 1) {
      this.riseX = block[at + 1] - block[at];
      this.riseZ = block[at + BLOCK_SAMPLES] - block[at];
      return block[at] + this.riseX * alongX + this.riseZ * alongZ;
    }
    const far = block[at + BLOCK_SAMPLES + 1];
    this.riseX = far - block[at + BLOCK_SAMPLES];
    this.riseZ = far - block[at + 1];
    return far - this.riseX * (1 - alongX) - this.riseZ * (1 - alongZ);
  }

  probe({ x, z }: Positions): { heights: Float64Array; normals: Float64Array } {
    const heights = new Float64Array(x.length);
    const normals = new Float64Array(3 * x.length);
    for (let row = 0; row < x.length; row++) {
      heights[row] = this.heightAt(x[row], z[row]);
      const slopeX = this.riseX / this.cellSize[0];
      const slopeZ = this.riseZ / this.cellSize[1];
      const length = hypot(slopeX, 1, slopeZ);
      normals[3 * row] = (0 - slopeX) / length;
      normals[3 * row + 1] = 1 / length;
      normals[3 * row + 2] = (0 - slopeZ) / length;
    }
    return { heights, normals };
  }

  gapUnder(outline: Float64Array): number {
    return gapUnder(outline, this.cellSize, this.blocks);
  }

  raycast(ray: Ray): RayHit | undefined {
    const { origin, direction, maxDistance } = checkRay(ray);
    const length = hypot(direction[0], direction[1], direction[2]);
    const at = (t: number): Vec3 => {
      const along = (t * maxDistance) / length;
      return [origin[0] + direction[0] * along, origin[1] + direction[1] * along, origin[2] + direction[2] * along];
    };
    const heightAbove = (t: number): number => {
      const [x, y, z] = at(t);
      return y - this.heightAt(x, z);
    };
    const [stepX, stepZ] = this.cellSize;
    const end = at(1);
    const cells = Math.abs(end[0] - origin[0]) / stepX + Math.abs(end[2] - origin[2]) / stepZ;
    checkLimit('samples', cells * BLOCK_CELLS, 'ground samples along this ray', 'Give it a shorter maxDistance.');

    let before = 0;
    let aboveBefore = heightAbove(0);
    let hit = aboveBefore === 0 ? 0 : undefined;
    walkCreases(origin[0] / stepX, origin[2] / stepZ, end[0] / stepX, end[2] / stepZ, (t) => {
      const above = heightAbove(t);
      if (above * aboveBefore <= 0) hit ??= before + ((t - before) * aboveBefore) / (aboveBefore - above);
      before = t;
      aboveBefore = above;
      return hit !== undefined;
    });
    if (hit === undefined) return undefined;
    const [x, , z] = at(hit);
    const { heights, normals } = this.probe({ x: Float64Array.of(x), z: Float64Array.of(z) });
    return { point: [x, heights[0], z], normal: [normals[0], normals[1], normals[2]], distance: hit * maxDistance };
  }
}

/**
 * Endless ground over a height function: `heightAt`, ray casts and placement, all exact to the triangles of
 * `latticeMesh`. Heights are sampled in blocks as they are needed.
 *
 * @example
 * const ground = createGround({ cellSize: 2, sample: (lattice) => sampleNoise(lattice, { amplitude: 60 }) });
 * const y = ground.heightAt(12.5, -40);
 */
export function createGround(options: GroundOptions): Ground {
  checkKeys(options, 'cellSize sample');
  const cellSize: Vec2 = typeof options.cellSize === 'number' ? [options.cellSize, options.cellSize] : options.cellSize;
  if (!cellSize?.every((step) => step > 0 && step < Infinity)) {
    throw new WorldloomError('INVALID_VALUE', `cellSize must be above 0; found ${options.cellSize}.`);
  }
  return new LatticeGround(cellSize, (lattice) => {
    const heights = options.sample(lattice);
    return heights instanceof Float64Array ? heights : Float64Array.from(heights);
  });
}

/** A ground's heights, which the caller must not change. Grounds that agree over a block thus hold one copy of it. */
export function sharedHeights(ground: Ground, lattice: Lattice): Float64Array {
  const isBlock = ({ start, count, step }: Axis, axis: number): boolean =>
    step === ground.cellSize[axis] && count === BLOCK_SAMPLES && start % BLOCK_CELLS === 0;
  const { x, z } = lattice;
  if (!(ground instanceof LatticeGround && isBlock(x, 0) && isBlock(z, 1))) return ground.heights(lattice);
  return ground.blocks.block(x.start / BLOCK_CELLS, z.start / BLOCK_CELLS);
}
