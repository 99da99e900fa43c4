// Which way is right and which is up, along a curve.

import { atan2, cosDegrees, DEGREE, sinDegrees } from '../math/trigonometry.js';
import { refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { cross, dot, lengthOf, move, scaled, unit } from '../values/vectors.js';

export const FRAME_MODES = ['auto', 'level', 'free'] as const;

/**
 * `level` keeps right horizontal, as on a road. `free` never twists about the curve (it is rotation-minimising), so it
 * can climb straight up and loop. `auto` is `level`, unless some part of the curve is steeper than 70 degrees.
 */
export type FrameMode = (typeof FRAME_MODES)[number];

export const UP: Vec3 = [0, 1, 0];
/** The sine of 70 degrees. */
const STEEP = 0.9396926207859084;
const NO_DIRECTION = 1e-9;

/** The horizontal unit vector to the right of a direction, unless that is vertical. */
export function levelRight(direction: Vec3): Vec3 | undefined {
  const right = cross(direction, UP);
  return lengthOf(right) > NO_DIRECTION ? unit(right) : undefined;
}

/** Carries `right` through the least rotation that takes one unit tangent to another. A reversal keeps up. */
export function carry(right: Vec3, from: Vec3, to: Vec3): Vec3 {
  const agreement = 1 + dot(from, to);
  const turned =
    agreement < NO_DIRECTION ? scaled(right, -1) : move(right, move(from, to), -dot(right, to) / agreement);
  return unit(move(turned, to, -dot(turned, to)));
}

/** `right` turned about the tangent, so that a positive angle lowers it. */
export function rolled(right: Vec3, tangent: Vec3, degrees: number): Vec3 {
  if (degrees === 0) return right;
  return move(scaled(right, cosDegrees(degrees)), cross(tangent, right), sinDegrees(degrees));
}

export interface Rights {
  /** For each tangent, before `twist`. */
  rights: Vec3[];
  level: boolean;
  /** The degrees of roll, spread evenly over a closed curve's length, with which its end meets its start. */
  twist: number;
}

/** The right of each of a run of unit tangents. Those of a closed curve end with the first again. */
export function rightsOf(tangents: readonly Vec3[], closed: boolean, mode: FrameMode): Rights {
  if (!FRAME_MODES.includes(mode)) refuse('frames', mode, FRAME_MODES.join(' or '));
  const level = mode === 'level' || (mode === 'auto' && tangents.every((tangent) => Math.abs(tangent[1]) < STEEP));
  // A curve that starts straight up is level where it first leans.
  const first = Math.max(tangents.findIndex(levelRight), 0);
  const start = carry(levelRight(tangents[first]) ?? [1, 0, 0], tangents[first], tangents[0]);
  const rights = [start];
  for (let row = 1; row < tangents.length; row++) {
    const own = level ? levelRight(tangents[row]) : undefined;
    rights.push(own ?? carry(rights[row - 1], tangents[row - 1], tangents[row]));
  }
  const end = rights[rights.length - 1];
  const twist = closed ? atan2(dot(cross(end, start), tangents[0]), dot(end, start)) / DEGREE : 0;
  return { rights, level, twist };
}
