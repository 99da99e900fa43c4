// A span is a few arcs of wall between two joints. Free walls and the walls of houses are both made of them.

import { clamp, lerp } from '../../math/scalar.js';
import { DEGREE, tan } from '../../math/trigonometry.js';
import type { Box, Vec2 } from '../../values/box.js';
import type { CROWNS } from '../building.js';
import { type Arc, beside, type Pose, poseOn } from './arc.js';

export interface Stonework {
  readonly brickLength: number;
  readonly course: number;
  readonly color: number;
  readonly trimColor: number;
  readonly shutterColor: number;
  readonly ivy: number;
  readonly crown: (typeof CROWNS)[number];
}

/** An arc with a wall on it. */
export interface Stretch extends Arc {
  /** The offsets of its faces to the right of the arc, at its start and its end. A house's outer face is its left. */
  readonly left: Vec2;
  readonly right: Vec2;
}

export interface Joint {
  /** Radians to the right; undefined at a free end. */
  readonly turn?: number;
  /** Whether the two sides have as many leaves, so that one's stones can pass through the other's corner. */
  readonly matched: boolean;
  /** The same on both sides. */
  readonly seed: number;
}

/** An equal share of a stretch, with one top. Course n lies between n and n + 1 courses above the datum. */
export interface Bay {
  /** The first course, and the first above the body of the wall. */
  readonly bottom: number;
  readonly top: number;
  /** The height of the top of its crown. */
  readonly crest: number;
}

export interface Profile {
  readonly datum: number;
  /** For each stretch. */
  readonly bays: readonly (readonly Bay[])[];
  /** What both sides of each joint take the other to be, so that neither has to look. */
  readonly start: Omit<Bay, 'bottom'>;
  readonly end: Omit<Bay, 'bottom'>;
  /** The courses of a parapet below its crenels, and as many again make its merlons. */
  readonly parapet: number;
}

export interface Span {
  readonly id: string;
  readonly building: string;
  /** The id of the part that holds its bricks. */
  readonly part: string;
  readonly seed: number;
  readonly stonework: Stonework;
  readonly stretches: readonly Stretch[];
  readonly start: Joint;
  readonly end: Joint;
  /** Bricks from face to face. */
  readonly leaves: number;
  /** Seen from above, with all that projects. */
  readonly bounds: Box;
  /** Reads the ground when first called. */
  profile(): Profile;
}

/** A strip along a wall. Each edge is a share of the way from the left face to the right, plus metres. */
export interface Band {
  readonly left: Vec2;
  readonly right: Vec2;
}

export const WHOLE: Band = { left: [0, 0], right: [1, 0] };
/** Metres by which bricks reach into their neighbours, so that their bevels leave no hole. */
export const OVERLAP = 0.012;
/** A sharper corner has its tip cut off. */
export const SHARPEST = 95 * DEGREE;
/** The most that a crown stands out from a face. */
const PROJECTION = 0.4;

export function stretchOn({ start, end, curve, length, turn }: Arc, left: Vec2, right: Vec2): Stretch {
  return { start, end, curve, length, turn, left, right };
}

export function countLeaves(thickness: number): number {
  return thickness <= 0.85 ? 1 : Math.max(Math.ceil(thickness / 1.1), 2);
}

export function offsetOf({ left, right }: Stretch, edge: Vec2, share: number): number {
  const along = clamp(share, 0, 1);
  return lerp(lerp(left[0], left[1], along), lerp(right[0], right[1], along), edge[0]) + edge[1];
}

export function edgeAt(stretch: Stretch, edge: Vec2, share: number): Pose {
  return beside(poseOn(stretch, share), offsetOf(stretch, edge, share));
}

/** How far past a joint a line runs to meet its like on the other side, for each metre that it lies to the right. */
export function mitreOf({ turn = 0 }: Joint): number {
  return turn === 0 ? 0 : -tan(turn / (Math.abs(turn) > SHARPEST ? 4 : 2));
}

export function boundsOf(stretches: readonly Stretch[]): Box {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { start, end, left, right, length, turn } of stretches) {
    // A mitred corner reaches half as far again as a face.
    const reach = 1.5 * (Math.max(-left[0], -left[1], right[0], right[1]) + PROJECTION) + (length * Math.abs(turn)) / 6;
    minX = Math.min(minX, start.x - reach, end.x - reach);
    minZ = Math.min(minZ, start.z - reach, end.z - reach);
    maxX = Math.max(maxX, start.x + reach, end.x + reach);
    maxZ = Math.max(maxZ, start.z + reach, end.z + reach);
  }
  return [minX, minZ, maxX, maxZ];
}
