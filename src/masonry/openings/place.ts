// Sets an opening's box into a wall, as deep as the wall's thickness and curve need.

import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { type Box, padBox } from '../../values/box.js';
import type { OrientedBox } from '../../values/bricks.js';
import type { HeightAt } from '../building.js';
import type { CheckedOpening } from '../check-opening.js';
import { heading } from '../rotations.js';
import { beside, type Pose } from '../walls/arc.js';
import { BAY_LENGTH } from '../walls/profile.js';
import { edgeAt, type Span, type Stretch } from '../walls/span.js';
import { outlineOf } from './shapes.js';
import { clearOfCorners, facesNear, MIDDLE, nearestSpot, sidesAround, toFrameOf } from './spot.js';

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

/** Metres by which the box passes the faces, to take in all that stands out from them. */
const THROUGH = 0.35;

export function ringFor(width: number): number {
  return Math.min(0.17 + 0.07 * width, 0.6);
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
  const walls = floor === undefined ? spans : sidesAround(spot.span, spans);
  // A brick is cut square to its own length, so on a slant its end draws back from the box.
  const [, , slant] = facesNear(
    walls,
    { ...spot, pose },
    width / 2 + Math.max(spot.span.stonework.brickLength / 2, 0.3),
  );
  const wound = width / 2 + 0.03 + (slant * spot.thickness) / spot.span.leaves;
  const half = Math.max(wound, width / 2 + ring);
  const [left, right] = facesNear(walls, { ...spot, pose }, half);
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
