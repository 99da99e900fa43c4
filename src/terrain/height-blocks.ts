import type { Vec2 } from '../values/box.js';
import type { Lattice } from '../values/samples.js';

/** Cells along a block's side. A block holds one more sample than that, so every cell lies whole in one block. */
export const BLOCK_CELLS = 64;
export const BLOCK_SAMPLES = BLOCK_CELLS + 1;
const MAX_BLOCKS = 256;

export type HeightSampler = (lattice: Lattice) => Float64Array;

/** The ground's heights in fixed square blocks, of which the most recent are kept. */
export class HeightBlocks {
  private readonly blocks = new Map<string, Float64Array>();
  private readonly spare = new Float64Array(1024);
  private lastX = Number.NaN;
  private lastZ = Number.NaN;
  private last: Float64Array = new Float64Array(0);

  constructor(
    private readonly cellSize: Vec2,
    private readonly sample: HeightSampler,
  ) {}

  block(blockX: number, blockZ: number): Float64Array {
    if (blockX !== this.lastX || blockZ !== this.lastZ) {
      this.last = this.find(blockX + 0, blockZ + 0);
      this.lastX = blockX;
      this.lastZ = blockZ;
    }
    return this.last;
  }

  private find(blockX: number, blockZ: number): Float64Array {
    const name = `${blockX},${blockZ}`;
    let block = this.blocks.get(name);
    if (block) return block;
    block = this.sample({
      x: { start: blockX * BLOCK_CELLS, count: BLOCK_SAMPLES, step: this.cellSize[0] },
      z: { start: blockZ * BLOCK_CELLS, count: BLOCK_SAMPLES, step: this.cellSize[1] },
    });
    if (this.blocks.size >= MAX_BLOCKS) this.blocks.delete(this.blocks.keys().next().value as string);
    this.blocks.set(name, block);
    return block;
  }

  /** Copies out the heights of a lattice whose steps are the cell size. */
  read({ x, z }: Lattice): Float64Array {
    return this.copy(x.start, z.start, x.count, z.count, new Float64Array(x.count * z.count));
  }

  /** As `read`, but a few samples go into an array that the next call reuses. */
  borrow(startX: number, startZ: number, width: number, height: number): Float64Array {
    const count = width * height;
    return this.copy(startX, startZ, width, height, count <= this.spare.length ? this.spare : new Float64Array(count));
  }

  private copy(startX: number, startZ: number, width: number, height: number, heights: Float64Array): Float64Array {
    for (let row = 0; row < height; ) {
      const blockZ = Math.floor((startZ + row) / BLOCK_CELLS);
      const firstRow = startZ + row - blockZ * BLOCK_CELLS;
      const rows = Math.min(BLOCK_SAMPLES - firstRow, height - row);
      for (let column = 0; column < width; ) {
        const blockX = Math.floor((startX + column) / BLOCK_CELLS);
        const firstColumn = startX + column - blockX * BLOCK_CELLS;
        const columns = Math.min(BLOCK_SAMPLES - firstColumn, width - column);
        const block = this.block(blockX, blockZ);
        for (let line = 0; line < rows; line++) {
          const from = (firstRow + line) * BLOCK_SAMPLES + firstColumn;
          const to = (row + line) * width + column;
          for (let along = 0; along < columns; along++) heights[to + along] = block[from + along];
        }
        column += columns;
      }
      row += rows;
    }
    return heights;
  }
}
