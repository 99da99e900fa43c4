import { isLattice, type Lattice, type Positions, type Samples } from '../values/samples.js';
import { checkPosition, checkSamples } from './check-samples.js';
import { loadKernel } from './kernel.js';
import type { NoiseOptions } from './options.js';
import { type Plan, planNoise } from './plan.js';

/** Noise whose options have been checked and prepared once. */
export interface Noise {
  /** Like `sampleNoise`. */
  sample(samples: Samples, out?: Float32Array): Float32Array;
  /** The value at one position, in metres. It has the same bits as in a batch, which is far faster for many. */
  at(x: number, z: number): number;
  at(x: number, y: number, z: number): number;
}

function samplePositions(plan: Plan, { x, y, z }: Positions, out: Float32Array): void {
  const kernel = loadKernel();
  for (let first = 0; first < x.length; first += kernel.chunk) {
    const end = Math.min(first + kernel.chunk, x.length);
    kernel.x.set(x.subarray(first, end));
    kernel.z.set(z.subarray(first, end));
    if (plan.solid && y) kernel.y.set(y.subarray(first, end));
    else if (plan.solid) kernel.y.fill(0, 0, end - first);
    kernel.runInto(plan, end - first, 0, out, first);
  }
}

/** Packs rows end to end into chunks, so that a narrow lattice is as fast as a wide one. */
function sampleLattice(plan: Plan, { x, y, z }: Lattice, out: Float32Array): void {
  const kernel = loadKernel();
  const layers = y?.count ?? 1;
  let done = 0;
  let placed = 0;
  let runs = 0;
  for (let row = 0; row < z.count; row++) {
    for (let layer = 0; layer < layers; layer++) {
      const height = y ? (y.start + layer) * y.step : 0;
      for (let column = 0; column < x.count; ) {
        const run = Math.min(x.count - column, kernel.chunk - placed);
        kernel.placeRun(runs++, placed, run, x.start + column, x.step, height, (z.start + row) * z.step);
        column += run;
        placed += run;
        if (placed < kernel.chunk) continue;
        kernel.runInto(plan, placed, runs, out, done);
        done += placed;
        placed = 0;
        runs = 0;
      }
    }
  }
  if (placed > 0) kernel.runInto(plan, placed, runs, out, done);
}

/** 2D noise on a 3D lattice: samples one layer and copies its rows up, the last first so as to overwrite none. */
function sampleExtruded(plan: Plan, { x, z }: Lattice, layers: number, out: Float32Array): void {
  sampleLattice(plan, { x, z }, out);
  for (let row = z.count - 1; row >= 0; row--) {
    for (let layer = 0; layer < layers; layer++) {
      out.copyWithin((row * layers + layer) * x.count, row * x.count, (row + 1) * x.count);
    }
  }
}

function samplePlan(plan: Plan, samples: Samples, out?: Float32Array): Float32Array {
  const count = checkSamples(samples, plan, out);
  const values = out ?? new Float32Array(count);
  if (count === 0) return values;
  if (!isLattice(samples)) samplePositions(plan, samples, values);
  else if (samples.y && !plan.solid) sampleExtruded(plan, samples, samples.y.count, values);
  else sampleLattice(plan, samples, values);
  return values;
}

/**
 * Samples fractal noise on a lattice or at a list of positions, up to 1e10 m from the origin. A position gives the same
 * bits in any lattice or list, on any machine and in every release.
 *
 * @param out Takes the values in place of a new array. Its length must be the number of samples.
 *
 * @example
 * const axis = { start: 0, count: 257, step: 2 };
 * const heights = sampleNoise({ x: axis, z: axis }, { seed: 7, wavelength: 700, octaves: 6, amplitude: 60 });
 */
export function sampleNoise(samples: Samples, options: NoiseOptions = {}, out?: Float32Array): Float32Array {
  return samplePlan(planNoise(options), samples, out);
}

/**
 * Prepares noise for many calls, or for single positions. Later changes to `options` do not affect it.
 *
 * @example
 * const hills = createNoise({ seed: 7, wavelength: 700, octaves: 6, amplitude: 60 });
 * const height = hills.at(120, -35.5);
 */
export function createNoise(options: NoiseOptions = {}): Noise {
  const plan = planNoise(options);
  return {
    sample: (samples, out) => samplePlan(plan, samples, out),
    at(x: number, second: number, third?: number): number {
      const y = third === undefined || !plan.solid ? 0 : second;
      const z = third === undefined ? second : third;
      checkPosition(x, 'x', plan);
      checkPosition(y, 'y', plan);
      checkPosition(z, 'z', plan);
      const kernel = loadKernel();
      kernel.placeRun(0, 0, 1, 1, x, y, z);
      kernel.run(plan, 1, 1);
      return kernel.results[0];
    },
  };
}
