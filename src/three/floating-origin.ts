import { Matrix3, type Object3D, type Scene, type Vector3 } from 'three';

/** At this distance from the origin, f32 still resolves a quarter of a millimetre. */
const FARTHEST = 2048;
/** The origin moves by whole multiples of this, so that patterns which repeat in powers of two do not jump. */
const STEP = 1024;

/** How far the origin should move for a camera at this place in the scene; undefined if it can stay. */
export function shiftFor(eye: Vector3): Vector3 | undefined {
  if (Math.abs(eye.x) <= FARTHEST && Math.abs(eye.z) <= FARTHEST) return undefined;
  return eye.clone().set(Math.round(eye.x / STEP) * STEP + 0, 0, Math.round(eye.z / STEP) * STEP + 0);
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
