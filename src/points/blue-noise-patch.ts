// Grows one rectangle of the endless blue-noise pattern, on a lattice of squares too small to hold two points.
//
// Sparse darts come first. Then, in each round, every point offers a new one just beyond its own disc, where there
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
const DART_CHANCE = 40;
/** For each round: the directions that a point tries, and the widest gap it leaves beyond its disc, in steps. */
const ROUNDS = [
  { tries: 2, gap: 300 },
  { tries: 3, gap: 250 },
  { tries: 4, gap: 200 },
  { tries: 6, gap: 100 },
] as const;

/** Squares on each side of a patch that can affect it: one reach to settle the darts, and two for each round. */
export const HALO = REACH + 2 * REACH * ROUNDS.length;

const DIRECTIONS = 512;
/** About the golden angle, so that any number of tries is spread evenly. */
const TURN = 197;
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

/** How many places of at least `least` lie within the radius of (x, z), given in steps from the grid's corner. */
function countClashes(grid: Int32Array, width: number, x: number, z: number, least: number): number {
  const column = (x - RADIUS) >> BITS;
  const row = (z - RADIUS) >> BITS;
  const dx = (column << BITS) - x;
  let dz = (row << BITS) - z;
  let at = row * width + column;
  let count = 0;
  for (let line = 0; line < 4; line++) {
    count += clash(grid[at], dx, dz, least);
    count += clash(grid[at + 1], dx + STEPS_PER_SQUARE, dz, least);
    count += clash(grid[at + 2], dx + 2 * STEPS_PER_SQUARE, dz, least);
    count += clash(grid[at + 3], dx + 3 * STEPS_PER_SQUARE, dz, least);
    dz += STEPS_PER_SQUARE;
    at += width;
  }
  return count;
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

  /** Each point offers the first free place that it finds at least `inset` squares inside the grid. */
  offerNeighbours(directions: Int32Array, inset: number, tries: number, gap: number): void {
    const { places, width, list, points } = this;
    for (let point = 0; point < points; point++) {
      const column = list[point] & 0xffff;
      const row = list[point] >> 16;
      const place = places[row * width + column];
      const hash = scramble(((this.rowHashes[row] + this.columnHashes[column]) ^ place) + inset);
      // Two steps more than the radius make up for rounding down.
      const length = RADIUS + 2 + (((hash >>> 24) * gap) >> 8);
      for (let attempt = 0; attempt < tries; attempt++) {
        const direction = 2 * (((hash & 0xffff) + attempt * TURN) & (DIRECTIONS - 1));
        const x = (column << BITS) + stepsX(place) + ((directions[direction] * length) >> DIRECTION_BITS);
        const z = (row << BITS) + stepsZ(place) + ((directions[direction + 1] * length) >> DIRECTION_BITS);
        if (!this.isInside(x >> BITS, z >> BITS, inset) || places[(z >> BITS) * width + (x >> BITS)] !== 0) continue;
        if (countClashes(places, width, x, z, PRESENT) > 0) continue;
        this.offer(x, z, scramble(hash));
        break;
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
      // The one clash that a winner has is with itself.
      if (countClashes(offers, width, (column << BITS) | stepsX(offer), (row << BITS) | stepsZ(offer), offer) > 1) {
        continue;
      }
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
  for (const { tries, gap } of ROUNDS) {
    patch.offerNeighbours(directionTable, inset + REACH, tries, gap);
    inset += 2 * REACH;
    patch.settle(inset);
  }
  return patch.places;
}
