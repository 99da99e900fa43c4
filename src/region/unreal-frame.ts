// Unreal's (X, Y, Z) is our (x, z, y) times 100. Swapping two axes is a reflection, which makes its frame left-handed.

import { about } from '../masonry/rotations.js';
import { asin, atan2, DEGREE } from '../math/trigonometry.js';
import type { Vec3 } from '../values/box.js';
import { composed, rotated } from '../values/rotations.js';
import type { Thing } from '../values/things.js';
import { move } from '../values/vectors.js';
import type { UnrealTransform, UnrealVector } from './result.js';

export type Pose = Pick<Thing, 'position' | 'rotation' | 'scale'>;

const CENTIMETRES = 100;
/** Past this sine of its pitch a thing points straight up or down, and yaw and roll turn it about one axis. */
const UPRIGHT = 1 - 1e-12;

export function fromUnreal([X, Y, Z]: UnrealVector): Vec3 {
  return [X / CENTIMETRES, Z / CENTIMETRES, Y / CENTIMETRES];
}

/** Adding zero turns -0 into 0, so that a result equals itself after a trip through JSON. */
export function toUnreal([x, y, z]: Vec3): UnrealVector {
  return [x * CENTIMETRES + 0, z * CENTIMETRES + 0, y * CENTIMETRES + 0];
}

/** Where a point of a model lies in the world. */
export function worldPoint({ position, rotation, scale }: Pose, point: Vec3): Vec3 {
  return move(position, rotated(rotation, [point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]]));
}

/** Unreal rolls about X, pitches about Y and then yaws about Z; its roll and pitch run against its quaternions'. */
function toRotator([x, y, z, w]: UnrealTransform['quaternion']): UnrealTransform['rotation'] {
  const rise = 2 * (z * x - w * y);
  if (Math.abs(rise) > UPRIGHT) {
    const yaw = atan2(2 * (w * z - x * y), 1 - 2 * (x * x + z * z));
    return { pitch: 90 * Math.sign(rise), yaw: yaw / DEGREE + 0, roll: 0 };
  }
  return {
    pitch: asin(rise) / DEGREE + 0,
    yaw: atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) / DEGREE + 0,
    roll: atan2(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y)) / DEGREE + 0,
  };
}

/** The transform that puts a mesh in Unreal where `pose` puts it here. `pivot` and `yaw` are the mesh's, in the model's space. */
export function toUnrealTransform(pose: Pose, pivot: Vec3, yaw = 0): UnrealTransform {
  const [x, y, z, w] = yaw ? composed(pose.rotation, about([0, 1, 0], yaw)) : pose.rotation;
  const [across, ahead] = Math.round(yaw / 90) % 2 ? [2, 0] : [0, 2];
  // A reflection reverses the sense of every turn, as well as moving its axis.
  const quaternion = [0 - x, 0 - z, 0 - y, w + 0] as const;
  return {
    location: toUnreal(worldPoint(pose, pivot)),
    rotation: toRotator(quaternion),
    quaternion,
    scale: [pose.scale[across], pose.scale[ahead], pose.scale[1]],
  };
}
