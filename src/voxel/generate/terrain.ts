// The ground's surface, column by column.

import { hashInteger, hashSeed } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import { createNoise, type Noise } from '../../noise/index.js';
import { formatCount, LIMITS } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { countSamples, type Positions, padLattice, rangeOf, type Samples, toPositions } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import type { Amount, BlockWorldOptions } from '../options.js';
import type { Footprint } from './zoom.js';

export function sampleAmount(amount: Amount, samples: Samples): ArrayLike<number> {
  return typeof amount === 'number' ? new Float64Array(countSamples(samples)).fill(amount) : amount.sample(samples);
}

/** Some columns of the world. A column is the same in any set of them. */
export class Columns {
  /** The lowest block that is not ground, and the lowest such among the four columns beside it. */
  readonly top: Int32Array;
  readonly lowestBeside: Int32Array;
  /** Rise over run. */
  readonly slope: Float64Array;
  readonly hash: Int32Array;
  private readonly sampled = new Map<Amount, ArrayLike<number>>();

  /** `samples` is where they lie, in metres. */
  constructor(
    readonly count: number,
    private readonly samples: Samples,
  ) {
    this.top = new Int32Array(count);
    this.lowestBeside = new Int32Array(count);
    this.slope = new Float64Array(count);
    this.hash = new Int32Array(count);
  }

  /** The lowest and the highest top. */
  readonly relief = lazy(() => rangeOf(this.top));

  values(amount: Amount): ArrayLike<number> {
    const values = this.sampled.get(amount) ?? sampleAmount(amount, this.samples);
    this.sampled.set(amount, values);
    return values;
  }
}

export class Terrain {
  readonly voxelSize: number;
  /** The lowest layer above the sea; -Infinity if there is none. */
  readonly sea: number;
  /** The layers that exist are from `bottom` up to, and not including, `ceiling`. */
  bottom: number;
  readonly ceiling: number;
  private readonly seed: number;
  private readonly height: Amount;
  private readonly baseHeight: number;
  private readonly noises = new Map<string, Noise>();

  constructor({ seed = 0, height, voxelSize = 1, baseHeight = 0, seaLevel, bottom, worldHeight }: BlockWorldOptions) {
    this.seed = hashSeed(seed, 'blocks');
    this.voxelSize = voxelSize;
    this.baseHeight = baseHeight;
    this.bottom = bottom ?? (worldHeight === undefined ? -Infinity : 0);
    this.ceiling = worldHeight === undefined ? Infinity : this.bottom + worldHeight;
    this.sea = seaLevel === undefined ? -Infinity : Math.min(Math.round(seaLevel / voxelSize), this.ceiling);
    const hills = { wavelength: 340 * voxelSize, octaves: 5, persistence: 0.42, amplitude: 26 * voxelSize };
    this.height = height ?? createNoise({ ...hills, seed: this.salt('hills') });
  }

  /** A hash of the seed for one purpose. */
  salt(purpose: string): number {
    return hashSeed(this.seed, purpose);
  }

  /** Noise from -1 to 1, for places in metres, with a wavelength in blocks. */
  noise(purpose: string, wavelength: number): Noise {
    const name = `${purpose} ${wavelength}`;
    const noise =
      this.noises.get(name) ??
      createNoise({ seed: this.salt(name), wavelength: wavelength * this.voxelSize, octaves: 2 });
    this.noises.set(name, noise);
    return noise;
  }

  /** In blocks, not yet rounded. */
  private levels(samples: Samples): Float64Array {
    const levels = new Float64Array(sampleAmount(this.height, samples));
    const { voxelSize, baseHeight, bottom, ceiling } = this;
    for (let index = 0; index < levels.length; index++) {
      const level = clamp(levels[index] / voxelSize + baseHeight, bottom + 1, ceiling);
      if (!(Math.abs(level) <= LIMITS.blockHeight)) {
        const { x, z } = toPositions(samples);
        const message = `The height at [${x[index]}, ${z[index]}] is ${levels[index]}, but the ground must lie within ${formatCount(LIMITS.blockHeight)} blocks of zero.`;
        throw new WorldloomError('INVALID_VALUE', message);
      }
      levels[index] = level;
    }
    return levels;
  }

  /** `at` is the column's place in `levels`, and its neighbours lie 1 and `stepZ` from it. */
  private measure(
    columns: Columns,
    column: number,
    levels: Float64Array,
    at: number,
    stepZ: number,
    run: number,
  ): void {
    const alongX = levels[at + 1] - levels[at - 1];
    const alongZ = levels[at + stepZ] - levels[at - stepZ];
    columns.top[column] = Math.floor(levels[at] + 0.5);
    columns.slope[column] = Math.sqrt(alongX * alongX + alongZ * alongZ) / run;
    const lowest = Math.min(levels[at - 1], levels[at + 1], levels[at - stepZ], levels[at + stepZ]);
    columns.lowestBeside[column] = Math.floor(lowest + 0.5);
  }

  private samplesOf({ x, z, width, depth, zoom }: Footprint, margin: number): Samples {
    const step = zoom.scale > 1 ? 1 : this.voxelSize;
    const lattice = padLattice({ x: { start: x, count: width, step }, z: { start: z, count: depth, step } }, margin);
    if (zoom.scale === 1) return lattice;
    const cells = toPositions(lattice);
    const toMetres = (cell: number): number => zoom.shown(0, cell) * this.voxelSize;
    return { x: cells.x.map(toMetres), z: cells.z.map(toMetres) };
  }

  /** Row by row. */
  survey(footprint: Footprint): Columns {
    const { x, z, width, depth, zoom } = footprint;
    const columns = new Columns(width * depth, this.samplesOf(footprint, 0));
    const levels = this.levels(this.samplesOf(footprint, 1));
    for (let row = 0, column = 0; row < depth; row++) {
      const rowHash = hashInteger(this.seed, zoom.shown(2, z + row));
      for (let across = 0; across < width; across++, column++) {
        this.measure(columns, column, levels, (row + 1) * (width + 2) + across + 1, width + 2, 2 * zoom.scale);
        columns.hash[column] = hashInteger(rowHash, zoom.shown(0, x + across));
      }
    }
    return columns;
  }

  surveyAt(places: readonly { readonly x: number; readonly z: number }[]): Columns {
    const positionsOf = (stepsX: number[], stepsZ: number[]): Positions => {
      const x = new Float64Array(places.length * stepsX.length);
      const z = new Float64Array(x.length);
      for (let at = 0; at < x.length; at++) {
        const place = places[Math.floor(at / stepsX.length)];
        x[at] = (place.x + stepsX[at % stepsX.length]) * this.voxelSize;
        z[at] = (place.z + stepsZ[at % stepsX.length]) * this.voxelSize;
      }
      return { x, z };
    };
    const columns = new Columns(places.length, positionsOf([0], [0]));
    if (places.length === 0) return columns;
    const levels = this.levels(positionsOf([0, -1, 0, 1, 0], [-1, 0, 0, 0, 1]));
    for (const [column, { x, z }] of places.entries()) {
      this.measure(columns, column, levels, 5 * column + 2, 2, 2);
      columns.hash[column] = hashInteger(hashInteger(this.seed, z), x);
    }
    return columns;
  }
}
