import { hypot } from '../math/scalar.js';
import type { Lattice } from '../values/samples.js';

/** The eight neighbours in turn around a sample. Even ones share a row or a column with it. */
const AROUND_X = [1, 1, 0, -1, -1, -1, 0, 1];
const AROUND_Z = [0, 1, 1, 1, 0, -1, -1, -1];
const [WEST, EAST, NORTH, SOUTH] = [1, 2, 4, 8];

/** Neighbour `k` of sample `at` is `at + offsets[8 * sides[at] + k]`. One that is missing is the sample itself. */
export interface Neighbours {
  readonly columns: number;
  /** A bit for each edge of the lattice that a sample lies on. */
  readonly sides: Uint8Array;
  readonly offsets: Int32Array;
  /** Metres to each of the eight. */
  readonly lengths: Float64Array;
}

export function neighboursOn({ x, z }: Lattice): Neighbours {
  const columns = x.count | 0;
  const sides = new Uint8Array(columns * z.count).fill(NORTH, 0, columns).fill(SOUTH, -columns);
  for (let at = 0; at < sides.length; at += columns) {
    sides[at] |= WEST;
    sides[at + columns - 1] |= EAST;
  }
  const offsets = Int32Array.from({ length: 8 * 16 }, (_, entry) => {
    const [dx, dz] = [AROUND_X[entry & 7], AROUND_Z[entry & 7]];
    const crossed = [WEST, 0, EAST][dx + 1] | [NORTH, 0, SOUTH][dz + 1];
    return (entry >> 3) & crossed ? 0 : dx + dz * columns;
  });
  const lengths = Float64Array.from(AROUND_X, (dx, k) => hypot(dx * x.step, AROUND_Z[k] * z.step));
  return { columns, sides, offsets, lengths };
}
