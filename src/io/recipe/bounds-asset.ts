import { makeAsset } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import type { Extent } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import type { WrittenBounds } from './schema.js';

const MATERIAL = {
  name: 'bounds',
  pbrMetallicRoughness: { baseColorFactor: [0.55, 0.5, 0.42, 1], metallicFactor: 0, roughnessFactor: 0.9 },
};

/** The shapes that come with Unreal are a metre across, about their pivots. */
export function basicShapeBounds(name: string): WrittenBounds | undefined {
  const [, shape] = /^(?:[\w/.]+')?\/Engine\/BasicShapes\/(Cube|Cylinder|Cone|Sphere|Plane)(\.\1)?'?$/.exec(name) ?? [];
  return shape ? { extent: [50, 50, shape === 'Plane' ? 0 : 50] } : undefined;
}

/** From Unreal's centimetres with Z up, to metres with Y up. */
function extentOfBounds({ min, max, origin = [0, 0, 0], extent }: WrittenBounds): Extent {
  const corner = (given: Vec3 | undefined, side: number): Vec3 => {
    const found = given ?? extent?.map((half, axis) => origin[axis] + side * half);
    if (!found || !min !== !max)
      throw new WorldloomError('MISSING_VALUE', 'give min and max, or origin and extent: [X, Y, Z] in centimetres.');
    return [found[0] / 100, found[2] / 100, found[1] / 100];
  };
  const [low, high] = [corner(min, -1), corner(max, 1)];
  if (low[0] < high[0] && low[1] <= high[1] && low[2] < high[2]) return { min: low, max: high };
  throw new WorldloomError('INVALID_VALUE', 'these bounds are empty: max must exceed min, and an extent is above 0.');
}

/** A plain box that stands in for a mesh of which only the bounds are known. Its pivot is the mesh's. */
export function boundsAsset(name: string, bounds: WrittenBounds): Asset {
  const { min, max } = extentOfBounds(bounds);
  const [positions, normals, indices] = [new Float32Array(72), new Float32Array(72), new Uint16Array(36)];
  for (let face = 0; face < 6; face++) {
    const [axis, high] = [face >> 1, face & 1];
    const [u, v] = high ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
    for (let corner = 0; corner < 4; corner++) {
      const at = 12 * face + 3 * corner;
      positions[at + axis] = (high ? max : min)[axis];
      positions[at + u] = (corner & 1 ? max : min)[u];
      positions[at + v] = (corner & 2 ? max : min)[v];
      normals[at + axis] = high ? 1 : -1;
    }
    indices.set(
      [0, 1, 3, 0, 3, 2].map((corner) => 4 * face + corner),
      6 * face,
    );
  }
  const attributes = { NORMAL: { size: 3, values: normals } } as const;
  const groups = [{ start: 0, count: 36, material: MATERIAL }];
  return makeAsset({ meshes: [{ origin: [0, 0, 0], positions, indices, attributes, groups }] }, { name });
}
