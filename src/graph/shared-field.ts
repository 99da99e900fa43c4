import type { Vec2 } from '../values/box.js';
import type { Field } from '../values/field.js';
import { intervalOf } from '../values/intervals.js';
import type { Extent } from '../values/mesh.js';
import { type Axis, isLattice, type Lattice, type Samples } from '../values/samples.js';

function sameAxis(a: Axis | undefined, b: Axis | undefined): boolean {
  return a?.start === b?.start && a?.count === b?.count && a?.step === b?.step;
}

function sameColumn(a: Float64Array | undefined, b: Float64Array | undefined): boolean {
  return a?.length === b?.length && (!a || !b || a.every((value, index) => value === b[index]));
}

function sameSamples(a: Samples, b: Samples): boolean {
  if (isLattice(a)) return isLattice(b) && sameAxis(a.x, b.x) && sameAxis(a.y, b.y) && sameAxis(a.z, b.z);
  return !isLattice(b) && sameColumn(a.x, b.x) && sameColumn(a.y, b.y) && sameColumn(a.z, b.z);
}

function copyOf(samples: Samples): Samples {
  if (isLattice(samples)) return { x: { ...samples.x }, y: samples.y && { ...samples.y }, z: { ...samples.z } };
  return { x: samples.x.slice(), y: samples.y?.slice(), z: samples.z.slice() };
}

/** A field that repeats its last answer, for a node with several users: else each fork would double the work above it. */
export function sharedField(field: Field): Field {
  let last: { samples: Samples; values: Float64Array } | undefined;
  let bounded: { region: Extent; lattice?: Lattice; interval: Vec2 } | undefined;
  return {
    ...field,
    interval(region, lattice) {
      if (bounded?.region !== region || bounded.lattice !== lattice)
        bounded = { region, lattice, interval: intervalOf(field, region, lattice) };
      return bounded.interval;
    },
    sample(samples) {
      if (!last || !sameSamples(last.samples, samples))
        last = { samples: copyOf(samples), values: field.sample(samples) };
      return last.values.slice();
    },
  };
}
