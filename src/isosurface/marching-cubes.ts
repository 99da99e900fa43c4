import { checkAxis, checkPositive, checkRange, refuse } from '../mesh/check-options.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import type { Mesh } from '../values/mesh.js';
import type { Lattice } from '../values/samples.js';
import { type Lattice3, march, type Values } from './march.js';
import { withTriplanarUvs } from './triplanar.js';

/** Along one axis. Beyond it, f32 could not keep a vertex apart from the sample beside it. */
const MOST_SAMPLES = 16_384;
const MOST_LEVEL = 1e30;

/** Options of `marchingCubes`. */
export interface MarchingCubesOptions {
  /** The corners of the cells: at least two along each of x, y and z. */
  readonly lattice: Lattice;
  /** With x fastest, then y, then z, and `apron` more samples on every side. They are read as f32. */
  readonly values: Float32Array | Float64Array;
  /** Values below it are solid, and the rest air. Default 0. */
  readonly level?: number;
  /** With 1, normals at the sides use the samples beyond them, so that chunks share them bit for bit. Default 0. */
  readonly apron?: 0 | 1;
  /** Takes the lattice's outermost samples as air, so that the surface closes where the solid reaches a side. */
  readonly closed?: boolean;
  /** Texture repeats per metre. Adds triplanar UVs, which split the vertices where two projections meet. */
  readonly uvScale?: number;
}

function checkLattice(lattice: Lattice, apron: number, values: Values): Lattice3 {
  const { x, y, z } = (lattice ?? {}) as Lattice3;
  for (const [name, axis] of Object.entries({ x, y, z })) {
    checkAxis(`lattice.${name}`, axis);
    if (axis.count > MOST_SAMPLES)
      refuse(`lattice.${name}.count`, axis.count, `at most ${MOST_SAMPLES}, or use chunks`);
  }
  const sizes = [x, y, z].map(({ count }) => count + 2 * apron);
  const count = sizes[0] * sizes[1] * sizes[2];
  checkLimit('samples', count, 'samples in one volume', 'Use larger cells, or chunks.');
  checkLimit('slabSamples', x.count * y.count, 'samples across x and y', 'Use larger cells, or chunks.');
  if (!(values instanceof Float32Array || values instanceof Float64Array))
    refuse('values', Array.isArray(values) ? 'a plain list' : values, 'a Float32Array or a Float64Array');
  if (values.length !== count) refuse('values.length', values.length, `${count} values: ${sizes.join(' by ')}`);
  return { x, y, z };
}

/** Calls `visit` with each place on the two sides of a block, `depth` samples in, and the stride that leads inward. */
function eachSide(sizes: readonly number[], depth: number, visit: (place: number, inward: number) => void): void {
  const strides = [1, sizes[0], sizes[0] * sizes[1]];
  for (let axis = 0; axis < 3; axis++) {
    const [across, down] = [0, 1, 2].filter((other) => other !== axis);
    for (let row = 0; row < sizes[down]; row++) {
      for (let column = 0; column < sizes[across]; column++) {
        const line = row * strides[down] + column * strides[across];
        visit(line + depth * strides[axis], strides[axis]);
        visit(line + (sizes[axis] - 1 - depth) * strides[axis], -strides[axis]);
      }
    }
  }
}

/** A copy with an apron that carries on each slope, which makes the differences at the sides one-sided. */
function extrapolated({ x, y, z }: Lattice3, values: Values, given: number, floor: number | undefined): Float32Array {
  const sizes = [x.count + 2, y.count + 2, z.count + 2];
  const padded = new Float32Array(sizes[0] * sizes[1] * sizes[2]);
  for (let layer = 0; layer < z.count; layer++) {
    for (let row = 0; row < y.count; row++) {
      const from = ((layer + given) * (y.count + 2 * given) + row + given) * (x.count + 2 * given) + given;
      padded.set(values.subarray(from, from + x.count), ((layer + 1) * sizes[1] + row + 1) * sizes[0] + 1);
    }
  }
  if (floor !== undefined) {
    eachSide(sizes, 1, (place) => {
      padded[place] = Math.max(padded[place], floor);
    });
  }
  eachSide(sizes, 0, (place, inward) => {
    const carried = Math.fround(2 * padded[place + inward] - padded[place + 2 * inward]);
    // A bad value is reported where it lies, not from here.
    padded[place] = Number.isFinite(carried) ? carried : 0;
  });
  return padded;
}

/**
 * The surface where a sampled field crosses a level, with one vertex on each crossed edge and normals from the field's
 * gradient. It faces the air. Away from the lattice's sides every edge joins exactly two triangles, whatever the values.
 *
 * Its origin is its first sample. Chunks of the same steps and of up to 512 cells a side meet exactly: origin plus
 * position is the same f64 in each.
 *
 * @example
 * const axis = { start: -16, count: 33, step: 0.5 };
 * const lattice = { x: axis, y: axis, z: axis };
 * const mesh = marchingCubes({ lattice, values: sampleNoise(lattice, { dimensions: 3, wavelength: 9 }), closed: true });
 */
export function marchingCubes(options: MarchingCubesOptions): Mesh {
  checkKeys(options, 'lattice values level apron closed uvScale');
  const { values, level = 0, apron = 0, closed = false, uvScale } = options;
  if (apron !== 0 && apron !== 1) refuse('apron', apron, '0 or 1');
  if (typeof closed !== 'boolean') refuse('closed', closed, 'true or false');
  checkRange('level', level, -MOST_LEVEL, MOST_LEVEL);
  if (uvScale !== undefined) checkPositive('uvScale', uvScale);
  const lattice = checkLattice(options.lattice, apron, values);
  const padded = apron === 1 && !closed ? values : extrapolated(lattice, values, apron, closed ? level : undefined);
  const mesh = march(lattice, padded, level);
  return uvScale === undefined ? mesh : withTriplanarUvs(mesh, uvScale);
}
