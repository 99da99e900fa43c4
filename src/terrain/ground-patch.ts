import { latticeMesh } from '../mesh/index.js';
import type { Ground, GroundPatch } from '../values/land.js';
import { type Lattice, padLattice } from '../values/samples.js';

/** The samples of a lattice, from those of the lattice padded by one. */
export function withoutApron(padded: Float64Array, { x, z }: Lattice): Float64Array {
  const heights = new Float64Array(x.count * z.count);
  for (let row = 0; row < z.count; row++) {
    const from = (row + 1) * (x.count + 2) + 1;
    heights.set(padded.subarray(from, from + x.count), row * x.count);
  }
  return heights;
}

/** The heights and normals that the ground's mesh has on a lattice. */
export function groundPatch(ground: Ground, lattice: Lattice): GroundPatch {
  const padded = ground.heights(padLattice(lattice, 1));
  const { NORMAL } = latticeMesh({ lattice, heights: padded, apron: 1 }).attributes;
  return { lattice, heights: withoutApron(padded, lattice), normals: NORMAL.values as Float32Array };
}
