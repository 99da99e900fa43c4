// From a way's arcs to evenly spaced stations, eased so that the search's turns leave no wobble.

import { hypot } from '../../math/scalar.js';
import type { Positions } from '../../values/samples.js';
import type { Rules } from './country.js';
import { Smoother, stiffnessFor } from './smoother.js';
import type { Step } from './step.js';

const ROUNDS = 24;
/** Metres by which a station may always move. */
const LEAST_LEEWAY = 0.05;

/** One over the radius of the circle through a station and its neighbours; 0 at the ends of an open line. */
export function curvatures({ x, z }: Positions, closed = false): Float64Array {
  const last = x.length - 1;
  return x.map((_, at) => {
    if (!closed && (at === 0 || at === last)) return 0;
    const [before, after] = [at > 0 ? at - 1 : last - 1, at < last ? at + 1 : 1];
    const [inX, inZ, outX, outZ] = [x[at] - x[before], z[at] - z[before], x[after] - x[at], z[after] - z[at]];
    const lengths = hypot(inX, inZ) * hypot(outX, outZ) * hypot(inX + outX, inZ + outZ);
    return lengths > 0 ? Math.abs(2 * (inX * outZ - inZ * outX)) / lengths : Infinity;
  });
}

/** Stations along the steps, relative to the first. A cubic with an arc's ends and tangents is all but that arc. */
function stationsOf(steps: readonly Step[], count: number): Positions & { leeway: Float64Array } {
  const [x, z, leeway] = [0, 1, 2].map(() => new Float64Array(count + 1));
  const total = steps[steps.length - 1].along;
  for (let station = 0, index = 1; station <= count; station++) {
    const along = (total * station) / count;
    while (index + 1 < steps.length && steps[index].along < along) index++;
    const [from, to] = [steps[index - 1], steps[index]];
    const length = to.along - from.along;
    const t = (along - from.along) / length;
    const [blend, leaving, arriving] = [t * t * (3 - 2 * t), length * t * (1 - t) * (1 - t), length * t * t * (t - 1)];
    x[station] = from.x - steps[0].x + blend * (to.x - from.x) + leaving * from.dirX + arriving * to.dirX;
    z[station] = from.z - steps[0].z + blend * (to.z - from.z) + leaving * from.dirZ + arriving * to.dirZ;
    leeway[station] = Math.max(Math.min(from.leeway, to.leeway), LEAST_LEEWAY);
  }
  return { x, z, leeway };
}

/**
 * The line is bent like a lath held by springs. Wherever it strays too far or turns too tightly the springs are
 * stiffened, and at worst it is the arcs themselves, which keep the radius. Its ends stay where they are.
 */
export function centreLine(end: Step, rules: Rules): Positions {
  const steps = end.trail();
  const count = Math.max(Math.round(end.along / rules.spacing), 1);
  const arcs = stationsOf(steps, count);
  const stiffness = stiffnessFor(2 * rules.stride, rules.spacing);
  const weights = arcs.leeway.map((leeway) => 1 + 4 / (leeway * leeway));
  weights[0] = weights[count] = 1e6 * stiffness;
  let line: Positions = arcs;
  for (let round = 0; round < ROUNDS && line === arcs; round++) {
    const smoother = new Smoother(weights, 0, stiffness);
    const [x, z] = [arcs.x, arcs.z].map((values) => smoother.solve(values.map((value, at) => value * weights[at])));
    const faults = curvatures({ x, z }).map((curvature, at) =>
      Number(curvature * rules.minRadius > 1 || hypot(x[at] - arcs.x[at], z[at] - arcs.z[at]) > arcs.leeway[at]),
    );
    if (!faults.includes(1)) line = { x, z };
    const reach = Math.ceil(rules.stride / rules.spacing);
    for (let at = 0; at <= count; at++) {
      if (faults.subarray(Math.max(at - reach, 0), at + reach + 1).includes(1)) weights[at] *= 2.5;
    }
  }
  const place = (values: Float64Array, first: number, last: number): Float64Array =>
    values.map((value, at) => (at === 0 ? first : at === count ? last : first + value));
  return { x: place(line.x, steps[0].x, end.x), z: place(line.z, steps[0].z, end.z) };
}
