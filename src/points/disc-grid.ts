import { boxOfSamples, type Positions, rangeOf } from '../values/samples.js';

/** Discs sorted into a flat grid, to find those that overlap another disc. */
export class DiscGrid {
  private readonly minX: number;
  private readonly minZ: number;
  private readonly cellSize: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly maxRadius: number;
  /** The discs of cell c are `order[starts[c]]` up to `order[starts[c + 1]]`. */
  private readonly starts: Uint32Array;
  private readonly order: Uint32Array;

  constructor(
    private readonly centers: Positions,
    private readonly radii: ArrayLike<number>,
  ) {
    const count = centers.x.length;
    const [minX, minZ, maxX, maxZ] = count > 0 ? boxOfSamples(centers) : [0, 0, 0, 0];
    this.minX = minX;
    this.minZ = minZ;
    this.maxRadius = Math.max(rangeOf(radii)[1], 0);
    // About as many cells as discs at most, however thinly they are spread.
    this.cellSize = Math.max(this.maxRadius, Math.max(maxX - minX, maxZ - minZ) / Math.sqrt(count + 1), 1e-6);
    this.columns = Math.floor((maxX - minX) / this.cellSize) + 1;
    this.rows = Math.floor((maxZ - minZ) / this.cellSize) + 1;

    const cells = new Uint32Array(count);
    this.starts = new Uint32Array(this.columns * this.rows + 2);
    for (let disc = 0; disc < count; disc++) {
      const row = Math.floor((centers.z[disc] - minZ) / this.cellSize);
      cells[disc] = row * this.columns + Math.floor((centers.x[disc] - minX) / this.cellSize);
      this.starts[cells[disc] + 2]++;
    }
    for (let cell = 2; cell < this.starts.length; cell++) this.starts[cell] += this.starts[cell - 1];
    this.order = new Uint32Array(count);
    for (let disc = 0; disc < count; disc++) this.order[this.starts[cells[disc] + 1]++] = disc;
  }

  /** Whether `test` is true of any disc that overlaps the given one. It stops at the first. */
  someOverlap(x: number, z: number, radius: number, test: (disc: number) => boolean): boolean {
    const { centers, radii, starts, order, cellSize, columns } = this;
    const reach = radius + this.maxRadius;
    const firstColumn = Math.max(Math.floor((x - reach - this.minX) / cellSize), 0);
    const lastColumn = Math.min(Math.floor((x + reach - this.minX) / cellSize), columns - 1);
    const lastRow = Math.min(Math.floor((z + reach - this.minZ) / cellSize), this.rows - 1);
    if (firstColumn > lastColumn) return false;
    for (let row = Math.max(Math.floor((z - reach - this.minZ) / cellSize), 0); row <= lastRow; row++) {
      const end = starts[row * columns + lastColumn + 1];
      for (let at = starts[row * columns + firstColumn]; at < end; at++) {
        const disc = order[at];
        const dx = centers.x[disc] - x;
        const dz = centers.z[disc] - z;
        const touching = radius + radii[disc];
        if (dx * dx + dz * dz < touching * touching && test(disc)) return true;
      }
    }
    return false;
  }
}
