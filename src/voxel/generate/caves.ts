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

export const CAVE_STEP = 4;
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

/** One cube's eight corners of a sampled field. */
class Corners {
  private readonly values = new Float64Array(8);
  low = 0;
  high = 0;
  /** Up one column: the value at its foot, and its rise per block. */
  foot = 0;
  rise = 0;

  read(field: ArrayLike<number>, at: number, stepY: number, stepZ: number): void {
    this.low = Infinity;
    this.high = -Infinity;
    for (let corner = 0; corner < 8; corner++) {
      const value = field[at + (corner & 1) + ((corner >> 1) & 1) * stepZ + (corner >> 2) * stepY];
      this.values[corner] = value;
      if (value < this.low) this.low = value;
      if (value > this.high) this.high = value;
    }
  }

  private level(first: number, u: number, v: number): number {
    const { values } = this;
    const near = values[first] + (values[first + 1] - values[first]) * u;
    return near + (values[first + 2] + (values[first + 3] - values[first + 2]) * u - near) * v;
  }

  column(u: number, v: number): void {
    this.foot = this.level(0, u, v);
    this.rise = (this.level(4, u, v) - this.foot) / CAVE_STEP;
  }
}

export class Caves {
  readonly depth: number;
  private readonly noises: Noise[];
  private readonly shape: Amount | undefined;
  /** In units of noise. It is a hall where the third is below `hall`. */
  private readonly radius: number;
  private readonly hall: number;
  private readonly mouth: number;
  private readonly corners = [new Corners(), new Corners(), new Corners()];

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
      x: { ...lattice.x, step: CAVE_STEP * across },
      y: { ...lattice.y, step: CAVE_STEP * up },
      z: { ...lattice.z, step: CAVE_STEP * across },
    });
    if (this.shape === undefined) return this.noises.map((noise) => noise.sample(scaled(1, FLATTENING)));
    const distances = sampleAmount(this.shape, scaled(this.terrain.voxelSize, this.terrain.voxelSize));
    return [distances, distances, distances];
  }

  /** `x`, `y` and `z` are the cube's first cell, counted in the volume. */
  private carveCube(
    { origin, size, cells }: Cells,
    { floors, ceilings }: CaveLimits,
    x: number,
    y: number,
    z: number,
  ): void {
    const [first, second, third] = this.corners;
    const squared = this.radius * this.radius;
    const narrowing = this.shape === undefined ? 0.3 : 0;
    const base = origin[1];
    for (let k = Math.max(z, 0); k < Math.min(z + CAVE_STEP, size[2]); k++) {
      for (let i = Math.max(x, 0); i < Math.min(x + CAVE_STEP, size[0]); i++) {
        const floor = floors[i + k * size[0]] - base;
        const ceiling = ceilings[i + k * size[0]] - base;
        const from = Math.max(y, floor, 0);
        const to = Math.min(y + CAVE_STEP, ceiling, size[1]);
        if (from >= to) continue;
        for (const corners of this.corners) corners.column((i - x) / CAVE_STEP, (k - z) / CAVE_STEP);
        for (let j = from; j < to; j++) {
          const room = Math.min(j + 1 - floor, ceiling - j, TAPER) / TAPER;
          const a = first.foot + first.rise * (j - y);
          const b = second.foot + second.rise * (j - y);
          const c = third.foot + third.rise * (j - y);
          if (a * a + b * b < squared * room || c < this.hall - narrowing * (1 - room))
            cells[i + size[0] * (j + size[1] * k)] = 0;
        }
      }
    }
  }

  carve(volume: Cells, limits: CaveLimits): void {
    const { origin, size } = volume;
    const low = Math.max(origin[1], rangeOf(limits.floors)[0]);
    const high = Math.min(origin[1] + size[1], rangeOf(limits.ceilings)[1]);
    if (low >= high) return;
    const covering = (from: number, to: number): Axis => {
      const start = Math.floor(from / CAVE_STEP);
      return { start, count: Math.ceil(to / CAVE_STEP) - start + 1, step: CAVE_STEP };
    };
    const [x, z] = [0, 2].map((axis) => covering(origin[axis], origin[axis] + size[axis]));
    const y = covering(low, high);
    const fields = this.sample({ x, y, z });
    const [first, second, third] = this.corners;
    const { radius, hall } = this;
    const [startX, startY, startZ] = [x, y, z].map(({ start }, axis) => (start * CAVE_STEP - origin[axis]) | 0);
    for (let k = 0; k < z.count - 1; k++) {
      for (let j = 0; j < y.count - 1; j++) {
        for (let i = 0; i < x.count - 1; i++) {
          const at = i + x.count * (j + y.count * k);
          for (let field = 0; field < 3; field++)
            this.corners[field].read(fields[field], at, x.count, x.count * y.count);
          const tunnel = first.low < radius && first.high > -radius && second.low < radius && second.high > -radius;
          if (tunnel || third.low < hall)
            this.carveCube(volume, limits, startX + i * CAVE_STEP, startY + j * CAVE_STEP, startZ + k * CAVE_STEP);
        }
      }
    }
  }
}
