// Digging and filling. An edit fades out a few cells beyond its shape, so that it changes no sample farther away.

import { hypot, lerp, smoothstep } from '../math/scalar.js';
import type { Vec2 } from '../values/box.js';
import { extentsTouch } from '../values/extents.js';
import { intervalOf, spanOf } from '../values/intervals.js';
import type { Extent } from '../values/mesh.js';
import { isLattice, type Samples } from '../values/samples.js';
import type { VolumeEdit } from '../values/volume.js';
import { type DistanceField, smoothMax, smoothMin, updateAt } from './distance-field.js';
import { extentOfSamples, padExtent } from './lattices.js';
import { type Distance, pastSides, shapeField } from './shapes.js';

/** Cells beyond an edit's surface in which it has its full effect, and then in which that fades. */
const FULL = 2;
const FADING = 1.5;

/** An edit, made ready for cells of one size. */
export class Stroke {
  readonly distance: Distance;
  /** No value outside it changes. */
  readonly reach: Extent;
  /** How far from its shape the surface can move. */
  readonly rounding: number;
  private readonly shape: DistanceField;
  private readonly full: number;
  private readonly none: number;

  constructor(
    readonly edit: VolumeEdit,
    cellSize: number,
  ) {
    const core = 'center' in edit ? { min: edit.center, max: edit.center } : edit;
    const radius = 'center' in edit ? edit.radius : 0;
    const [[x0, y0, z0], [x1, y1, z1]] = [core.min, core.max];
    this.distance =
      'center' in edit
        ? (x, y, z) => hypot(x - x0, y - y0, z - z0) - radius
        : (x, y, z) => pastSides(Math.max(x0 - x, x - x1), Math.max(y0 - y, y - y1), Math.max(z0 - z, z - z1));
    this.shape = shapeField(this.distance, padExtent(core, radius));
    this.rounding = edit.blend ?? 0;
    this.full = this.rounding + FULL * cellSize;
    this.none = this.full + FADING * cellSize;
    this.reach = padExtent(core, radius + this.none);
  }

  private join(value: number, distance: number): number {
    const { rounding } = this;
    return this.edit.type === 'dig' ? smoothMax(value, -distance, rounding) : smoothMin(value, distance, rounding);
  }

  private readonly update = (x: number, y: number, z: number, value: number): number => {
    const distance = this.distance(x, y, z);
    if (distance >= this.none) return value;
    return lerp(value, this.join(value, distance), smoothstep(this.none, this.full, distance));
  };

  /** On a lattice, it visits only the samples within its reach. */
  apply(samples: Samples, values: Float64Array): void {
    if (!isLattice(samples) || !samples.y) {
      updateAt(samples, values, this.update);
      return;
    }
    const { x, y, z } = samples;
    const [columns, rows, layers] = [x, y, z].map(({ start, count, step }, axis) => [
      Math.max(Math.floor(this.reach.min[axis] / step) - start, 0),
      Math.min(Math.ceil(this.reach.max[axis] / step) - start, count - 1),
    ]);
    for (let layer = layers[0]; layer <= layers[1]; layer++) {
      for (let row = rows[0]; row <= rows[1]; row++) {
        const line = (layer * y.count + row) * x.count;
        const atY = (y.start + row) * y.step;
        const atZ = (z.start + layer) * z.step;
        for (let column = columns[0]; column <= columns[1]; column++)
          values[line + column] = this.update((x.start + column) * x.step, atY, atZ, values[line + column]);
      }
    }
  }

  /** What values in a region become. Where it fades, they lie between what they were and its full effect. */
  widen(before: Vec2, region: Extent): Vec2 {
    const distances = intervalOf(this.shape, region);
    const after = spanOf((value, distance) => this.join(value, distance), before, distances);
    return distances[1] <= this.full ? after : [Math.min(before[0], after[0]), Math.max(before[1], after[1])];
  }
}

export function strokesIn(strokes: readonly Stroke[], region: Extent): Stroke[] {
  return strokes.filter(({ reach }) => extentsTouch(reach, region));
}

export function sculpted(field: DistanceField, strokes: readonly Stroke[]): DistanceField {
  if (strokes.length === 0) return field;
  return {
    sample(samples) {
      const values = field.sample(samples);
      for (const stroke of strokesIn(strokes, extentOfSamples(samples))) stroke.apply(samples, values);
      return values;
    },
    interval: (region, lattice) =>
      strokesIn(strokes, region).reduce(
        (sofar, stroke) => stroke.widen(sofar, region),
        intervalOf(field, region, lattice),
      ),
  };
}

/** A field that is air beyond some walls, any of which may be infinitely far. */
export function walled(field: DistanceField, { min, max }: Extent): DistanceField {
  if (![...min, ...max].some(Number.isFinite)) return field;
  const [[x0, y0, z0], [x1, y1, z1]] = [min, max];
  const cut = (x: number, y: number, z: number, value: number): number =>
    Math.max(value, x0 - x, x - x1, y0 - y, y - y1, z0 - z, z - z1);
  return {
    sample: (samples) => updateAt(samples, field.sample(samples), cut),
    interval(region, lattice) {
      const past = (low: Extent['min'], high: Extent['max']): number =>
        Math.max(...[0, 1, 2].flatMap((axis) => [min[axis] - low[axis], high[axis] - max[axis]]));
      const least = past(region.max, region.min);
      if (least > 0) return [least, Infinity];
      const [low, high] = intervalOf(field, region, lattice);
      return [Math.max(low, least), Math.max(high, past(region.min, region.max))];
    },
  };
}
