import { Matrix3, type Object3D, type Scene, Vector3 } from 'three';
import type { Box, Vec3 } from '../values/box.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import { checkOption } from '../world/check-options.js';

/** At this distance from the origin, f32 still resolves a quarter of a millimetre. */
const FARTHEST = 2048;
/** The origin moves by whole multiples of this, so that patterns which repeat in powers of two do not jump. */
const STEP = 1024;

/** Where the camera is in a view's own space, and in the world. */
export function locateCamera(camera: Object3D, view: Object3D, origin: Vec3): [local: Vector3, eye: Vec3] {
  checkOption('The camera', camera?.type, camera?.isObject3D, 'a three.js camera');
  const local = view.worldToLocal(camera.getWorldPosition(new Vector3()));
  const [x, y, z] = [local.x + origin[0], local.y + origin[1], local.z + origin[2]];
  if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= LIMITS.coordinate)) {
    const message = `The camera is at [${x}, ${y}, ${z}], but must be within ${LIMITS.coordinate.toExponential()} m of the world's origin.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  return [local, [x, y, z]];
}

/** Whether the origin should follow the camera unless told otherwise. */
export function needsFloating(bounds: Box | undefined, volume: { extent: Extent } | undefined): boolean {
  const corners = volume ? [...volume.extent.min, ...volume.extent.max] : [];
  return !bounds || corners.some((value) => Math.abs(value) > 4 * FARTHEST);
}

/** How far the origin should move for a camera at this place in the scene; undefined if it can stay. */
export function shiftFor(
  eye: Vector3,
  origin: Vec3,
  { floats, inHeight }: Record<'floats' | 'inHeight', boolean>,
): Vector3 | undefined {
  // A land that comes after a volume needs the origin back at height zero.
  if (!inHeight && origin[1] !== 0) return new Vector3(0, -origin[1], 0);
  const away = [eye.x, inHeight ? eye.y : 0, eye.z];
  if (!floats || away.every((value) => Math.abs(value) <= FARTHEST)) return undefined;
  return new Vector3().fromArray(away.map((value) => Math.round(value / STEP) * STEP + 0));
}

/** Moves the camera back by `shift`, which is in the view's space. A camera on a rig is moved by its outermost part. */
export function moveCamera(camera: Object3D, view: Object3D, shift: Vector3): Object3D {
  const holdsView = new Set<Object3D>([view]);
  view.traverseAncestors((ancestor) => holdsView.add(ancestor));
  let rig = camera;
  while (rig.parent && !holdsView.has(rig.parent) && !(rig.parent as Scene).isScene) rig = rig.parent;
  const move = shift.clone().applyMatrix3(new Matrix3().setFromMatrix4(view.matrixWorld));
  if (rig.parent) move.applyMatrix3(new Matrix3().setFromMatrix4(rig.parent.matrixWorld).invert());
  rig.position.sub(move);
  rig.updateMatrixWorld(true);
  return rig;
}
