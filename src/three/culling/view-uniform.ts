// The CPU's side of `CullView`. All is in a source's own space, and folded in f64.

import { type Camera, Matrix4, Vector3, Vector4 } from 'three/webgpu';

export const VIEW_BYTES = 288;
/** Depth is clipped in f32, whose rounding near the far plane spans many metres. */
const DEPTH_SLACK = 1e-6;
/** Turns a reversed projection into one where depth grows with distance. */
const UNREVERSE = new Matrix4().set(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 1, 0, 0, 0, 1);

/** What all the sources in one pass share. */
export class PassView {
  readonly toClip = new Matrix4();
  readonly toLastClip = new Matrix4();
  readonly eye = new Vector3();
  readonly viewport = new Vector4();

  set(camera: Camera, viewport: Vector4): void {
    this.toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    if (camera.reversedDepth) this.toClip.premultiply(UNREVERSE);
    this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.viewport.copy(viewport);
  }
}

export interface ViewCounts {
  readonly slotCount: number;
  readonly rowWords: number;
  readonly drawCount: number;
  readonly flags: number;
  readonly countedDraws: number;
}

const floats = new Float32Array(VIEW_BYTES / 4);
const words = new Uint32Array(floats.buffer);
const matrix = new Matrix4();
const point = new Vector3();

/** The plane where `sign` times a coordinate of clip space, plus `w` times its w, is zero. */
function setPlane(index: number, axis: number, sign: number, w: number): void {
  for (let column = 0; column < 4; column++)
    floats[32 + 4 * index + column] = sign * matrix.elements[4 * column + axis] + w * matrix.elements[4 * column + 3];
}

/** The bytes are good until the next call. */
export function packView(view: PassView, toScene: Matrix4, counts: ViewCounts): Float32Array<ArrayBuffer> {
  matrix.multiplyMatrices(view.toLastClip, toScene).toArray(floats, 16);
  matrix.multiplyMatrices(view.toClip, toScene).toArray(floats, 0);
  for (let axis = 0; axis < 2; axis++) {
    const onePixelWider = 1 + 2 / Math.max(view.viewport.getComponent(2 + axis), 1);
    setPlane(2 * axis, axis, 1, onePixelWider);
    setPlane(2 * axis + 1, axis, -1, onePixelWider);
  }
  setPlane(4, 2, 1, DEPTH_SLACK);
  setPlane(5, 2, -1, 1 + DEPTH_SLACK);
  view.viewport.toArray(floats, 56);

  matrix.copy(toScene).invert();
  point.copy(view.eye).applyMatrix4(matrix).toArray(floats, 60);
  // three's shaders go by way of the scene's space, in f32.
  floats[63] = 1e-6 * (view.eye.length() + point.setFromMatrixPosition(toScene).length()) * matrix.getMaxScaleOnAxis();
  words[64] = counts.slotCount;
  words[65] = counts.rowWords;
  words[66] = counts.drawCount;
  words[67] = counts.flags;
  words[68] = counts.countedDraws;
  return floats;
}
