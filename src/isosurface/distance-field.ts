import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import type { Field } from '../values/field.js';
import { isLattice, type Samples } from '../values/samples.js';

/**
 * A field that is negative in what is solid. Its values need not be true distances, but blends and rounded joins are
 * in metres only where they are. Without `interval`, no space is skipped.
 */
export type DistanceField = Pick<Field, 'sample' | 'interval'>;

/** Like the lesser of two values, but rounded where they are within `blend` of each other. It rises with both. */
export function smoothMin(a: number, b: number, blend: number): number {
  const overlap = blend - Math.abs(a - b);
  const least = Math.min(a, b);
  return overlap > 0 ? least - (overlap * overlap) / (4 * blend) : least;
}

export function smoothMax(a: number, b: number, blend: number): number {
  return 0 - smoothMin(-a, -b, blend);
}

/** Replaces each value with a function of it and of its position. Samples with no y lie at 0. */
export function updateAt(
  samples: Samples,
  values: Float64Array,
  update: (x: number, y: number, z: number, value: number) => number,
): Float64Array {
  if (!isLattice(samples)) {
    const { x, y, z } = samples;
    for (let row = 0; row < values.length; row++) values[row] = update(x[row], y ? y[row] : 0, z[row], values[row]);
    return values;
  }
  const { x, y = { start: 0, count: 1, step: 1 }, z } = samples;
  const { start, step } = x;
  for (let layer = 0, at = 0; layer < z.count; layer++) {
    const atZ = (z.start + layer) * z.step;
    for (let row = 0; row < y.count; row++) {
      const atY = (y.start + row) * y.step;
      for (let column = 0; column < x.count; column++, at++)
        values[at] = update((start + column) * step, atY, atZ, values[at]);
    }
  }
  return values;
}

/** The samples without their y: one for each column of a lattice. */
export function planOf(samples: Samples): Samples {
  return isLattice(samples) ? { x: samples.x, z: samples.z } : { x: samples.x, z: samples.z };
}

/** A value for each sample, from its y and the place of its column in `planOf(samples)`. */
export function sampleColumns(samples: Samples, valueAt: (y: number, column: number) => number): Float64Array {
  if (!isLattice(samples)) {
    const { x, y } = samples;
    return x.map((_, row) => valueAt(y ? y[row] : 0, row));
  }
  const { x, y = { start: 0, count: 1, step: 1 }, z } = samples;
  const values = new Float64Array(x.count * y.count * z.count);
  for (let layer = 0, at = 0; layer < z.count; layer++) {
    for (let row = 0; row < y.count; row++) {
      const height = (y.start + row) * y.step;
      for (let column = layer * x.count, end = column + x.count; column < end; column++)
        values[at++] = valueAt(height, column);
    }
  }
  return values;
}

export function checkField(name: string, field: DistanceField): void {
  if (typeof field?.sample !== 'function') refuse(name, field, 'a field: an object with a sample function');
}

export function checkPoint(name: string, point: Vec3): void {
  if (!Array.isArray(point) || point.length !== 3) refuse(name, point, '[x, y, z]');
  checkCoordinates(name, point);
}
