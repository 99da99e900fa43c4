import { checkPositive } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { cross, dot, move, scaled, vectorAt } from '../values/vectors.js';
import { areaVector, type Body, edgesAt, nextCorner, previousCorner, triangleOf, withChannel } from './body.js';
import { cornerAngles, directionOf } from './normals.js';
import { splitVertices } from './split-vertices.js';

/** Projects each triangle along the axis that it most nearly faces. Pictures are upright, and read from outside. */
export function withBoxUvs(body: Body, scale: number): Body {
  checkPositive('uvScale', scale);
  const uvs = new Float32Array(2 * body.indices.length);
  for (let triangle = 0; triangle < body.faces.length; triangle++) {
    const [nx, ny, nz] = areaVector(body, triangle);
    const level = Math.abs(ny) > Math.max(Math.abs(nx), Math.abs(nz));
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const [x, y, z] = vectorAt(body.positions, body.indices[corner]);
      const across = level ? x : Math.abs(nx) > Math.abs(nz) ? -Math.sign(nx) * z : Math.sign(nz) * x;
      // In glTF, v runs down the picture.
      const down = level ? Math.sign(ny) * z : -y;
      uvs.set([across * scale + 0, down * scale + 0], 2 * corner);
    }
  }
  return withChannel(body, 'TEXCOORD_0', 2, uvs);
}

/** Where u grows across a triangle, and 1 or -1 as its picture is the right way round or mirrored. */
function uDirection(body: Body, triangle: number): { along: Vec3; handedness: number } {
  const uvs = body.channels.TEXCOORD_0.values;
  const first = 3 * triangle;
  const [[u1, v1], [u2, v2]] = [nextCorner(first), previousCorner(first)].map((corner) => [
    uvs[2 * corner] - uvs[2 * first],
    uvs[2 * corner + 1] - uvs[2 * first + 1],
  ]);
  const [next, previous] = edgesAt(body, first);
  const winding = Math.sign(u1 * v2 - u2 * v1);
  return {
    along: directionOf(scaled(move(scaled(next, v2), previous, -v1), winding)),
    handedness: winding > 0 ? -1 : 1,
  };
}

/** Adds glTF's tangents to a body that has UVs and unit normals. Corners that agree in all else share one. */
export function withTangents(body: Body): Body {
  const faces = Array.from(body.faces, (_, triangle) => uDirection(body, triangle));
  const tangents = new Float32Array(4 * body.indices.length);
  for (let corner = 0; corner < body.indices.length; corner++)
    tangents[4 * corner + 3] = faces[triangleOf(corner)].handedness;
  const result = withChannel(body, 'TANGENT', 4, tangents);
  const { vertices, firsts } = splitVertices(result);
  const sums = new Float64Array(3 * firsts.length);
  for (const [corner, angle] of cornerAngles(body).entries())
    sums.set(move(vectorAt(sums, vertices[corner]), faces[triangleOf(corner)].along, angle), 3 * vertices[corner]);
  for (const [corner, vertex] of vertices.entries()) {
    const normal = vectorAt(body.channels.NORMAL.values, corner);
    const sum = vectorAt(sums, vertex);
    const flat = move(sum, normal, -dot(sum, normal));
    const along = dot(flat, flat) > 1e-8 ? flat : cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]);
    tangents.set(directionOf(along), 4 * corner);
  }
  return result;
}
