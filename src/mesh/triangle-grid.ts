import { type Box, boxesTouch } from '../values/box.js';
import type { TriangleSoup } from './triangle-soup.js';

/** Cells are merged until a triangle is listed in no more than this many, on average. */
const MOST_ENTRIES_PER_TRIANGLE = 8;
/** So that a column or row fits in 16 bits. */
const MOST_CELLS_PER_SIDE = 65535;
/** How many triangles are measured to choose the cell size. */
const SIZE_SAMPLES = 1000;

/** The least box around the triangles, seen from above. */
function boundsOf({ positions, corners }: TriangleSoup, triangles: Int32Array): Box {
  let minX = Number.POSITIVE_INFINITY;
  let minZ = Number.POSITIVE_INFINITY;
  let maxX = Number.NEGATIVE_INFINITY;
  let maxZ = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < triangles.length; index++) {
    for (let corner = 3 * triangles[index], end = corner + 3; corner < end; corner++) {
      const x = positions[corners[corner]];
      const z = positions[corners[corner] + 2];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (z < minZ) minZ = z;
      if (z > maxZ) maxZ = z;
    }
  }
  return [minX, minZ, maxX, maxZ];
}

/** How many triangles of mean size fit side by side in `length`, along the axis at offset 0 (x) or 2 (z). */
function countAcross(
  { positions, corners }: TriangleSoup,
  triangles: Int32Array,
  axis: number,
  length: number,
): number {
  const stride = Math.ceil(triangles.length / SIZE_SAMPLES);
  let sum = 0;
  let samples = 0;
  for (let index = 0; index < triangles.length; index += stride) {
    const a = positions[corners[3 * triangles[index]] + axis];
    const b = positions[corners[3 * triangles[index] + 1] + axis];
    const c = positions[corners[3 * triangles[index] + 2] + axis];
    sum += Math.min(Math.max(a, b, c) - Math.min(a, b, c), length);
    samples++;
  }
  return length > 0 ? Math.min((length * samples) / sum, triangles.length, MOST_CELLS_PER_SIDE) : 1;
}

/** Never falls as `offset` rises. A place on the border of two cells is in the later. */
function cellAlong(offset: number, perMetre: number, cells: number): number {
  const cell = offset * perMetre;
  return cell > 0 ? (cell < cells ? cell | 0 : cells - 1) : 0;
}

/** The same, but a place on a border is in the earlier. */
function earlierCell(offset: number, perMetre: number, cells: number): number {
  const cell = cellAlong(offset, perMetre, cells);
  return cell > 0 && cell === offset * perMetre ? cell - 1 : cell;
}

/**
 * A flat grid over a region of the ground plane. Each cell lists the triangles whose bounds reach into it, in order.
 * One that ends on a border is not listed beyond it, which on regular ground makes the lists a quarter as long. So
 * whoever asks about a border must look on both sides.
 */
export class TriangleGrid {
  /** Cell c lists `entries` from `starts[c]` to `starts[c + 1]`. */
  readonly starts: Int32Array;
  readonly entries: Int32Array;
  private readonly bounds: Box;
  private readonly minX: number;
  private readonly minZ: number;
  private columns = 1;
  private rows = 1;
  private columnsPerMetre = 0;
  private rowsPerMetre = 0;

  /** `region` only guides the choice of cells: those at the edge also hold all that lies beyond it. */
  constructor(soup: TriangleSoup, triangles: Int32Array, region?: Box) {
    this.bounds = boundsOf(soup, triangles);
    const [minX, minZ, maxX, maxZ] = region ?? this.bounds;
    this.minX = Math.max(minX, this.bounds[0]);
    this.minZ = Math.max(minZ, this.bounds[1]);
    const width = Math.min(maxX, this.bounds[2]) - this.minX;
    const depth = Math.min(maxZ, this.bounds[3]) - this.minZ;

    // Start with cells of a triangle's size, but no more cells than triangles; coarsen until the lists are short.
    const across = countAcross(soup, triangles, 0, width);
    const down = countAcross(soup, triangles, 2, depth);
    const ranges = new Uint16Array(4 * triangles.length);
    let fineness = Math.min(1, Math.sqrt(triangles.length / (across * down)));
    let total: number;
    do {
      this.columns = Math.max(1, Math.round(across * fineness));
      this.rows = Math.max(1, Math.round(down * fineness));
      this.columnsPerMetre = this.columns / width;
      this.rowsPerMetre = this.rows / depth;
      total = this.findRanges(soup, triangles, ranges);
      fineness /= 2;
    } while (total > MOST_ENTRIES_PER_TRIANGLE * triangles.length);

    this.starts = new Int32Array(this.columns * this.rows + 1);
    this.entries = new Int32Array(total);
    this.countEntries(ranges);
    this.fillEntries(triangles, ranges);
  }

  /** The cell of a point, or -1 if no triangle can be over it. */
  cellAt(x: number, z: number): number {
    const { bounds, columns, rows } = this;
    if (!(x >= bounds[0] && z >= bounds[1] && x <= bounds[2] && z <= bounds[3])) return -1;
    const row = cellAlong(z - this.minZ, this.rowsPerMetre, rows);
    return row * columns + cellAlong(x - this.minX, this.columnsPerMetre, columns);
  }

  /** The same cell, unless the point is on its west or north border: then the one across those. */
  earlierCellAt(x: number, z: number): number {
    const row = earlierCell(z - this.minZ, this.rowsPerMetre, this.rows);
    return row * this.columns + earlierCell(x - this.minX, this.columnsPerMetre, this.columns);
  }

  /** The two or four cells of the block that has these at its corners. */
  cellsBetween(first: number, last: number): number[] {
    const across = (last % this.columns) - (first % this.columns);
    return across === 0 || across === last - first ? [first, last] : [first, first + 1, last - 1, last];
  }

  /** At least the triangles whose bounds touch a box, each once. */
  near(box: Box): Set<number> {
    const { minX, minZ, columns, rows, columnsPerMetre, rowsPerMetre, starts, entries } = this;
    const found = new Set<number>();
    if (!boxesTouch(box, this.bounds)) return found;
    const west = earlierCell(box[0] - minX, columnsPerMetre, columns);
    const east = cellAlong(box[2] - minX, columnsPerMetre, columns);
    const south = cellAlong(box[3] - minZ, rowsPerMetre, rows);
    for (let row = earlierCell(box[1] - minZ, rowsPerMetre, rows); row <= south; row++) {
      const end = starts[row * columns + east + 1];
      for (let entry = starts[row * columns + west]; entry < end; entry++) found.add(entries[entry]);
    }
    return found;
  }

  /** The indices of `zs`, sorted by their rows. Rays cast in that order find their triangles already in cache. */
  orderByRow(zs: Float64Array): Int32Array {
    const { minZ, rowsPerMetre, rows } = this;
    const order = new Int32Array(zs.length);
    // A few rays should not pay for counting every row.
    const bands = Math.min(rows, zs.length);
    const perMetre = (rowsPerMetre * bands) / rows;
    const ends = new Int32Array(bands);
    for (let ray = 0; ray < zs.length; ray++) ends[cellAlong(zs[ray] - minZ, perMetre, bands)]++;
    for (let band = 1; band < bands; band++) ends[band] += ends[band - 1];
    for (let ray = zs.length - 1; ray >= 0; ray--) order[--ends[cellAlong(zs[ray] - minZ, perMetre, bands)]] = ray;
    return order;
  }

  /** A finer grid of one cell's triangles. */
  refine(soup: TriangleSoup, cell: number): TriangleGrid {
    const x = this.minX + (cell % this.columns) / this.columnsPerMetre;
    const z = this.minZ + Math.floor(cell / this.columns) / this.rowsPerMetre;
    const region: Box = [x, z, x + 1 / this.columnsPerMetre, z + 1 / this.rowsPerMetre];
    return new TriangleGrid(soup, this.entries.subarray(this.starts[cell], this.starts[cell + 1]), region);
  }

  /** Writes each triangle's first and last column and row, and returns how many entries they come to. */
  private findRanges({ positions, corners }: TriangleSoup, triangles: Int32Array, ranges: Uint16Array): number {
    const { minX, minZ, columns, rows, columnsPerMetre, rowsPerMetre } = this;
    let total = 0;
    for (let index = 0; index < triangles.length; index++) {
      const a = corners[3 * triangles[index]];
      const b = corners[3 * triangles[index] + 1];
      const c = corners[3 * triangles[index] + 2];
      const leastX = Math.min(positions[a], positions[b], positions[c]) - minX;
      const mostX = Math.max(positions[a], positions[b], positions[c]) - minX;
      const leastZ = Math.min(positions[a + 2], positions[b + 2], positions[c + 2]) - minZ;
      const mostZ = Math.max(positions[a + 2], positions[b + 2], positions[c + 2]) - minZ;
      const west = cellAlong(leastX, columnsPerMetre, columns);
      const east = Math.max(earlierCell(mostX, columnsPerMetre, columns), west);
      const north = cellAlong(leastZ, rowsPerMetre, rows);
      const south = Math.max(earlierCell(mostZ, rowsPerMetre, rows), north);
      ranges[4 * index] = west;
      ranges[4 * index + 1] = east;
      ranges[4 * index + 2] = north;
      ranges[4 * index + 3] = south;
      total += (east - west + 1) * (south - north + 1);
    }
    return total;
  }

  /** Leaves each cell's end in `starts`. */
  private countEntries(ranges: Uint16Array): void {
    const { starts, columns } = this;
    for (let at = 0; at < ranges.length; at += 4) {
      for (let row = ranges[at + 2]; row <= ranges[at + 3]; row++) {
        const last = row * columns + ranges[at + 1];
        for (let cell = row * columns + ranges[at]; cell <= last; cell++) starts[cell]++;
      }
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  }

  /** Fills each list from its end, which turns the ends into starts. */
  private fillEntries(triangles: Int32Array, ranges: Uint16Array): void {
    const { starts, entries, columns } = this;
    for (let at = ranges.length - 4; at >= 0; at -= 4) {
      const triangle = triangles[at >> 2];
      for (let row = ranges[at + 2]; row <= ranges[at + 3]; row++) {
        const last = row * columns + ranges[at + 1];
        for (let cell = row * columns + ranges[at]; cell <= last; cell++) entries[--starts[cell]] = triangle;
      }
    }
  }
}
