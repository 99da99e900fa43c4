import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';
import { move } from '../values/vectors.js';

export { cross, mix, move, unit } from '../values/vectors.js';

/** The level unit vector at an angle in degrees, anticlockwise from +Z seen from above. */
export function heading(degrees: number): Vec3 {
  return [sinDegrees(degrees), 0, cosDegrees(degrees)];
}

/** The unit vector at a heading and at `rise` degrees above the level. */
export function pointing(degrees: number, rise: number): Vec3 {
  return move([0, sinDegrees(rise), 0], heading(degrees), cosDegrees(rise));
}
