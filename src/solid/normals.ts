import { atan2, cosDegrees } from '../math/trigonometry.js';
import { checkRange } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { cross, dot, lengthOf, scaled, vectorAt } from '../values/vectors.js';
import { areaVector, type Body, edgesAt, type Shell, triangleOf, withChannel } from './body.js';
import { fansOf } from './topology.js';

/** Degrees: a twelve-sided cylinder is round, and an eight-sided one has flats. */
export const DEFAULT_CREASE = 40;

/** The vector at length 1, or `fallback` if it has no length. */
export function directionOf(vector: Vec3, fallback: Vec3 = [0, 0, 0]): Vec3 {
  const length = lengthOf(vector);
  return length > 0 ? scaled(vector, 1 / length) : fallback;
}

/** Unit vectors, or zero for a triangle with no area. */
export function faceNormals(shell: Shell): Float64Array {
  const normals = new Float64Array(shell.indices.length);
  for (let at = 0; at < normals.length; at += 3) {
    const normal = areaVector(shell, at / 3);
    const length = lengthOf(normal) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = normal[axis] / length;
  }
  return normals;
}

/** In radians. As weights they make a normal independent of how its faces were cut into triangles. */
export function cornerAngles(shell: Shell): Float64Array {
  return new Float64Array(shell.indices.length).map((_, corner) => {
    const [next, previous] = edgesAt(shell, corner);
    return atan2(lengthOf(cross(next, previous)), dot(next, previous));
  });
}

/** Gives each corner the mean normal of the faces at its vertex that lie within `creaseAngle` of its own. */
export function withNormals(body: Body, creaseAngle = DEFAULT_CREASE): Body {
  checkRange('creaseAngle', creaseAngle, 0, 180);
  const least = cosDegrees(creaseAngle) - 1e-9;
  const faces = faceNormals(body);
  const angles = cornerAngles(body);
  const { starts, corners } = fansOf(body);
  const normals = new Float32Array(3 * body.indices.length);
  for (let corner = 0; corner < body.indices.length; corner++) {
    const vertex = body.indices[corner];
    const own = vectorAt(faces, triangleOf(corner));
    const sliver = dot(own, own) === 0;
    const sum: [number, number, number] = [0, 0, 0];
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const other = vectorAt(faces, triangleOf(corners[at]));
      if (!sliver && dot(own, other) < least) continue;
      for (let axis = 0; axis < 3; axis++) sum[axis] += other[axis] * angles[corners[at]];
    }
    // Rounding noise would stop the corners of one flat face from sharing a vertex.
    normals.set(
      directionOf(sum, own).map((part) => (Math.abs(part) < 1e-9 ? 0 : part)),
      3 * corner,
    );
  }
  return withChannel(body, 'NORMAL', 3, normals);
}

export function withNormalsReversed(body: Body): Body {
  const reversed = body.channels.NORMAL.values.map((part) => 0 - part);
  return withChannel(body, 'NORMAL', 3, reversed);
}
