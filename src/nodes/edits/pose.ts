// Turning and carrying things.

import { about, inverse } from '../../masonry/rotations.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import { doorOf, figureOf } from '../../settlement/figure.js';
import type { Marker, Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import type { Rotation } from '../../values/bricks.js';
import type { Pose } from '../../values/edits.js';
import { toWorld, wrapDegrees } from '../../values/flat.js';
import { composed, rotated } from '../../values/rotations.js';
import type { Thing } from '../../values/things.js';
import { between, cross, dot, move } from '../../values/vectors.js';

export type Transform = Pick<Thing, 'position' | 'rotation' | 'scale'>;

export const UP: Vec3 = [0, 1, 0];

/** Adding zero turns -0, which JSON cannot hold, into 0. */
function normalised(parts: readonly number[]): Rotation {
  const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
  const [x, y, z, w] = parts.map((part) => part / length + 0);
  return [x, y, z, w];
}

/** Degrees about Y, whatever its lean. */
export function yawOf([, y, , w]: Rotation): number {
  return wrapDegrees((2 * atan2(y, w)) / DEGREE) + 0;
}

export function turnOf(yaw: number): Rotation {
  return normalised(about(UP, yaw));
}

/** The least turn that takes one unit vector to another. */
function swing(from: Vec3, to: Vec3): Rotation {
  const w = 1 + dot(from, to);
  return w < 1e-12 ? [1, 0, 0, 0] : normalised([...cross(from, to), w]);
}

/** The rotation of a thing that is given a pose, and is taken from where up is `from` to where it is `to`. */
export function rotationFor(before: Rotation, { yaw, rotation }: Pose, from: Vec3, to: Vec3): Rotation {
  if (rotation) return normalised(rotation);
  if (from !== UP || to !== UP)
    return normalised(yaw === undefined ? composed(swing(from, to), before) : composed(swing(UP, to), turnOf(yaw)));
  return yaw === undefined ? before : normalised(composed(turnOf(yaw - yawOf(before)), before));
}

export function scaleFor(before: Vec3, { scale = before }: Pose): Vec3 {
  return typeof scale === 'number' ? [scale, scale, scale] : scale;
}

/** Where a child ends up when its parent goes from one transform to another. It keeps its own size. */
export function carry(child: Transform, from: Transform, to: Transform): Transform {
  const [x, y, z] = rotated(inverse(from.rotation), between(from.position, child.position)).map(
    (metres, axis) => (metres * to.scale[axis]) / from.scale[axis],
  );
  return {
    position: move(to.position, rotated(to.rotation, [x, y, z])),
    rotation: normalised(composed(composed(to.rotation, inverse(from.rotation)), child.rotation)),
    scale: child.scale,
  };
}

/** A thing as the code that stands a settlement's things takes it. */
export function placementOf({ position: [x, , z], rotation, scale, role }: Transform & { role: string }): Placement {
  const own = role === 'building' || role === 'plant' ? role : 'prop';
  return { slot: '', place: [0, 0, 0], role: own, model: 0, at: [x, z], yaw: yawOf(rotation), scale, lift: 0 };
}

/** Where a building's model has its way in. */
export function doorOn(building: Transform, model: Asset): Pick<Marker, 'at' | 'yaw'> {
  const { at, yaw, scale } = placementOf({ ...building, role: 'building' });
  const entry = { model: 0, scaleMin: scale, scaleMax: scale, uniformScale: true, weight: 1, yaw: 0, lift: 0 };
  const door = doorOf(figureOf({ type: 'village', models: [model], buildings: [], densities: {} }, entry, scale));
  return { at: toWorld([door.at], at, yaw)[0], yaw: wrapDegrees(yaw + door.yaw) };
}
