import type { Box } from './box.js';

/** `count` positions along one axis. Position k is `(start + k) * step`, so that every tile computes the same one. */
export interface Axis {
  /** The global index of the first position: a whole number. */
  readonly start: number;
  readonly count: number;
  /** Metres between positions. */
  readonly step: number;
}

/** A regular lattice. Its values run with x fastest, then y if it has one, then z. */
export interface Lattice {
  readonly x: Axis;
  readonly y?: Axis;
  readonly z: Axis;
}

/** Positions as columns of equal length. Without `y` they lie in the ground plane. */
export interface Positions {
  readonly x: Float64Array;
  readonly y?: Float64Array;
  readonly z: Float64Array;
}

/** Where to sample. The same position gives the same bits in either form. */
export type Samples = Lattice | Positions;

/** Whether the samples are a lattice, and not a list of positions. */
export function isLattice(samples: Samples): samples is Lattice {
  return 'step' in samples.x;
}

/** How many values these samples have. */
export function countSamples(samples: Samples): number {
  return isLattice(samples) ? samples.x.count * (samples.y?.count ?? 1) * samples.z.count : samples.x.length;
}

/** The positions of the samples, in the order of their values. */
export function toPositions(samples: Samples): Positions {
  if (!isLattice(samples)) return samples;
  const total = countSamples(samples);
  const expand = (axis: Axis, run: number): Float64Array => {
    const column = new Float64Array(total);
    for (let index = 0, k = 0; index < total; k = k + 1 === axis.count ? 0 : k + 1) {
      const position = (axis.start + k) * axis.step;
      for (const end = index + run; index < end; index++) column[index] = position;
    }
    return column;
  };
  const { x, y, z } = samples;
  return { x: expand(x, 1), y: y && expand(y, x.count), z: expand(z, x.count * (y?.count ?? 1)) };
}

/** The least box that holds every sample, its maximum edges included. */
export function boxOfSamples(samples: Samples): Box {
  if (isLattice(samples)) {
    const { x, z } = samples;
    return [x.start * x.step, z.start * z.step, (x.start + x.count - 1) * x.step, (z.start + z.count - 1) * z.step];
  }
  const [minX, maxX] = rangeOf(samples.x);
  const [minZ, maxZ] = rangeOf(samples.z);
  return [minX, minZ, maxX, maxZ];
}

/** The least and greatest value, passing over NaN; [Infinity, -Infinity] when there is none. */
export function rangeOf(values: ArrayLike<number>): [low: number, high: number] {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** An edge within rounding of a sample is on it: `index * step / step` need not be whole. */
function toIndex(position: number, step: number): number {
  const exact = position / step;
  const whole = Math.round(exact);
  return Math.abs(exact - whole) <= 1e-7 + 2 * Number.EPSILON * Math.abs(whole) ? whole + 0 : exact;
}

function coveringAxis(low: number, high: number, step: number): Axis {
  const start = Math.floor(toIndex(low, step));
  return { start, count: Math.max(Math.ceil(toIndex(high, step)) - start, 1) + 1, step };
}

/** The least lattice of the given steps whose cells cover the box. */
export function coveringLattice(box: Box, stepX: number, stepZ: number = stepX): Lattice {
  return { x: coveringAxis(box[0], box[2], stepX), z: coveringAxis(box[1], box[3], stepZ) };
}

/** The lattice with `margin` more samples on each side in x and z. */
export function padLattice(lattice: Lattice, margin: number): Lattice {
  const pad = (axis: Axis): Axis => ({ start: axis.start - margin, count: axis.count + 2 * margin, step: axis.step });
  return { ...lattice, x: pad(lattice.x), z: pad(lattice.z) };
}
