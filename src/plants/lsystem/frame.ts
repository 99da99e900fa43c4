// A turtle's frame: its heading, left and up, as three unit vectors in one array.

import { hypot } from '../../math/scalar.js';
import { cos, cosDegrees, sin, sinDegrees } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import { cross, dot, lengthOf, move, scaled } from '../../values/vectors.js';

export const HEADING = 0;
export const LEFT = 3;
export const UP = 6;

/** Heading up, with its back to +Z, so that a flat figure seen from the front looks as it does in print. */
export const UPRIGHT: readonly number[] = [0, 1, 0, -1, 0, 0, 0, 0, 1];

const TINY = 1e-9;

export function axisOf(frame: Float64Array, axis: number): Vec3 {
  return [frame[axis], frame[axis + 1], frame[axis + 2]];
}

/** Turns the axis `from` toward the axis `to`, about the third. */
export function turn(frame: Float64Array, from: number, to: number, degrees: number): void {
  const cosine = cosDegrees(degrees);
  const sine = sinDegrees(degrees);
  for (let index = 0; index < 3; index++) {
    const first = frame[from + index];
    const second = frame[to + index];
    frame[from + index] = first * cosine + second * sine;
    frame[to + index] = second * cosine - first * sine;
  }
}

/** Rolls until left is level. Heading straight up or down, any roll is. */
export function level(frame: Float64Array): void {
  const [x, y, z] = axisOf(frame, HEADING);
  const reach = hypot(x, z);
  if (reach < TINY) return;
  const left: Vec3 = [z / reach, 0, -x / reach];
  frame.set(left, LEFT);
  frame.set(cross([x, y, z], left), UP);
}

/** Turns the heading toward `pull` by the length of their cross product, in radians: the torque on a stem. */
export function bendToward(frame: Float64Array, pull: Vec3): void {
  const torque = cross(axisOf(frame, HEADING), pull);
  const angle = lengthOf(torque);
  if (angle < TINY) return;
  const pivot = scaled(torque, 1 / angle);
  const [cosine, sine] = [cos(angle), sin(angle)];
  for (const axis of [HEADING, LEFT, UP]) {
    const vector = axisOf(frame, axis);
    const turned = move(scaled(vector, cosine), cross(pivot, vector), sine);
    frame.set(move(turned, pivot, dot(pivot, vector) * (1 - cosine)), axis);
  }
}
