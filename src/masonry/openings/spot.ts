// Finds the place in a wall where an opening goes, and how the wall runs there.

import { clamp, hypot } from '../../math/scalar.js';
import { DEGREE } from '../../math/trigonometry.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import { beside, type Pose } from '../walls/arc.js';
import { edgeAt, type Joint, mitreOf, type Span, type Stretch, WHOLE } from '../walls/span.js';

export interface Spot {
  readonly span: Span;
  /** On the wall's middle line. */
  readonly pose: Pose;
  readonly thickness: number;
  readonly distance: number;
}

export const MIDDLE = [0.5, 0] as const;
/** A stretch that runs at a lesser cosine to an opening is another wall: a return, or the far side of a tower. */
const SAME_WALL = 0.35;

function gapTo(box: Box, x: number, z: number): number {
  return hypot(Math.max(box[0] - x, x - box[2], 0), Math.max(box[1] - z, z - box[3], 0));
}

export function nearestSpot(spans: readonly Span[], x: number, z: number): Spot {
  const gaps = spans.map(({ bounds }) => gapTo(bounds, x, z));
  let best: Spot | undefined;
  const visit = (span: Span): void => {
    for (const stretch of span.stretches) {
      let share = 0.5;
      let pose = edgeAt(stretch, MIDDLE, share);
      for (let step = 0; step < (stretch.turn === 0 ? 1 : 6); step++) {
        const [along, right] = toFrame(pose, x, z);
        const pace = Math.max(
          stretch.length - (right + (stretch.left[0] + stretch.right[0]) / 2) * stretch.turn,
          0.2 * stretch.length,
        );
        share = clamp(share + along / pace, 0, 1);
        pose = edgeAt(stretch, MIDDLE, share);
      }
      const distance = hypot(x - pose.x, z - pose.z);
      if (best && (distance > best.distance || (distance === best.distance && span.id >= best.span.id))) continue;
      const [start, end] = [0, 1].map((side) => stretch.right[side] - stretch.left[side]);
      best = { span, pose, distance, thickness: start + (end - start) * share };
    }
  };
  visit(spans[gaps.reduce((least, gap, at) => (gap < gaps[least] ? at : least), 0)]);
  for (let at = 0; at < spans.length; at++) if (gaps[at] <= (best as Spot).distance) visit(spans[at]);
  return best as Spot;
}

/** A place as metres ahead of a pose and to its right. */
function toFrame(pose: Pose, x: number, z: number): [along: number, right: number] {
  return [(x - pose.x) * pose.dx + (z - pose.z) * pose.dz, (z - pose.z) * pose.dx - (x - pose.x) * pose.dz];
}

/** How far the faces lie to each side of a pose within `half` of it along the wall, and the sine of their slant. */
export function facesNear(
  spans: readonly Span[],
  { pose, thickness }: Spot,
  half: number,
): [left: number, right: number, slant: number] {
  let [least, most, slant] = [-thickness / 2, thickness / 2, 0];
  const reach = 2 * half + thickness;
  const around = padBox([pose.x, pose.z, pose.x, pose.z], reach);
  for (const stretch of spans.filter(({ bounds }) => boxesTouch(bounds, around)).flatMap((span) => span.stretches)) {
    if (hypot(stretch.start.x - pose.x, stretch.start.z - pose.z) > reach + stretch.length) continue;
    const steps = stretch.turn === 0 ? 1 : Math.ceil(stretch.length / 0.4);
    for (const edge of [WHOLE.left, WHOLE.right]) {
      let before = toFrameOf(pose, edgeAt(stretch, edge, 0));
      for (let step = 1; step <= steps; step++) {
        const place = edgeAt(stretch, edge, step / steps);
        const [from, to] = [before, toFrameOf(pose, place)];
        const cosine = place.dx * pose.dx + place.dz * pose.dz;
        before = to;
        if (cosine < SAME_WALL || Math.max(from[0], to[0]) < -half || Math.min(from[0], to[0]) > half) continue;
        for (const along of [clamp(from[0], -half, half), clamp(to[0], -half, half)]) {
          const right = from[1] + ((to[1] - from[1]) * (along - from[0])) / (to[0] - from[0] || 1);
          // Farther out than a wall that leaves the spot could be, it is a stretch that has come round again.
          if (Math.abs(right) > thickness + 1.5 * Math.abs(along)) continue;
          least = Math.min(least, right);
          most = Math.max(most, right);
          slant = Math.max(slant, Math.sqrt(Math.max(1 - cosine * cosine, 0)));
        }
      }
    }
  }
  return [least, most, slant];
}

export function toFrameOf(pose: Pose, { x, z }: Pose): [number, number] {
  return toFrame(pose, x, z);
}

/** Slides a spot along its span until a frame that reaches `half` to each side is clear of a corner or an end. */
export function clearOfCorners(spot: Spot, half: number): Spot {
  const { span, pose, thickness } = spot;
  const [first, last] = [span.stretches[0], span.stretches[span.stretches.length - 1]];
  const [start, end] = [edgeAt(first, MIDDLE, 0), edgeAt(last, MIDDLE, 1)];
  const lack = (joint: Joint, stretch: Stretch, tip: Pose, way: 1 | -1): number => {
    if (!isCorner(joint) || hypot(tip.x - pose.x, tip.z - pose.z) > half + 2 * thickness) return 0;
    const mitre = mitreOf(joint);
    const taken = Math.max(-mitre * stretch.left[(1 - way) / 2], -mitre * stretch.right[(1 - way) / 2], 0);
    return Math.max(half + taken - way * toFrame(tip, pose.x, pose.z)[0], 0);
  };
  const [ahead, back] = [lack(span.start, first, start, 1), lack(span.end, last, end, -1)];
  if (ahead === 0 && back === 0) return spot;
  const length = span.stretches.reduce((sum, stretch) => sum + stretch.length, 0);
  // A side too short for it takes it in the middle.
  if (length < 2 * half + thickness) return nearestSpot([span], (start.x + end.x) / 2, (start.z + end.z) / 2);
  const { x, z } = beside(pose, 0, ahead - back);
  return nearestSpot([span], x, z);
}

/** Whether a wall ends or turns sharply at a joint. */
export function isCorner({ turn }: Joint): boolean {
  return turn === undefined || Math.abs(turn) > 20 * DEGREE;
}

/** A side of a house and those that carry on from it. One that is set back behind a corner is another wall. */
export function sidesAround(side: Span, sides: readonly Span[]): Span[] {
  const { dx, dz } = side.stretches[0].start;
  const leadsTo = (from: Span, { stretches: [{ start }] }: Span): boolean => {
    const { end } = from.stretches[from.stretches.length - 1];
    return hypot(end.x - start.x, end.z - start.z) < 1e-3;
  };
  const alike = sides.filter(({ stretches: [{ start }] }) => start.dx * dx + start.dz * dz >= SAME_WALL);
  const found = new Set([side]);
  for (const known of found)
    for (const other of alike) if (leadsTo(known, other) || leadsTo(other, known)) found.add(other);
  return [...found];
}
