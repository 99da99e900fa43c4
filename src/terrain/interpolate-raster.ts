import { hermite, monotoneSlope } from '../math/curve.js';
import { clamp } from '../math/scalar.js';
import type { Vec2 } from '../values/box.js';
import type { Raster } from '../values/raster.js';
import { countSamples, isLattice, type Samples } from '../values/samples.js';

/** Where a raster lies in the world. */
export interface RasterPlacement {
  /** The x and z of the sample at `anchor`. */
  origin: Vec2;
  /** A column and a row, not necessarily whole. */
  anchor: Vec2;
  /** Metres between columns and between rows. */
  spacing: Vec2;
}

/** As much of a raster as is needed to sample it. */
export type Values = Pick<Raster, 'width' | 'height' | 'values'>;

/** A position this close to a sample, in samples, is on it, so that a raster read on its own lattice is unchanged. */
const ON_SAMPLE = 1e-7;

/** The curve between b and c. At the raster's edge, a or d is NaN, and the curve leaves straight. */
function between(a: number, b: number, c: number, d: number, t: number): number {
  const rise = c - b;
  const leaving = Number.isNaN(a) ? rise : monotoneSlope(b - a, rise);
  const arriving = Number.isNaN(d) ? rise : monotoneSlope(rise, d - c);
  return hermite(b, c, leaving, arriving, t);
}

function alongRow({ width, height, values }: Values, row: number, u: number): number {
  if (row < 0 || row >= height) return Number.NaN;
  const column = Math.floor(u);
  const at = row * width + column;
  if (column === u) return values[at];
  const before = column > 0 ? values[at - 1] : Number.NaN;
  const after = column + 2 < width ? values[at + 2] : Number.NaN;
  return between(before, values[at], values[at + 1], after, u - column);
}

/**
 * Samples a raster smoothly: the surface passes through every sample, has no creases along the pixel grid, and never
 * overshoots, so a flat sea stays flat up to its cliffs. Beyond its edges the edge values continue.
 */
export function interpolateRaster(raster: Values, samples: Samples, placement: RasterPlacement): Float64Array {
  const locate = (position: number, axis: 0 | 1): number => {
    const exact = (position - placement.origin[axis]) / placement.spacing[axis] + placement.anchor[axis];
    const whole = Math.round(exact);
    return clamp(Math.abs(exact - whole) < ON_SAMPLE ? whole : exact, 0, (axis ? raster.height : raster.width) - 1);
  };
  const result = new Float64Array(countSamples(samples));
  if (!isLattice(samples)) {
    for (let index = 0; index < result.length; index++) {
      const u = locate(samples.x[index], 0);
      const v = locate(samples.z[index], 1);
      const row = Math.floor(v);
      const at = (offset: number): number => alongRow(raster, row + offset, u);
      result[index] = row === v ? at(0) : between(at(-1), at(0), at(1), at(2), v - row);
    }
    return result;
  }

  // Each raster row is interpolated along x once, for all the lattice rows that lie near it.
  const { x, y, z } = samples;
  const columns = Float64Array.from({ length: x.count }, (_, k) => locate((x.start + k) * x.step, 0));
  const lines = new Map<number, Float64Array>();
  const line = (row: number): Float64Array => {
    const values = lines.get(row) ?? columns.map((u) => alongRow(raster, row, u));
    lines.set(row, values);
    return values;
  };
  for (let k = 0, index = 0; k < z.count; k++) {
    const v = locate((z.start + k) * z.step, 1);
    const row = Math.floor(v);
    for (const kept of lines.keys()) if (kept < row - 1) lines.delete(kept);
    for (let layer = 0; layer < (y?.count ?? 1); layer++, index += x.count) {
      if (row === v) {
        result.set(line(row), index);
        continue;
      }
      const [a, b, c, d] = [line(row - 1), line(row), line(row + 1), line(row + 2)];
      for (let i = 0; i < x.count; i++) result[index + i] = between(a[i], b[i], c[i], d[i], v - row);
    }
  }
  return result;
}
