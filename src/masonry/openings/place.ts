// Sets an opening's box into a wall, as deep as the wall's thickness and curve need.

import { clamp, hypot } from '../../math/scalar.js';
import { cosDegrees, DEGREE, sinDegrees } from '../../math/trigonometry.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import type { OrientedBox } from '../../values/bricks.js';
import type { HeightAt } from '../building.js';
import type { CheckedOpening } from '../check-opening.js';
import { heading } from '../rotations.js';
import { beside, type Pose } from '../walls/arc.js';
import { BAY_LENGTH } from '../walls/profile.js';
import { edgeAt, type Joint, mitreOf, type Span, type Stretch, WHOLE } from '../walls/span.js';
import { outlineOf } from './shapes.js';

export interface Placed extends Pick<CheckedOpening, 'width' | 'height' | 'shape' | 'fitting'> {
  readonly id: string;
  /** The middle of its box, facing along the wall. */
  readonly pose: Pose;
  /** The height of the hole's foot in the world. */
  readonly sill: number;
  /** For a gateway, which has no sill stone: the height below the ground at which its jambs start. */
  readonly foot?: number;
  readonly depth: number;
  /** The width of its frame. */
  readonly ring: number;
  /** How far to each side of its middle the ends of cut bricks may lie. */
  readonly wound: number;
  /** Metres from its middle within which a bay that it overlaps may have its other end. */
  readonly bearing: number;
  /** The hole's own box. It is all that cutting knows of it. */
  readonly box: OrientedBox;
  /** Seen from above: all that it builds. */
  readonly bounds: Box;
  /** The span whose part holds its frame. */
  readonly span: Span;
}

export interface Spot {
  readonly span: Span;
  /** On the wall's middle line. */
  readonly pose: Pose;
  readonly thickness: number;
  readonly distance: number;
}

const MIDDLE = [0.5, 0] as const;
/** Metres by which the box passes the faces, to take in all that stands out from them. */
const THROUGH = 0.35;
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
export function toFrame(pose: Pose, x: number, z: number): [along: number, right: number] {
  return [(x - pose.x) * pose.dx + (z - pose.z) * pose.dz, (z - pose.z) * pose.dx - (x - pose.x) * pose.dz];
}

/** How far the faces lie to each side of a pose within `half` of it along the wall, and the most that they slant. */
function facesNear(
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
          slant = Math.max(slant, Math.sqrt(Math.max(1 - cosine * cosine, 0)) / cosine);
        }
      }
    }
  }
  return [least, most, slant];
}

function toFrameOf(pose: Pose, { x, z }: Pose): [number, number] {
  return toFrame(pose, x, z);
}

export function ringFor(width: number): number {
  return Math.min(0.17 + 0.07 * width, 0.6);
}

/** Slides a spot along its span until a frame that reaches `half` to each side is clear of a corner or an end. */
function clearOfCorners(spot: Spot, half: number): Spot {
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

/** `floor` is the height that its sill is measured from; without it, that is the ground. */
export function placeOpening(
  id: string,
  opening: CheckedOpening,
  spans: readonly Span[],
  ground: HeightAt,
  floor?: number,
): Placed {
  const { at, width, height, shape, fitting, yaw } = opening;
  const ring = ringFor(width);
  const nearest = nearestSpot(spans, at[0], at[1]);
  const spot = opening.fixed || opening.depth !== undefined ? nearest : clearOfCorners(nearest, width / 2 + ring);
  let { pose } = spot;
  if (yaw !== undefined) {
    const way = cosDegrees(yaw) * pose.dx - sinDegrees(yaw) * pose.dz < 0 ? -1 : 1;
    pose = { ...pose, dx: way * cosDegrees(yaw), dz: -way * sinDegrees(yaw) };
  }
  // A brick is cut square to its own length, so on a slant its end draws back from the box.
  const [, , slant] = facesNear(spans, { ...spot, pose }, width / 2 + 0.3);
  const wound = width / 2 + 0.03 + (Math.min(slant, 2) * spot.thickness) / spot.span.leaves;
  const half = Math.max(wound, width / 2 + ring);
  const [left, right] = facesNear(spans, { ...spot, pose }, half);
  const depth = opening.depth ?? right - left;
  pose = opening.depth === undefined ? beside(pose, (left + right) / 2) : { ...pose, x: at[0], z: at[1] };

  const sill = (floor ?? ground(pose.x, pose.z)) + opening.sill;
  const corners = [-half, 0, half].flatMap((along) => [-depth / 2, depth / 2].map((side) => beside(pose, side, along)));
  const gateway =
    floor === undefined && opening.sill <= 0 && outlineOf(shape, width, height).filter(([, y]) => y === 0).length > 1;
  const foot = gateway ? Math.min(sill, ...corners.map(({ x, z }) => ground(x, z))) - 0.6 : undefined;
  const bottom = foot === undefined ? sill : foot - 2;
  const through = opening.depth === undefined ? THROUGH : 0;
  // Nothing stands out from a house's inner face, and another of its walls may be just behind it.
  const inward = floor === undefined ? through : Math.min(through, 0.04);
  const middle = beside(pose, (inward - through) / 2);
  const bearing = hypot(half + 0.2, depth / 2 + 0.3) + (floor === undefined ? 1.5 * BAY_LENGTH : 0);
  const reach = Math.max(hypot(Math.max(half, fitting === 'shutters' ? width : 0) + 0.5, depth / 2 + THROUGH), bearing);
  return {
    id,
    width,
    height,
    shape,
    fitting,
    pose,
    sill,
    foot,
    depth,
    ring,
    wound,
    bearing,
    span: spot.span,
    box: {
      center: [middle.x, (bottom + sill + height) / 2, middle.z],
      rotation: heading(pose.dx, pose.dz),
      halfExtents: [width / 2, (sill + height - bottom) / 2, (depth + through + inward) / 2],
    },
    bounds: padBox([pose.x, pose.z, pose.x, pose.z], reach),
  };
}

/** Whether an opening's frame, or the wall that must carry it, lies in a part of a stretch. */
export function overlapsBay({ pose, width, ring, depth }: Placed, stretch: Stretch, from: number, to: number): boolean {
  const [start, end] = [from, to].map((share) => toFrameOf(pose, edgeAt(stretch, MIDDLE, share)));
  const half = width / 2 + ring + 0.2;
  const beside = Math.min(Math.abs(start[1]), Math.abs(end[1])) < depth / 2 + 0.3;
  return beside && Math.max(start[0], end[0]) > -half && Math.min(start[0], end[0]) < half;
}
