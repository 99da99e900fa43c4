// From a path over the lattice to a river's smooth, winding line.

import { hashInteger, unitFloat } from '../math/hash.js';
import { clamp, hypot, lerp, smoothstep } from '../math/scalar.js';
import { sin } from '../math/trigonometry.js';
import { distancesAlong } from '../path/distances.js';
import type { Box } from '../values/box.js';
import { type Columns, resample, rightOf, smooth } from './line.js';
import { nodeX, nodeZ, type Relief, valueAt } from './relief.js';

/** In widths, after Leopold and Wolman (1960). */
const MEANDER_LENGTH = 11;
const MEANDER_SWING = 1.8;
/** Metres. A meander does not cut into a valley's side that is much higher than this. */
const HIGHEST_SIDE = 2;
const EASING_ROUNDS = 6;
const EASING_PASSES = 12;
/** Metres, so that a ray cast down at a river's last point still meets the world. */
const EDGE_INSET = 0.005;

/**
 * Per station: the `width`; the height of the valley's `floor`; the `lowest` that water gets there without cutting
 * deeper than allowed downstream; and the `progress` along the path, in nodes.
 */
export type Course = Columns<'width' | 'floor' | 'lowest' | 'progress'>;

export interface CourseOptions {
  relief: Relief;
  bounds: Box;
  /** Metres between stations. */
  spacing: number;
  meander: number;
  widthAt(node: number): number;
  lowestAt(node: number): number;
}

/** Varies smoothly between 0 and 1, about once per unit. */
function wander(hash: number, at: number): number {
  const whole = Math.floor(at);
  const [from, to] = [whole, whole + 1].map((knot) => unitFloat(hashInteger(hash, knot)));
  return lerp(from, to, smoothstep(0, 1, at - whole));
}

/** Swings the line from side to side, as far as the valley's floor has room. */
function addMeanders(course: Course, hash: number, { relief, bounds, meander, spacing }: CourseOptions): void {
  const { x, z, width } = course;
  const along = distancesAlong(course);
  const reach = width[width.length - 1] / spacing;
  const passes = Math.min(Math.ceil(8 * reach * reach), 200);
  // Swung about a straighter line: about its own bends it would tie knots.
  const guide = { x: x.slice(), z: z.slice() };
  for (const values of [guide.x, guide.z]) smooth(values, passes);
  const rights = Array.from(x, (_, at) => rightOf(guide, at));
  const heightAt = (at: number, aside: number): number =>
    valueAt(relief.lattice, relief.heights, x[at] + aside * rights[at][0], z[at] + aside * rights[at][1]);
  const room = width.map((own, at) => {
    const rise = Math.max(...[-2.5, 2.5].map((aside) => Math.abs(heightAt(at, aside * own) - heightAt(at, 0))));
    const [before, after] = [Math.max(at - 4, 0), Math.min(at + 4, x.length - 1)];
    const grade = (course.floor[before] - course.floor[after]) / (along[after] - along[before]);
    const toEdge = Math.min(x[at] - bounds[0], z[at] - bounds[1], bounds[2] - x[at], bounds[3] - z[at]);
    const flatness =
      (1 - 0.75 * smoothstep(0.05, 0.4, rise / (2.5 * own))) * (1 - 0.5 * smoothstep(0.03, 0.2, grade || 0));
    return Math.min(flatness, HIGHEST_SIDE / rise) * smoothstep(own, 5 * own, toEdge);
  });
  smooth(room, passes);
  let turns = unitFloat(hash);
  for (let at = 1; at < x.length - 1; at++) {
    turns += (along[at] - along[at - 1]) / (MEANDER_LENGTH * width[at] * (0.7 + 1.1 * wander(hash, 1.7 * turns)));
    const fromEnds = smoothstep(0, 5 * width[at], Math.min(along[at], along[x.length - 1] - along[at]));
    const swing = meander * MEANDER_SWING * width[at] * room[at] * fromEnds * (0.35 + 0.9 * wander(~hash, 1.3 * turns));
    const aside = swing * sin(2 * Math.PI * turns);
    x[at] += aside * rights[at][0];
    z[at] += aside * rights[at][1];
  }
}

/** Eases, in place, each bend that is tighter than the river is wide. Returns whether there was any. */
function easeBends({ x, z, width }: Course): boolean {
  let eased = false;
  for (let at = 1; at < x.length - 1; at++) {
    const toMiddleX = (x[at - 1] + x[at + 1]) / 2 - x[at];
    const toMiddleZ = (z[at - 1] + z[at + 1]) / 2 - z[at];
    const halfChord = hypot(x[at + 1] - x[at - 1], z[at + 1] - z[at - 1]) / 2;
    if (2 * hypot(toMiddleX, toMiddleZ) * width[at] <= halfChord * halfChord) continue;
    x[at] += toMiddleX;
    z[at] += toMiddleZ;
    eased = true;
  }
  return eased;
}

/** Moves a station to the world's edge, on the side where a node lies on the lattice's. */
function reachEdge({ x, z }: Columns, at: number, node: number, { relief, bounds }: CourseOptions): void {
  const columns = relief.lattice.x.count;
  if (node % columns === 0) x[at] = bounds[0];
  else if (node % columns === columns - 1) x[at] = bounds[2];
  else z[at] = node < columns ? bounds[1] : bounds[3];
}

/** It comes in by the node `inlet` and leaves by `outlet`, where those are on the edge. */
export function shapeCourse(
  path: readonly number[],
  [inlet, outlet]: readonly [number?, number?],
  hash: number,
  options: CourseOptions,
): Course {
  const { relief, bounds, spacing } = options;
  const { lattice, heights, step } = relief;
  const column = (read: (node: number, at: number) => number): Float64Array => Float64Array.from(path, read);
  const rough: Course = {
    x: column((node) => nodeX(lattice, node)),
    z: column((node) => nodeZ(lattice, node)),
    // The last node may be a trunk's, with all its water.
    width: column((_, at) => options.widthAt(path[Math.min(at, path.length - 2)])),
    floor: column((node) => heights[node]),
    lowest: column(options.lowestAt),
    progress: column((_, at) => at),
  };
  if (inlet !== undefined) reachEdge(rough, 0, inlet, options);
  if (outlet !== undefined) reachEdge(rough, path.length - 1, outlet, options);
  // Enough to hide the lattice's steps.
  const radius = Math.max(0.8 * rough.width[path.length - 1], Math.min(1.8 * step, 7)) / step;
  const passes = clamp(Math.round(2 * radius * radius), 2, 200);
  for (const values of [rough.x, rough.z]) smooth(values, passes);
  smooth(rough.width, 3 * passes);

  let course = resample(rough, spacing);
  for (const values of [course.x, course.z]) smooth(values, Math.ceil((step * step) / (2 * spacing * spacing)));
  addMeanders(course, hash, options);
  for (let round = 0, tight = true; tight && round < EASING_ROUNDS; round++) {
    course = resample(course, spacing);
    tight = easeBends(course);
    for (let pass = 0; tight && pass < EASING_PASSES && easeBends(course); pass++);
  }
  course.x = course.x.map((x) => clamp(x, bounds[0] + EDGE_INSET, bounds[2] - EDGE_INSET));
  course.z = course.z.map((z) => clamp(z, bounds[1] + EDGE_INSET, bounds[3] - EDGE_INSET));
  return course;
}
