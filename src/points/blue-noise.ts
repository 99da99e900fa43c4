import { hashSeed, type Seed } from '../math/hash.js';
import { type Box, padBox } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { lengthened } from '../values/columns.js';
import { ID_STRIDE, type IdParts } from '../values/ids.js';
import { checkLimit } from '../values/limits.js';
import {
  growPatch,
  HALO,
  RADIUS_IN_SQUARES,
  type Squares,
  STEPS_PER_SQUARE,
  stepsX,
  stepsZ,
} from './blue-noise-patch.js';
import { checkPattern, checkSpacing } from './check-pattern.js';

/** The mean number of points in a square whose side is the spacing. */
export const BLUE_NOISE_DENSITY = 0.68;

/** Squares along the side of the cell that an id names. */
const CELL = 32;
/** The most cells along the side of one patch: wide enough that its halo costs little, small enough to stay in cache. */
const PATCH_CELLS = 8;
const SNAPS_PER_METRE = 65536;
/** Keeps the spacing true once an export has rounded positions to f32. */
const MARGIN = 1.001;

/** Options of `blueNoise`. */
export interface BlueNoiseOptions {
  /** Default 0. */
  readonly seed?: Seed;
  /** The least distance between points, in metres, from 0.01 up. */
  readonly spacing: number;
}

/** Points as columns, from which `createPoints` makes a table. */
export interface BlueNoisePoints {
  readonly x: Float64Array;
  readonly z: Float64Array;
  /** Three whole numbers per point: its cell's x and z, and its slot in that cell, from 0 to 1023. */
  readonly ids: Float64Array;
}

/** Gathers the points that a box owns, in the order of their ids. */
class Collector {
  private x: Float64Array;
  private z: Float64Array;
  private ids: Float64Array;
  private count = 0;

  constructor(
    private readonly box: Box,
    private readonly side: number,
    expected: number,
  ) {
    const capacity = Math.ceil(expected * 1.02) + CELL;
    this.x = new Float64Array(capacity);
    this.z = new Float64Array(capacity);
    this.ids = new Float64Array(capacity * ID_STRIDE);
  }

  /** Adds the part of one cell that lies in a patch. */
  addCell(places: Int32Array, patch: Squares, cellX: number, cellZ: number): void {
    const left = (cellX * CELL - patch.column) | 0;
    const top = (cellZ * CELL - patch.row) | 0;
    const endColumn = Math.min(CELL, patch.columns - left);
    const endRow = Math.min(CELL, patch.rows - top);
    for (let row = Math.max(0, -top); row < endRow; row++) {
      const start = (top + row + HALO) * (patch.columns + 2 * HALO) + left + HALO;
      for (let column = Math.max(0, -left); column < endColumn; column++) {
        const place = places[start + column];
        if (place !== 0) this.add(place, cellX, cellZ, column, row);
      }
    }
  }

  finish(): BlueNoisePoints {
    const { x, z, ids, count } = this;
    return { x: x.slice(0, count), z: z.slice(0, count), ids: ids.slice(0, count * ID_STRIDE) };
  }

  private add(place: number, cellX: number, cellZ: number, column: number, row: number): void {
    const { box, side, count } = this;
    const x = snap((cellX * CELL + column + stepsX(place) / STEPS_PER_SQUARE) * side);
    const z = snap((cellZ * CELL + row + stepsZ(place) / STEPS_PER_SQUARE) * side);
    if (x < box[0] || z < box[1] || x >= box[2] || z >= box[3]) return;
    if (count === this.x.length) {
      this.x = lengthened(this.x);
      this.z = lengthened(this.z);
      this.ids = lengthened(this.ids);
    }
    this.x[count] = x;
    this.z[count] = z;
    this.ids[count * ID_STRIDE] = cellX;
    this.ids[count * ID_STRIDE + 1] = cellZ;
    this.ids[count * ID_STRIDE + 2] = row * CELL + column;
    this.count++;
  }
}

function sideOf(spacing: number): number {
  return (spacing * MARGIN + 3 / SNAPS_PER_METRE) / RADIUS_IN_SQUARES;
}

/** A box that owns the point with this id, if the pattern has one. */
export function locateInBlueNoise([cellX, cellZ, slot]: IdParts, spacing: number): Box {
  const side = sideOf(spacing);
  const [x, z] = [cellX * CELL + (slot % CELL), cellZ * CELL + Math.floor(slot / CELL)];
  return padBox([x * side, z * side, (x + 1) * side, (z + 1) * side], 2 / SNAPS_PER_METRE);
}

function snap(metres: number): number {
  return Math.floor(metres * SNAPS_PER_METRE + 0.5) / SNAPS_PER_METRE;
}

/** The squares along one axis of a patch, and the cells that they lie in. */
interface Run {
  readonly first: number;
  readonly count: number;
  readonly firstCell: number;
  readonly endCell: number;
}

/** Splits the squares that can hold a point between `low` and `high` into runs that end on the edges of cells. */
function splitAxis(low: number, high: number, side: number): Run[] {
  // Snapping can carry a point just out of its square.
  const end = Math.floor((high + 1 / SNAPS_PER_METRE) / side) + 1;
  const runs: Run[] = [];
  for (let first = Math.floor((low - 1 / SNAPS_PER_METRE) / side); first < end; ) {
    const firstCell = Math.floor(first / CELL);
    const stop = Math.min(end, (firstCell + PATCH_CELLS) * CELL);
    runs.push({ first, count: (stop - first) | 0, firstCell, endCell: Math.ceil(stop / CELL) });
    first = stop;
  }
  return runs;
}

/**
 * The side, in metres, of the boxes that are best to ask `blueNoise` for and to cache: about 2,800 points each.
 * Smaller boxes give the same points, but spend more of their time on the margin around them.
 */
export function blueNoiseBlockSize(spacing: number): number {
  checkSpacing(spacing);
  return 64 * spacing;
}

/**
 * The points in a half-open box of one endless, aperiodic pattern in which no two are closer than `spacing`.
 *
 * A point has the same coordinates and id whichever box it is asked for in. Points are sorted by cell z, cell x and
 * slot. Coordinates are multiples of 2^-16 m, so subtracting an origin is exact. One call gives at most 30 million.
 *
 * @example
 * const { x, z, ids } = blueNoise([0, 0, 512, 512], { seed: 7, spacing: 8 });
 */
export function blueNoise(box: Box, options: BlueNoiseOptions): BlueNoisePoints {
  checkKeys(options ?? {}, 'spacing seed');
  const { seed = 0, spacing } = options ?? {};
  checkPattern(box, spacing, seed);
  const side = sideOf(spacing);
  const across = (box[2] - box[0]) / spacing;
  const down = (box[3] - box[1]) / spacing;
  // A thin box counts as being as wide as its halo, since that much is grown.
  const grown = Math.max(across, HALO) * Math.max(down, HALO) * BLUE_NOISE_DENSITY;
  const advice = 'Raise the spacing, or ask for the box in parts.';
  checkLimit('samples', grown * (2 + ID_STRIDE), 'coordinates and id numbers for the points in this box', advice);

  const seedHash = hashSeed(seed, 'blue noise');
  const collector = new Collector(box, side, across * down * BLUE_NOISE_DENSITY);
  const columnRuns = splitAxis(box[0], box[2], side);
  for (const rows of splitAxis(box[1], box[3], side)) {
    const band = columnRuns.map(({ first, count, firstCell, endCell }) => {
      const squares = { column: first, row: rows.first, columns: count, rows: rows.count };
      return { squares, firstCell, endCell, places: growPatch(seedHash, squares) };
    });
    for (let cellZ = rows.firstCell; cellZ < rows.endCell; cellZ++) {
      for (const { squares, firstCell, endCell, places } of band) {
        for (let cellX = firstCell; cellX < endCell; cellX++) collector.addCell(places, squares, cellX, cellZ);
      }
    }
  }
  return collector.finish();
}
