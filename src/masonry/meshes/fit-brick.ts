import { refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import type { BrickShape } from '../../values/masonry.js';
import { countTriangles, extentOf, type Mesh } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import { rangeOf } from '../../values/samples.js';
import { between, cross, lengthOf, unit, vectorAt } from '../../values/vectors.js';
import { faceUv } from './shapes.js';

/** Texture coordinates that repeat would stray into other cells of an atlas. */
function withinCell(uvs: number[]): Float32Array {
  const [low, high] = rangeOf([0, 1, ...uvs]);
  return Float32Array.from(uvs, (value) => (value - low) / (high - low));
}

/**
 * Stretches a model to fill the unit box. Its X becomes a brick's length, and its faces look along Z. It keeps its
 * normals and texture coordinates, or gets flat ones; its colours come from the palette.
 *
 * @example
 * const { model } = await readModel(bytes);
 * const look = masonryLook({ brick: fitBrick(model.meshes) });
 */
export function fitBrick(meshes: readonly Mesh[]): BrickShape {
  if (!Array.isArray(meshes) || !meshes.every((mesh) => mesh?.positions && mesh.indices))
    refuse('meshes', meshes, "a list of Worldloom's meshes, such as those of a model");
  checkLimit('brickTriangles', countTriangles(meshes), 'triangles in one brick', 'Simplify the model.');
  const { min, max } = extentOf(meshes);
  const size = between(min, max);
  if (!size.every((side) => side > 0) || countTriangles(meshes) === 0)
    throw new WorldloomError('INVALID_VALUE', 'The model of a brick is flat or empty; give one that has a volume.');

  const vertices = new Map<string, number>();
  const [corners, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (const { origin, positions, indices: own, attributes } of meshes) {
    const fitted = (vertex: number): Vec3 => {
      const [x, y, z] = vectorAt(positions, vertex).map((at, axis) => (origin[axis] + at - min[axis]) / size[axis]);
      return [x - 0.5, y - 0.5, z - 0.5];
    };
    for (let first = 0; first < own.length; first += 3) {
      const triangle = [...own.subarray(first, first + 3)];
      const points = triangle.map(fitted);
      const flat = cross(between(points[0], points[1]), between(points[0], points[2]));
      if (lengthOf(flat) === 0) continue;
      const sides = flat.map(Math.abs);
      for (const [turn, vertex] of triangle.entries()) {
        const [x, y, z] = attributes.NORMAL ? vectorAt(attributes.NORMAL.values, vertex) : [0, 0, 0];
        const normal = unit(x || y || z ? [x * size[0], y * size[1], z * size[2]] : flat);
        const uv =
          attributes.TEXCOORD_0?.values.subarray(2 * vertex, 2 * vertex + 2) ??
          faceUv(sides.indexOf(Math.max(...sides)), points[turn]);
        const name = `${points[turn]} ${normal.map(Math.fround)} ${uv}`;
        if (!vertices.has(name)) {
          vertices.set(name, vertices.size);
          corners.push(...points[turn]);
          normals.push(...normal);
          uvs.push(...uv);
        }
        indices.push(vertices.get(name) as number);
      }
    }
  }
  return {
    corners: Float32Array.from(corners),
    insets: new Float32Array(corners.length),
    normals: Float32Array.from(normals),
    uvs: withinCell(uvs),
    indices: Uint16Array.from(indices),
  };
}
