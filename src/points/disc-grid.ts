import { boxOfSamples, type Positions, rangeOf } from '../values/samples.js';

/** Discs sorted into a flat grid, to find those that overlap another disc. Neighbours then lie together in memory. */
export class DiscGrid {
  private readonly minX: number;
  private readonly minZ: number;
  private readonly cellSize: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly maxRadius: number;
  /** Cell c holds the slots from `starts[c]` up to `starts[c + 1]`. */
  private readonly starts: Uint32Array;
  /** For each slot: the row of its disc among those that were given, its centre and its radius. */
  readonly order: Uint32Array;
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly radii: Float64Array;

  constructor(centers: Positions, radii: ArrayLike<number>) {
    const count = centers.x.length;
    const [minX, minZ, maxX, maxZ] = count > 0 ? boxOfSamples(centers) : [0, 0, 0, 0];
    this.minX = minX;
    this.minZ = minZ;
    this.maxRadius = Math.max(rangeOf(radii)[1], 0);
    // About as many cells as discs at most, however thinly they are spread, and along a strip as over a square.
    const [width, depth] = [maxX - minX, maxZ - minZ];
    const share = Math.max(Math.sqrt((width * depth) / (count + 1)), Math.max(width, depth) / (count + 1));
    this.cellSize = Math.max(this.maxRadius, share, 1e-6);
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
    this.x = this.bySlot(centers.x);
    this.z = this.bySlot(centers.z);
    this.radii = this.bySlot(radii);
  }

  /** A column of the discs, in the order of their slots. */
  bySlot(column: ArrayLike<number>): Float64Array {
    const { order } = this;
    const sorted = new Float64Array(order.length);
    for (let slot = 0; slot < order.length; slot++) sorted[slot] = column[order[slot]];
    return sorted;
  }

  overlaps(slot: number, x: number, z: number, radius: number): boolean {
    const dx = this.x[slot] - x;
    const dz = this.z[slot] - z;
    const touching = radius + this.radii[slot];
    return dx * dx + dz * dz < touching * touching;
  }

  /** Whether `test` is true of the slot of any disc that overlaps the given one. It stops at the first. */
  someOverlap(x: number, z: number, radius: number, test: (slot: number) => boolean): boolean {
    const { starts, cellSize, columns } = this;
    const reach = radius + this.maxRadius;
    const firstColumn = Math.max(Math.floor((x - reach - this.minX) / cellSize), 0);
    const lastColumn = Math.min(Math.floor((x + reach - this.minX) / cellSize), columns - 1);
    const lastRow = Math.min(Math.floor((z + reach - this.minZ) / cellSize), this.rows - 1);
    if (firstColumn > lastColumn) return false;
    for (let row = Math.max(Math.floor((z - reach - this.minZ) / cellSize), 0); row <= lastRow; row++) {
      const end = starts[row * columns + lastColumn + 1];
      for (let slot = starts[row * columns + firstColumn]; slot < end; slot++) {
        if (this.overlaps(slot, x, z, radius) && test(slot)) return true;
      }
    }
    return false;
  }
}
