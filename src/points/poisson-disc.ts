// Bridson, "Fast Poisson Disk Sampling in Arbitrary Dimensions" (2007), with Roberts's change: candidates are spread
// evenly round the rim of a disc. Here a point gathers its neighbours once, and a table turns each into a bit mask of
// the candidates that it blocks, so only one or two candidates are ever measured.

import type { Seed } from '../math/hash.js';
import { Random } from '../math/random.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { refuse } from '../mesh/check-options.js';
import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { checkPattern } from './check-pattern.js';
import { type Arc, rimOf, SHADOW_CELLS, SHADOW_CELLS_PER_SPACING } from './poisson-rim.js';

const MOST_TRIES = 1000;
/** The side of a grid cell, in spacings: just too small to hold two points. */
const CELL = 0.9999 * Math.SQRT1_2;
/** A neighbour that blocks a candidate is within two spacings, and so within this many cells. */
const BORDER = 3;
const WINDOW = 2 * BORDER + 1;
/** How many angles a rim may be turned by: a prime, so that turning never maps its candidates onto one another. */
const TURNS = 509;
let turnTable: Float64Array | undefined;

/** Options of `poissonDisc`. */
export interface PoissonDiscOptions {
  /** The least distance between points, in metres, from 0.01 up. */
  readonly spacing: number;
  /** Default 0. */
  readonly seed?: Seed;
  /** How many places each point tries round itself, from 1 to 1000. More pack more tightly. Default 30. */
  readonly tries?: number;
}

function makeTurns(): Float64Array {
  const table = new Float64Array(2 * TURNS);
  for (let index = 0; index < TURNS; index++) {
    table[2 * index] = cosDegrees((index * 360) / TURNS);
    table[2 * index + 1] = sinDegrees((index * 360) / TURNS);
  }
  return table;
}

class Sampler {
  /** Points count from 1, so that 0 can mean an empty cell. */
  readonly x: Float64Array;
  readonly z: Float64Array;
  count = 0;
  private readonly box: Float64Array;
  private readonly perMetre: number;
  private readonly reach: number;
  private readonly leastSquare: number;
  private readonly width: number;
  private readonly grid: Int32Array;
  private readonly active: Int32Array;
  private activeCount = 0;
  /** The neighbours of the point at hand, with room for those that it adds. */
  private readonly near = new Int32Array(2 * WINDOW * WINDOW);
  private nearCount = 0;

  constructor(
    box: Box,
    private readonly spacing: number,
    private readonly random: Random,
  ) {
    this.box = Float64Array.from(box);
    this.perMetre = 1 / (CELL * spacing);
    // A candidate must clear its own parent once its coordinates are rounded.
    this.reach = spacing * (1 + 1e-9) + Math.max(...this.box.map(Math.abs)) * Number.EPSILON;
    this.leastSquare = spacing * spacing * (1 + 1e-12);
    const across = box[2] - box[0];
    const down = box[3] - box[1];
    const width = Math.floor(across * this.perMetre) + WINDOW;
    const cells = width * (Math.floor(down * this.perMetre) + WINDOW);
    checkLimit('samples', cells, 'grid cells for this box', 'Raise the spacing, or use blueNoise on parts of the box.');
    this.width = width | 0;
    this.grid = new Int32Array(cells);
    // Nothing packs more tightly than hexagons.
    const capacity = Math.ceil((2 / Math.sqrt(3)) * (across / spacing + 1) * (down / spacing + 1)) + 1;
    this.x = new Float64Array(capacity);
    this.z = new Float64Array(capacity);
    this.active = new Int32Array(capacity);
  }

  /** Starts a new front at a random place in a rectangle, if that is free. */
  throwDart(minX: number, minZ: number, across: number, down: number): void {
    const x = minX + across * this.random.next();
    const z = minZ + down * this.random.next();
    if (!this.owns(x, z)) return;
    this.gather(x, z);
    if (this.isFree(x, z)) this.add(x, z);
  }

  /** Adds points round active ones, taken at random so that the front has no direction, until none is left. */
  grow(rim: readonly Arc[], turns: Float64Array): void {
    const { active, random } = this;
    while (this.activeCount > 0) {
      const pick = (random.next() * this.activeCount) | 0;
      const point = active[pick];
      active[pick] = active[--this.activeCount];
      this.gather(this.x[point], this.z[point]);
      const turn = (random.next() * TURNS) | 0;
      for (const arc of rim) this.surround(point, arc, turns[2 * turn], turns[2 * turn + 1]);
    }
  }

  /** Throws a dart in the next cell, from `from` on, with no point in or next to it. Returns where to go on, or -1. */
  restart(from: number): number {
    const { grid, width, box } = this;
    for (let cell = Math.max(from, BORDER * width); cell < grid.length - BORDER * width; cell++) {
      const beside = grid[cell - 1] | grid[cell] | grid[cell + 1] | grid[cell - width] | grid[cell + width];
      const corners = grid[cell - width - 1] | grid[cell - width + 1] | grid[cell + width - 1] | grid[cell + width + 1];
      if ((beside | corners) !== 0) continue;
      const side = 1 / this.perMetre;
      const x = box[0] + ((cell % width) - BORDER) * side;
      const z = box[1] + (Math.floor(cell / width) - BORDER) * side;
      if (!this.owns(x, z)) continue;
      this.throwDart(x, z, Math.min(side, box[2] - x), Math.min(side, box[3] - z));
      return cell + 1;
    }
    return -1;
  }

  /** Takes the free candidates of a turned arc in order, so that each new point lies snug against the last. */
  private surround(point: number, { directions, shadows, all }: Arc, cos: number, sin: number): void {
    const { x, z, near, reach } = this;
    const centreX = x[point];
    const centreZ = z[point];
    const shadowCos = (cos * SHADOW_CELLS_PER_SPACING) / this.spacing;
    const shadowSin = (sin * SHADOW_CELLS_PER_SPACING) / this.spacing;
    let open = all;
    let seen = 0;
    for (;;) {
      for (const end = this.nearCount; seen < end; seen++) {
        const dx = x[near[seen]] - centreX;
        const dz = z[near[seen]] - centreZ;
        const column = (dx * shadowCos + dz * shadowSin + SHADOW_CELLS / 2) | 0;
        const row = (dz * shadowCos - dx * shadowSin + SHADOW_CELLS / 2) | 0;
        open &= ~shadows[row * SHADOW_CELLS + column];
      }
      if (open === 0) return;
      const direction = 31 - Math.clz32(open & -open);
      open ^= 1 << direction;
      const along = directions[2 * direction] * reach;
      const aside = directions[2 * direction + 1] * reach;
      const candidateX = centreX + (along * cos - aside * sin);
      const candidateZ = centreZ + (along * sin + aside * cos);
      if (this.owns(candidateX, candidateZ) && this.isFree(candidateX, candidateZ)) this.add(candidateX, candidateZ);
    }
  }

  private owns(x: number, z: number): boolean {
    const { box } = this;
    return x >= box[0] && z >= box[1] && x < box[2] && z < box[3];
  }

  private cellOf(x: number, z: number): number {
    const column = ((x - this.box[0]) * this.perMetre) | 0;
    const row = ((z - this.box[1]) * this.perMetre) | 0;
    return (row + BORDER) * this.width + column + BORDER;
  }

  private gather(x: number, z: number): void {
    const { grid, near, width } = this;
    let count = 0;
    let first = this.cellOf(x, z) - BORDER * width - BORDER;
    for (let row = 0; row < WINDOW; row++) {
      for (let column = 0; column < WINDOW; column++) {
        // Always written, and kept only if the cell has a point: a branch here would be a coin toss.
        const point = grid[first + column];
        near[count] = point;
        count = (count - ((0 - point) >> 31)) | 0;
      }
      first += width;
    }
    this.nearCount = count;
  }

  private isFree(atX: number, atZ: number): boolean {
    const { x, z, near, nearCount, leastSquare } = this;
    for (let index = 0; index < nearCount; index++) {
      const dx = x[near[index]] - atX;
      const dz = z[near[index]] - atZ;
      if (dx * dx + dz * dz < leastSquare) return false;
    }
    return true;
  }

  private add(x: number, z: number): void {
    const point = ++this.count;
    this.x[point] = x;
    this.z[point] = z;
    this.grid[this.cellOf(x, z)] = point;
    this.active[this.activeCount++] = point;
    this.near[this.nearCount++] = point;
  }
}

/**
 * Fills a half-open box with points no closer than `spacing`: about 0.9 per spacing squared, up to 60 million.
 *
 * Every point depends on the whole box. For points that stay put when the box changes, use `blueNoise`.
 *
 * @example
 * const { x, z } = poissonDisc([0, 0, 100, 100], { spacing: 2, seed: 7 });
 */
export function poissonDisc(box: Box, options: PoissonDiscOptions): { x: Float64Array; z: Float64Array } {
  checkKeys(options ?? {}, 'spacing seed tries');
  const { spacing, seed = 0, tries = 30 } = options ?? {};
  checkPattern(box, spacing, seed);
  if (!Number.isInteger(tries) || tries < 1 || tries > MOST_TRIES) {
    refuse('tries', tries, `a whole number from 1 to ${MOST_TRIES}`);
  }
  const rim = rimOf(tries);
  turnTable ??= makeTurns();

  const sampler = new Sampler(box, spacing, new Random(seed, 'poisson disc'));
  sampler.throwDart(box[0], box[1], box[2] - box[0], box[3] - box[1]);
  // In a narrow box, or with few tries, a front can die out and leave the rest empty.
  for (let cell = 0; cell >= 0; cell = sampler.restart(cell)) sampler.grow(rim, turnTable);
  return { x: sampler.x.slice(1, sampler.count + 1), z: sampler.z.slice(1, sampler.count + 1) };
}
