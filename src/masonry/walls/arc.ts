// The short, gently turning curves that chunks follow.

import { hypot } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import type { Curve } from '../bricks/chunk-writer.js';

/** A place and a unit direction, seen from above. Its right is (-dz, dx). */
export interface Pose {
  readonly x: number;
  readonly z: number;
  readonly dx: number;
  readonly dz: number;
}

/** Its parameter runs at a nearly steady speed, so it stands for the share of its length. */
export interface Arc {
  readonly start: Pose;
  readonly end: Pose;
  readonly curve: Curve;
  readonly length: number;
  /** Radians to the right. A line at an offset to the right is shorter by the offset times this. */
  readonly turn: number;
}

/** Metres. It bounds the work of a thread. */
export const LONGEST_ARC = 5.7;
const MOST_TURN = 35 * DEGREE;
/** Metres by which an arc's middle may stray from the spline. */
const TOLERANCE = 0.015;
/** No arc is halved below this many metres: at a cusp the turn never gets smaller. */
const SHORTEST_ARC = 0.03;

export function turnBetween(from: Pose, to: Pose): number {
  const cross = from.dx * to.dz - from.dz * to.dx;
  const dot = from.dx * to.dx + from.dz * to.dz;
  return dot > 0 && Math.abs(cross) < 1e-9 ? 0 : atan2(cross, dot);
}

/** The cubic between two poses that is closest to part of a circle. */
export function arcBetween(start: Pose, end: Pose): Arc {
  const x = end.x - start.x;
  const z = end.z - start.z;
  const turn = turnBetween(start, end);
  const chord = hypot(x, z);
  const speed = chord * (1 + (turn * turn) / 16);
  const [ax, az, ex, ez] = [speed * start.dx, speed * start.dz, speed * end.dx, speed * end.dz];
  const curve: Curve = [ax, az, 3 * x - 2 * ax - ex, 3 * z - 2 * az - ez, ax + ex - 2 * x, az + ez - 2 * z];
  return { start, end, curve, turn, length: chord * (1 + (turn * turn) / 24) };
}

/** At the first place, facing the second. */
export function facing([x, z]: Vec2, toward: Vec2): Pose {
  const length = hypot(toward[0] - x, toward[1] - z);
  return { x, z, dx: (toward[0] - x) / length, dz: (toward[1] - z) / length };
}

function onCurve({ x, z }: Pick<Pose, 'x' | 'z'>, curve: Curve, t: number): Pose {
  const { 0: ax, 1: az, 2: bx, 3: bz, 4: cx, 5: cz } = curve;
  const dx = ax + t * (2 * bx + 3 * t * cx);
  const dz = az + t * (2 * bz + 3 * t * cz);
  const speed = Math.sqrt(dx * dx + dz * dz);
  return { x: x + t * (ax + t * (bx + t * cx)), z: z + t * (az + t * (bz + t * cz)), dx: dx / speed, dz: dz / speed };
}

export function beside({ x, z, dx, dz }: Pose, right: number, ahead = 0): Pose {
  return { x: x - dz * right + dx * ahead, z: z + dx * right + dz * ahead, dx, dz };
}

/** Past its ends it carries straight on. */
export function poseOn(arc: Arc, share: number): Pose {
  if (share <= 0) return beside(arc.start, 0, share * arc.length);
  if (share >= 1) return beside(arc.end, 0, (share - 1) * arc.length);
  return onCurve(arc.start, arc.curve, share);
}

/** A Bézier segment, whose handles are relative to their own ends, as arcs of about equal length. */
export function arcsOf(from: Vec2, leaving: Vec2, arriving: Vec2, to: Vec2): Arc[] {
  const terms = (axis: 0 | 1): [number, number, number] => {
    const third = to[axis] - from[axis] + arriving[axis];
    return [3 * leaving[axis], 3 * third - 6 * leaving[axis], to[axis] - from[axis] - 3 * third + 3 * leaving[axis]];
  };
  const [[ax, bx, cx], [az, bz, cz]] = [terms(0), terms(1)];
  const curve: Curve = [ax, az, bx, bz, cx, cz];
  const origin = { x: from[0], z: from[1] };
  const at = (t: number): Pose => {
    let pose = onCurve(origin, curve, t);
    // Where the curve halts, it has the direction that it has just beside there.
    if (Number.isNaN(pose.dx)) pose = { ...onCurve(origin, curve, t + (t < 1 ? 1e-5 : -1e-5)), x: pose.x, z: pose.z };
    return t === 1 ? { ...pose, x: to[0], z: to[1] } : pose;
  };

  const arcs: Arc[] = [];
  const divide = (low: number, start: Pose, high: number, end: Pose): void => {
    const arc = arcBetween(start, end);
    const middle = at((low + high) / 2);
    if (follows(arc, middle)) arcs.push(arc);
    else if (hypot(middle.x - start.x, middle.z - start.z) + hypot(end.x - middle.x, end.z - middle.z) > SHORTEST_ARC) {
      divide(low, start, (low + high) / 2, middle);
      divide((low + high) / 2, middle, high, end);
    }
  };
  const cuts = evenCuts(at, hypot(ax, az) + hypot(bx, bz) + hypot(cx, cz));
  const poses = cuts.map(at);
  for (let cut = 1; cut < cuts.length; cut++) divide(cuts[cut - 1], poses[cut - 1], cuts[cut], poses[cut]);
  return arcs.length > 0 ? arcs : [straightArc(from, to)];
}

export function straightArc(from: Vec2, to: Vec2): Arc {
  const start = facing(from, to);
  return arcBetween(start, { ...start, x: to[0], z: to[1] });
}

function follows(arc: Arc, middle: Pose): boolean {
  const { start, end, length, turn } = arc;
  const ahead = Math.min(...[start, end].map(({ dx, dz }) => dx * (end.x - start.x) + dz * (end.z - start.z)));
  if (!(Math.abs(turn) <= MOST_TURN && ahead > 0.9 * length && length < 1.3 * LONGEST_ARC)) return false;
  const own = poseOn(arc, 0.5);
  const [x, z] = [middle.x - own.x, middle.z - own.z];
  const along = x * own.dx + z * own.dz;
  return Math.abs(z * own.dx - x * own.dz + (turn * along * along) / (-2 * length)) <= TOLERANCE;
}

/** Values of t that cut a curve into equal lengths of at most an arc's. `size` is at least its length. */
function evenCuts(at: (t: number) => Pose, size: number): number[] {
  const steps = 8 + Math.ceil(size / 20);
  const lengths = [0];
  let before = at(0);
  for (let step = 1; step <= steps; step++) {
    const pose = at(step / steps);
    lengths.push(lengths[step - 1] + hypot(pose.x - before.x, pose.z - before.z));
    before = pose;
  }
  const count = Math.max(Math.ceil(lengths[steps] / LONGEST_ARC), 1);
  const cuts = [0];
  for (let cut = 1, step = 0; cut < count; cut++) {
    const wanted = (lengths[steps] * cut) / count;
    while (lengths[step + 1] < wanted) step++;
    cuts.push((step + (wanted - lengths[step]) / (lengths[step + 1] - lengths[step])) / steps);
  }
  return [...cuts, 1];
}
