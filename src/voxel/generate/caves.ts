// Tunnels lie where two noises are both near zero, and halls where a third is high. The noises are read at every fourth
// block of the world and blended, so most of the rock is passed over four blocks cubed at a time.

import { clamp } from '../../math/scalar.js';
import { createNoise, type Noise } from '../../noise/index.js';
import type { Axis, Lattice } from '../../values/samples.js';
import { rangeOf } from '../../values/samples.js';
import type { Cells } from '../cells.js';
import type { Amount, CaveOptions } from '../options.js';
import { thresholdFor } from './habitat.js';
import { type Columns, sampleAmount, type Terrain } from './terrain.js';

const STEP = 4;
export const CAVE_STEP = STEP;
/** The noise is pressed flat by this much, so that tunnels can be walked. */
const FLATTENING = 1.6;
/** How fast the noise changes near zero, per wavelength. */
const GRADIENT = 3.2;
/** Blocks of rock over a cave that has no mouth, and over which one narrows toward its limits. */
const ROOF = 4;
const TAPER = 4;
const MOUTH_WAVELENGTH = 110;

/** The first layer in which each column may be hollow, and the first above that in which it may not. */
export interface CaveLimits {
  readonly floors: Int32Array;
  readonly ceilings: Int32Array;
}

/** What a sample of the noises says: on which sides of each tunnel's edges it lies, and whether it is in a hall. */
const IN_TUNNEL = 15;
const IN_HALL = 16;

/** For each column of one cube: the value and the rise of each of the three fields. */
const BLENDED = 6;
const blended = /* @__PURE__ */ new Float64Array(BLENDED * STEP * STEP);

/**
 * Blends a field from the corners of the cube at a sample to its sixteen columns: into `blended`, from `first` on, go each
 * one's value at the bottom and its rise to the top.
 */
function blendColumns({ stepY, stepZ }: Sampled, field: ArrayLike<number>, at: number, first: number): void {
  for (let i = 0; i < STEP; i++) {
    const u = i / STEP;
    const lowNear = field[at] + (field[at + 1] - field[at]) * u;
    const lowFar = field[at + stepZ] + (field[at + stepZ + 1] - field[at + stepZ]) * u;
    const top = at + stepY;
    const highNear = field[top] + (field[top + 1] - field[top]) * u;
    const highFar = field[top + stepZ] + (field[top + stepZ + 1] - field[top + stepZ]) * u;
    for (let k = 0; k < STEP; k++) {
      const low = lowNear + (lowFar - lowNear) * (k / STEP);
      const to = first + BLENDED * (i + STEP * k);
      blended[to] = low;
      blended[to + 1] = highNear + (highFar - highNear) * (k / STEP) - low;
    }
  }
}

/** The three fields on a lattice, and the steps to the next sample along y and z. */
interface Sampled {
  readonly fields: readonly ArrayLike<number>[];
  readonly stepY: number;
  readonly stepZ: number;
}

export class Caves {
  readonly depth: number;
  private readonly noises: Noise[];
  private readonly shape: Amount | undefined;
  /** In units of noise. It is a hall where the third is below `hall`. */
  private readonly radius: number;
  private readonly hall: number;
  private readonly mouth: number;

  constructor(
    private readonly terrain: Terrain,
    { depth = 32, radius = 3, wavelength = 90, caverns = 0.25, mouths = 0.12, shape }: CaveOptions,
  ) {
    this.depth = depth;
    this.shape = shape;
    this.radius = shape === undefined ? (radius * GRADIENT) / wavelength : 0;
    this.hall = shape === undefined ? caverns - 1 : 0;
    this.mouth = thresholdFor(mouths);
    this.noises = [1, 1, 0.7].map((share, index) =>
      createNoise({ seed: terrain.salt(`caves ${index}`), dimensions: 3, wavelength: share * wavelength }),
    );
  }

  limits(columns: Columns): CaveLimits {
    const { sea, bottom } = this.terrain;
    const mouths = columns.values(this.terrain.noise('mouths', MOUTH_WAVELENGTH));
    const floors = new Int32Array(columns.count);
    const ceilings = new Int32Array(columns.count);
    for (let column = 0; column < columns.count; column++) {
      const top = columns.top[column];
      const lowest = Math.min(top, columns.lowestBeside[column]);
      const open = clamp((mouths[column] - this.mouth) * 4 + 0.5, 0, 1);
      floors[column] = Math.max(top - this.depth, bottom + 1);
      // No cave touches the sea, whose water would hang over it.
      ceilings[column] = lowest <= sea ? lowest - ROOF : top - ROOF + Math.floor(open * (ROOF + TAPER));
    }
    return { floors, ceilings };
  }

  private sample(lattice: Required<Lattice>): ArrayLike<number>[] {
    const scaled = (across: number, up: number): Lattice => ({
      x: { ...lattice.x, step: STEP * across },
      y: { ...lattice.y, step: STEP * up },
      z: { ...lattice.z, step: STEP * across },
    });
    if (this.shape === undefined) return this.noises.map((noise) => noise.sample(scaled(1, FLATTENING)));
    const distances = sampleAmount(this.shape, scaled(this.terrain.voxelSize, this.terrain.voxelSize));
    return [distances, distances, distances];
  }

  /** `x`, `y` and `z` are the cube's first cell, counted in the volume, and `at` is its first sample. */
  private carveCube(
    volume: Cells,
    limits: CaveLimits,
    sampled: Sampled,
    at: number,
    x: number,
    y: number,
    z: number,
  ): void {
    const { cells, size } = volume;
    const { floors, ceilings } = limits;
    for (let field = 0; field < 3; field++) blendColumns(sampled, sampled.fields[field], at, 2 * field);
    const width = size[0] | 0;
    const height = size[1] | 0;
    const endZ = Math.min(z + STEP, size[2] | 0);
    const base = volume.origin[1] | 0;
    const { hall } = this;
    const squared = this.radius * this.radius;
    const narrowing = this.shape === undefined ? 0.3 : 0;
    for (let k = Math.max(z, 0); k < endZ; k++) {
      for (let i = Math.max(x, 0); i < Math.min(x + STEP, width); i++) {
        const floor = floors[i + k * width] - base;
        const ceiling = ceilings[i + k * width] - base;
        const from = Math.max(y, floor, 0);
        const to = Math.min(y + STEP, ceiling, height);
        if (from >= to) continue;
        const column = BLENDED * (i - x + STEP * (k - z));
        const first = blended[column];
        const firstRise = blended[column + 1];
        const second = blended[column + 2];
        const secondRise = blended[column + 3];
        const third = blended[column + 4];
        const thirdRise = blended[column + 5];
        for (let j = from; j < to; j++) {
          const room = Math.min(j + 1 - floor, ceiling - j, TAPER) / TAPER;
          const up = (j - y) / STEP;
          const a = first + firstRise * up;
          const b = second + secondRise * up;
          const inTunnel = Number(a * a + b * b < squared * room);
          const inHall = Number(third + thirdRise * up < hall - narrowing * (1 - room));
          // A cave's wall cannot be foreseen, so a mask costs less than a branch.
          cells[i + width * (j + height * k)] &= (inTunnel | inHall) - 1;
        }
      }
    }
  }

  /** For each cube, by its first sample: the flags of all its corners together. */
  private flagCubes({ fields, stepY, stepZ }: Sampled): Uint8Array {
    const [first, second, third] = fields;
    const { radius, hall } = this;
    const flags = new Uint8Array(first.length);
    for (let at = 0; at < flags.length; at++) {
      const sides = Number(first[at] < radius) | (Number(first[at] > -radius) << 1);
      const otherSides = Number(second[at] < radius) | (Number(second[at] > -radius) << 1);
      flags[at] = sides | (otherSides << 2) | (Number(third[at] < hall) << 4);
    }
    for (const step of [1, stepY, stepZ])
      for (let at = 0; at + step < flags.length; at++) flags[at] |= flags[at + step];
    return flags;
  }

  carve(volume: Cells, limits: CaveLimits): void {
    const { origin, size } = volume;
    const low = Math.max(origin[1], rangeOf(limits.floors)[0]);
    const high = Math.min(origin[1] + size[1], rangeOf(limits.ceilings)[1]);
    if (low >= high) return;
    const covering = (from: number, to: number): Axis => {
      const start = Math.floor(from / STEP);
      return { start, count: Math.ceil(to / STEP) - start + 1, step: STEP };
    };
    const [x, z] = [0, 2].map((axis) => covering(origin[axis], origin[axis] + size[axis]));
    const y = covering(low, high);
    const sampled = { fields: this.sample({ x, y, z }), stepY: x.count, stepZ: x.count * y.count };
    const flags = this.flagCubes(sampled);
    const [startX, startY, startZ] = [x, y, z].map(({ start }, axis) => (start * STEP - origin[axis]) | 0);
    for (let k = 0; k < z.count - 1; k++) {
      for (let j = 0; j < y.count - 1; j++) {
        for (let i = 0, at = j * sampled.stepY + k * sampled.stepZ; i < x.count - 1; i++, at++) {
          if (flags[at] === IN_TUNNEL || flags[at] & IN_HALL)
            this.carveCube(volume, limits, sampled, at, startX + i * STEP, startY + j * STEP, startZ + k * STEP);
        }
      }
    }
  }
}
