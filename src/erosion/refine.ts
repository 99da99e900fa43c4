import { hashInteger, unitFloat } from '../math/hash.js';
import type { Axis, Lattice } from '../values/samples.js';

/** The axis of twice the step from which `axis` can be refined. */
function coarserAxis({ start, count, step }: Axis, margin: number): Axis {
  const first = Math.floor(start / 2) - margin;
  return { start: first, count: Math.ceil((start + count - 1) / 2) + margin - first + 1, step: 2 * step };
}

/** The lattice of twice the steps that covers this one, with `margin` more samples all round. */
export function coarserLattice({ x, z }: Lattice, margin: number): Lattice {
  return { x: coarserAxis(x, margin), z: coarserAxis(z, margin) };
}

/** For each fine sample, the four coarse ones that it is made from. A sample of both lattices names itself four times. */
function taps(coarse: Axis, fine: Axis): Int32Array {
  const indices = new Int32Array(4 * fine.count);
  for (let k = 0; k < fine.count; k++) {
    const place = (fine.start + k) / 2 - coarse.start;
    for (let tap = 0; tap < 4; tap++) {
      const index = Number.isInteger(place) ? place : Math.floor(place) + tap - 1;
      indices[4 * k + tap] = Math.min(Math.max(index, 0), coarse.count - 1);
    }
  }
  return indices;
}

function halfway(a: number, b: number, c: number, d: number): number {
  return (b + c) / 2 + (b - a + (c - d)) / 16;
}

/** Values on a lattice of half the steps, by cubic interpolation. */
export function refine<Values extends Float32Array | Float64Array>(
  values: Values,
  coarse: Lattice,
  fine: Lattice,
): Values {
  const Column = values.constructor as new (length: number) => Values;
  const columns = fine.x.count | 0;
  const [across, down] = [taps(coarse.x, fine.x), taps(coarse.z, fine.z)];
  const wide = new Column(columns * coarse.z.count);
  for (let row = 0, at = 0; row < coarse.z.count; row++) {
    const from = (row * coarse.x.count) | 0;
    for (let tap = 0; tap < across.length; tap += 4) {
      wide[at++] = halfway(
        values[from + across[tap]],
        values[from + across[tap + 1]],
        values[from + across[tap + 2]],
        values[from + across[tap + 3]],
      );
    }
  }
  const result = new Column(columns * fine.z.count);
  for (let row = 0, at = 0; row < fine.z.count; row++) {
    const a = down[4 * row] * columns;
    const b = down[4 * row + 1] * columns;
    const c = down[4 * row + 2] * columns;
    const d = down[4 * row + 3] * columns;
    for (let k = 0; k < columns; k++) result[at++] = halfway(wide[a + k], wide[b + k], wide[c + k], wide[d + k]);
  }
  return result;
}

/** A number from -1 to 1 at each sample, which depends only on the hash and the sample's place in the world. */
export function randomValues({ x, z }: Lattice, hash: number): Float32Array {
  const values = new Float32Array(x.count * z.count);
  for (let row = 0, at = 0; row < z.count; row++) {
    const rowHash = hashInteger(hash, z.start + row);
    for (let k = 0; k < x.count; k++) values[at++] = 2 * unitFloat(hashInteger(rowHash, x.start + k)) - 1;
  }
  return values;
}
