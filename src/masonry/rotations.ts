import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';
import type { Rotation } from '../values/bricks.js';
import { rotated } from '../values/rotations.js';

export const UPRIGHT: Rotation = [0, 0, 0, 1];

export function inverse([x, y, z, w]: Rotation): Rotation {
  return [-x, -y, -z, w];
}

/** About a unit axis, anticlockwise as seen from its tip. */
export function about([x, y, z]: Vec3, degrees: number): Rotation {
  const sine = sinDegrees(degrees / 2);
  return [x * sine, y * sine, z * sine, cosDegrees(degrees / 2)];
}

/** The turn about Y that takes +X to a unit direction in the XZ plane. */
export function heading(x: number, z: number): Rotation {
  const [y, w] = x > 0 ? [-z, 1 + x] : [1 - x, -z];
  const length = Math.sqrt(y * y + w * w);
  return [0, y / length, 0, w / length];
}

export function axesOf(rotation: Rotation): [Vec3, Vec3, Vec3] {
  return [rotated(rotation, [1, 0, 0]), rotated(rotation, [0, 1, 0]), rotated(rotation, [0, 0, 1])];
}

/** The half extents of the least unturned box around a turned one. */
export function spread({ 0: x, 1: y, 2: z, 3: w }: Rotation, { 0: a, 1: b, 2: c }: Vec3): Vec3 {
  return [
    Math.abs(1 - 2 * (y * y + z * z)) * a + 2 * Math.abs(x * y - z * w) * b + 2 * Math.abs(x * z + y * w) * c,
    2 * Math.abs(x * y + z * w) * a + Math.abs(1 - 2 * (x * x + z * z)) * b + 2 * Math.abs(y * z - x * w) * c,
    2 * Math.abs(x * z - y * w) * a + 2 * Math.abs(y * z + x * w) * b + Math.abs(1 - 2 * (x * x + y * y)) * c,
  ];
}
