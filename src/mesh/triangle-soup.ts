import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { checkCoordinate, checkCoordinates, refuse } from './check-options.js';

/** Indexed triangles: a `Mesh`, or just its arrays. */
export interface Triangles {
  /** x, y and z per vertex. */
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  /** Added to every position. Default [0, 0, 0]. */
  readonly origin?: Vec3;
}

/** The triangles of several meshes in one space. */
export interface TriangleSoup {
  readonly positions: Float64Array;
  /** For each corner of each triangle, where its x is in `positions`. */
  readonly corners: Int32Array;
}

function checkShape(mesh: Triangles): void {
  for (const name of ['positions', 'indices'] as const) {
    if (mesh?.[name]?.length % 3 !== 0) refuse(`${name}.length`, mesh?.[name]?.length, 'a multiple of 3');
  }
  for (let axis = 0; mesh.origin && axis < 3; axis++) checkCoordinate(`origin[${axis}]`, mesh.origin[axis]);
}

function copyPositions(target: Float64Array, { positions, origin = [0, 0, 0] }: Triangles): void {
  checkCoordinates('positions', positions);
  target.set(positions);
  for (let axis = 0; axis < 3; axis++) {
    const offset = origin[axis];
    for (let at = axis; at < target.length; at += 3) target[at] += offset;
  }
}

function copyCorners(target: Int32Array, { positions, indices }: Triangles, firstPosition: number): void {
  const vertices = positions.length / 3;
  for (let at = 0; at < target.length; at++) {
    const index = indices[at];
    if (index >>> 0 !== index || index >= vertices) refuse(`indices[${at}]`, index, `a vertex below ${vertices}`);
    target[at] = firstPosition + 3 * index;
  }
}

/** Copies the meshes into world space, where the vertices that tiles share are the same numbers. */
export function toSoup(meshes: readonly Triangles[]): TriangleSoup {
  meshes.forEach(checkShape);
  const positionCount = meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0);
  const cornerCount = meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0);
  checkLimit('triangles', cornerCount / 3, 'triangles under these rays', 'Cast on fewer meshes at a time.');
  checkLimit('samples', positionCount / 3, 'vertices under these rays', 'Cast on fewer meshes at a time.');
  const soup = { positions: new Float64Array(positionCount), corners: new Int32Array(cornerCount) };
  let position = 0;
  let corner = 0;
  for (const mesh of meshes) {
    copyPositions(soup.positions.subarray(position, position + mesh.positions.length), mesh);
    copyCorners(soup.corners.subarray(corner, corner + mesh.indices.length), mesh, position);
    position += mesh.positions.length;
    corner += mesh.indices.length;
  }
  return soup;
}
