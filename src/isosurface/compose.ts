import type { Seed } from '../math/hash.js';
import { checkChoice, checkRange, refuse } from '../mesh/check-options.js';
import { createNoise } from '../noise/index.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { intervalOf, spanOf } from '../values/intervals.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import { type Lattice, rangeOf, toPositions } from '../values/samples.js';
import { checkField, type DistanceField, planOf, sampleColumns, smoothMin } from './distance-field.js';
import { padExtent } from './lattices.js';

/** Each is a smooth minimum, with these signs on the result so far and on the next field. */
const OPERATIONS = { union: [1, 1], intersection: [-1, -1], difference: [-1, 1] } as const;

/** Options of `combineFields`. */
export interface CombineOptions {
  /** `difference` cuts the others out of the first. */
  readonly operation: keyof typeof OPERATIONS;
  readonly fields: readonly DistanceField[];
  /** Metres over which joins are rounded. Default 0: sharp. */
  readonly blend?: number;
}

/**
 * A boolean of solids, with sharp or rounded joins.
 *
 * @example
 * const hollow = combineFields({ operation: 'difference', fields: [rock, sphereField({ radius: 8 })], blend: 3 });
 */
export function combineFields(options: CombineOptions): DistanceField {
  checkKeys(options, 'operation fields blend');
  const { operation, fields, blend = 0 } = options;
  checkChoice('operation', operation, Object.keys(OPERATIONS));
  if (!Array.isArray(fields) || fields.length === 0) refuse('fields', fields, 'a list of at least one field');
  for (const [index, field] of fields.entries()) checkField(`fields[${index}]`, field);
  checkRange('blend', blend, 0, LIMITS.coordinate);
  const [first, ...rest] = fields as readonly DistanceField[];
  const [sign, nextSign] = OPERATIONS[operation];
  const combine = (a: number, b: number): number => sign * smoothMin(sign * a, nextSign * b, blend) + 0;
  return {
    sample(samples) {
      const values = first.sample(samples);
      for (const field of rest) {
        const next = field.sample(samples);
        for (let row = 0; row < values.length; row++) values[row] = combine(values[row], next[row]);
      }
      return values;
    },
    interval: (region, lattice) =>
      rest.reduce(
        (sofar, field) => spanOf(combine, sofar, intervalOf(field, region, lattice)),
        intervalOf(first, region, lattice),
      ),
  };
}

/** A height field's least and greatest value under a region. One layer of a lattice costs little, and is exact. */
export function heightsUnder(height: DistanceField, { min, max }: Extent, lattice?: Lattice): Vec2 {
  if (lattice) return rangeOf(height.sample(planOf(lattice)));
  return intervalOf(height, { min: [min[0], 0, min[2]], max: [max[0], 0, max[2]] });
}

/** All that lies below a height field. Its value is the height above the ground. */
export function groundField(height: DistanceField): DistanceField {
  checkField('height', height);
  return {
    sample(samples) {
      const heights = height.sample(planOf(samples));
      return sampleColumns(samples, (y, column) => y - heights[column]);
    },
    interval(region, lattice) {
      const [low, high] = heightsUnder(height, region, lattice);
      // Heights that are not numbers must be met and reported, not skipped.
      return low <= high ? [region.min[1] - high, region.max[1] - low] : [-Infinity, Infinity];
    },
  };
}

/** Options of `warpField`. */
export interface WarpOptions {
  readonly field: DistanceField;
  /** The most that a position moves along each axis, in metres. */
  readonly amplitude: number;
  readonly wavelength: number;
  /** Default 2. */
  readonly octaves?: number;
  readonly seed?: Seed;
}

/** A field bent by noise, which turns boxes into boulders and slopes into overhangs. */
export function warpField(options: WarpOptions): DistanceField {
  checkKeys(options, 'field amplitude wavelength octaves seed');
  const { field, amplitude, wavelength, octaves = 2, seed = 0 } = options;
  checkField('field', field);
  checkRange('amplitude', amplitude, 0, LIMITS.coordinate);
  const noises = ['x', 'y', 'z'].map((axis) =>
    createNoise({ seed: `${axis} ${seed}`, dimensions: 3, amplitude, wavelength, octaves }),
  );
  return {
    sample(samples) {
      const at = toPositions(samples);
      const [x, y, z] = [at.x, at.y, at.z].map((column, axis) => {
        const moved = new Float64Array(noises[axis].sample(samples));
        if (column) for (let row = 0; row < moved.length; row++) moved[row] += column[row];
        return moved;
      });
      return field.sample({ x, y, z });
    },
    interval: (region) => intervalOf(field, padExtent(region, amplitude)),
  };
}
