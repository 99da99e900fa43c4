// Grows one rectangle of the endless blue-noise pattern, on a lattice of squares too small to hold two points.
//
// Sparse darts come first. Then, in each round, every point offers new ones just beyond its own disc, where there
// is room. Offers that clash are settled by hashed priority (Matérn's second hard-core process). Darts thrown at
// the rims of discs fill the plane in a few rounds where uniform darts need hundreds, and favour no direction.
//
// All of it is integer arithmetic on hashes of global squares, so it does not matter where a patch begins.

import { hashInteger, scramble } from '../math/hash.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';

/** A square holds 0, or a place: 10 bits of x, 10 of z, 10 of priority and a bit that is always set. */
const BITS = 10;
export const STEPS_PER_SQUARE = 1 << BITS;
const STEP_MASK = STEPS_PER_SQUARE - 1;
const PRIORITY_MASK = STEP_MASK << (2 * BITS);
const PRESENT = 1 << (3 * BITS);

/** The least distance between points, in squares. A disc then touches exactly four columns and four rows. */
export const RADIUS_IN_SQUARES = 1.5;
const RADIUS = RADIUS_IN_SQUARES * STEPS_PER_SQUARE;
/** How many squares away an offer can be made, blocked or outranked from. */
const REACH = 2;

/** Out of 256, how many squares get a first dart. */
const DART_CHANCE = 32;
/** The directions that a point tries in each round. */
const TRIES = 3;
/** For each round, the widest gap that an offer leaves beyond its point's disc, in steps. It must stay in reach. */
const GAPS = [200, 150, 100, 80] as const;

/** Squares on each side of a patch that can affect it: one reach to settle the darts, and two for each round. */
export const HALO = REACH + 2 * REACH * GAPS.length;

const DIRECTIONS = 512;
/** A third of a turn, to spread the tries evenly. */
const TURN = 171;
const DIRECTION_BITS = 14;
let directionTable: Int32Array | undefined;

/** A rectangle of the lattice, by the global index of its first square. */
export interface Squares {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

export function stepsX(place: number): number {
  return place & STEP_MASK;
}

export function stepsZ(place: number): number {
  return (place >> BITS) & STEP_MASK;
}

function makeDirections(): Int32Array {
  const table = new Int32Array(2 * DIRECTIONS);
  for (let index = 0; index < DIRECTIONS; index++) {
    const degrees = (index * 360) / DIRECTIONS;
    table[2 * index] = Math.round(cosDegrees(degrees) * (1 << DIRECTION_BITS));
    table[2 * index + 1] = Math.round(sinDegrees(degrees) * (1 << DIRECTION_BITS));
  }
  return table;
}

/** 1 if the place is at least `least` and its square's corner at (dx, dz) puts it inside the disc. Has no branch. */
function clash(place: number, dx: number, dz: number, least: number): number {
  const x = (dx + stepsX(place)) | 0;
  const z = (dz + stepsZ(place)) | 0;
  return ((Math.imul(x, x) + Math.imul(z, z) - RADIUS * RADIUS) & ~(place - least)) >>> 31;
}

function clashesInRow(grid: Int32Array, at: number, dx: number, dz: number, least: number): number {
  let count = 0;
  for (let column = 0; column < 4; column++) count += clash(grid[at + column], dx + (column << BITS), dz, least);
  return count;
}

/** Whether over `most` places of at least `least` lie within the radius of (x, z), in steps from the grid's corner. */
function isCrowded(grid: Int32Array, width: number, x: number, z: number, least: number, most: number): boolean {
  const column = (x - RADIUS) >> BITS;
  const row = (z - RADIUS) >> BITS;
  const dx = (column << BITS) - x;
  let count = 0;
  // The middle rows come first, since they usually decide it.
  for (let turn = 1; turn <= 4 && count <= most; turn++) {
    const line = row + (turn & 3);
    count += clashesInRow(grid, line * width + column, dx, (line << BITS) - z, least);
  }
  return count > most;
}

class Patch {
  readonly places: Int32Array;
  private readonly width: number;
  private readonly height: number;
  private readonly columnHashes: Int32Array;
  private readonly rowHashes: Int32Array;
  private readonly offers: Int32Array;
  /** Squares as `row << 16 | column`: first those with a point, then those with an offer. */
  private readonly list: Int32Array;
  private points = 0;
  private listed = 0;

  constructor(seedHash: number, squares: Squares) {
    this.width = squares.columns + 2 * HALO;
    this.height = squares.rows + 2 * HALO;
    this.places = new Int32Array(this.width * this.height);
    this.offers = new Int32Array(this.places.length);
    this.list = new Int32Array(this.places.length);
    this.columnHashes = hashAxis(hashInteger(seedHash, 0), squares.column - HALO, this.width);
    this.rowHashes = hashAxis(hashInteger(seedHash, 1), squares.row - HALO, this.height);
  }

  throwDarts(): void {
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        const hash = scramble((this.rowHashes[row] + this.columnHashes[column]) | 0);
        if (hash >>> 24 >= DART_CHANCE) continue;
        this.offer((column << BITS) | stepsX(hash), (row << BITS) | stepsZ(hash), scramble(hash));
      }
    }
  }

  /**
   * Each point offers every free place that it tries, at least `inset` squares inside the grid. Stopping at the first
   * would make an offer depend on the far side of its point, beyond the reach.
   */
  offerNeighbours(directions: Int32Array, inset: number, gap: number): void {
    const { places, width, list, points } = this;
    for (let point = 0; point < points; point++) {
      const column = list[point] & 0xffff;
      const row = list[point] >> 16;
      const place = places[row * width + column];
      const hash = scramble(((this.rowHashes[row] + this.columnHashes[column]) ^ place) + inset);
      // Two steps more than the radius make up for rounding down.
      const length = RADIUS + 2 + (((hash >>> 24) * gap) >> 8);
      for (let attempt = 0; attempt < TRIES; attempt++) {
        const direction = 2 * (((hash & 0xffff) + attempt * TURN) & (DIRECTIONS - 1));
        const x = (column << BITS) + stepsX(place) + ((directions[direction] * length) >> DIRECTION_BITS);
        const z = (row << BITS) + stepsZ(place) + ((directions[direction + 1] * length) >> DIRECTION_BITS);
        if (!this.isInside(x >> BITS, z >> BITS, inset) || places[(z >> BITS) * width + (x >> BITS)] !== 0) continue;
        if (!isCrowded(places, width, x, z, PRESENT, 0)) this.offer(x, z, scramble(hash ^ attempt));
      }
    }
  }

  /** Keeps each offer, at least `inset` squares inside the grid, that outranks every other within the radius. */
  settle(inset: number): void {
    const { offers, width, list, listed } = this;
    for (let entry = this.points; entry < listed; entry++) {
      const column = list[entry] & 0xffff;
      const row = list[entry] >> 16;
      if (!this.isInside(column, row, inset)) continue;
      const offer = offers[row * width + column];
      const x = (column << BITS) | stepsX(offer);
      const z = (row << BITS) | stepsZ(offer);
      // The one clash that a winner has is with itself.
      if (isCrowded(offers, width, x, z, offer, 1)) continue;
      this.places[row * width + column] = offer;
      list[this.points++] = list[entry];
    }
    this.listed = this.points;
    offers.fill(0);
  }

  private isInside(column: number, row: number, inset: number): boolean {
    return column >= inset && row >= inset && column < this.width - inset && row < this.height - inset;
  }

  private offer(x: number, z: number, hash: number): void {
    const at = (z >> BITS) * this.width + (x >> BITS);
    const place = PRESENT | (hash & PRIORITY_MASK) | ((z & STEP_MASK) << BITS) | (x & STEP_MASK);
    if (this.offers[at] === 0) this.list[this.listed++] = ((z >> BITS) << 16) | (x >> BITS);
    this.offers[at] = Math.max(this.offers[at], place);
  }
}

function hashAxis(hash: number, first: number, count: number): Int32Array {
  const hashes = new Int32Array(count);
  for (let index = 0; index < count; index++) hashes[index] = hashInteger(hash, first + index);
  return hashes;
}

/** The places in the squares, row by row, with `HALO` more squares on each side whose contents are not final. */
export function growPatch(seedHash: number, squares: Squares): Int32Array {
  directionTable ??= makeDirections();
  const patch = new Patch(seedHash, squares);
  // Each step can be trusted one reach less far out than the step before it.
  let inset = REACH;
  patch.throwDarts();
  patch.settle(inset);
  for (const gap of GAPS) {
    patch.offerNeighbours(directionTable, inset + REACH, gap);
    inset += 2 * REACH;
    patch.settle(inset);
  }
  return patch.places;
}
