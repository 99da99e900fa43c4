import type { Extent } from '../values/mesh.js';
import { type Axis, isLattice, rangeOf, type Samples } from '../values/samples.js';
import { perAxis } from '../values/vectors.js';
import type { Lattice3 } from './march.js';

export function axesOf({ x, y, z }: Lattice3): Axis[] {
  return [x, y, z];
}

export function latticeOf([x, y, z]: readonly Axis[]): Lattice3 {
  return { x, y, z };
}

export function withApron(lattice: Lattice3): Lattice3 {
  return latticeOf(axesOf(lattice).map(({ start, count, step }) => ({ start: start - 1, count: count + 2, step })));
}

/** The least box that holds every sample. Those with no y lie at 0. */
export function extentOfSamples(samples: Samples): Extent {
  const ranges = isLattice(samples)
    ? [samples.x, samples.y, samples.z].map((axis) =>
        axis ? [axis.start * axis.step, (axis.start + axis.count - 1) * axis.step] : [0, 0],
      )
    : [samples.x, samples.y ?? [0], samples.z].map(rangeOf);
  return { min: perAxis((axis) => ranges[axis][0]), max: perAxis((axis) => ranges[axis][1]) };
}

export function padExtent({ min, max }: Extent, margin: number): Extent {
  return { min: perAxis((axis) => min[axis] - margin), max: perAxis((axis) => max[axis] + margin) };
}

/** What two boxes share. If that is nothing, some minimum is above its maximum. */
export function overlapOf(a: Extent, b: Extent): Extent {
  return {
    min: perAxis((axis) => Math.max(a.min[axis], b.min[axis])),
    max: perAxis((axis) => Math.min(a.max[axis], b.max[axis])),
  };
}
