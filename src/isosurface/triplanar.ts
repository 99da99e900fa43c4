import { columnLike } from '../values/columns.js';
import { indexArray, type Mesh, type MeshAttribute } from '../values/mesh.js';

/** For +x, -x, +y, -y, +z and -z: the axis and the sign of u, then of v. No image is mirrored, and walls' are upright. */
const PROJECTIONS = [
  [2, -1, 1, -1],
  [2, 1, 1, -1],
  [0, 1, 2, 1],
  [0, 1, 2, -1],
  [0, 1, 1, -1],
  [0, -1, 1, -1],
];

/** The area of a triangle seen along an axis: negative if it faces away. Its corners start at `a`, `b` and `c`. */
export function areaSeen(positions: Float32Array, a: number, b: number, c: number, axis: number): number {
  const u = axis === 2 ? 0 : axis + 1;
  const v = axis === 0 ? 2 : axis - 1;
  const forward = (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]);
  return (forward - (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u])) / 2;
}

/** The one of the six directions that a triangle faces most. */
function facingOf(positions: Float32Array, a: number, b: number, c: number): number {
  let facing = 0;
  let most = -1;
  for (let axis = 0; axis < 3; axis++) {
    const area = areaSeen(positions, a, b, c, axis);
    if (Math.abs(area) <= most) continue;
    most = Math.abs(area);
    facing = 2 * axis + (area < 0 ? 1 : 0);
  }
  return facing;
}

export function pickRows<Column extends MeshAttribute['values']>(
  values: Column,
  size: number,
  rows: readonly number[],
): Column {
  const picked = columnLike(values, size * rows.length);
  for (let row = 0; row < rows.length; row++)
    for (let part = 0; part < size; part++) picked[size * row + part] = values[size * rows[row] + part];
  return picked;
}

/**
 * The mesh with each triangle's texture projected along the axis that it faces most. UVs are world metres times
 * `scale`, less a whole number for each mesh, so a texture runs on from chunk to chunk.
 */
export function withTriplanarUvs(mesh: Mesh, scale: number): Mesh {
  const { positions, indices } = mesh;
  const shifts = mesh.origin.map((value) => value * scale - Math.floor(value * scale));
  const copies = new Int32Array(2 * positions.length).fill(-1);
  const sources: number[] = [];
  const uvs: number[] = [];
  const corners = new Uint32Array(indices.length);
  for (let first = 0; first < indices.length; first += 3) {
    const facing = facingOf(positions, 3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]);
    const projection = PROJECTIONS[facing];
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = indices[corner];
      if (copies[6 * vertex + facing] < 0) {
        copies[6 * vertex + facing] = sources.push(vertex) - 1;
        for (let part = 0; part < 4; part += 2) {
          const axis = projection[part];
          uvs.push(projection[part + 1] * (shifts[axis] + positions[3 * vertex + axis] * scale));
        }
      }
      corners[corner] = copies[6 * vertex + facing];
    }
  }
  const attributes: Record<string, MeshAttribute> = {};
  for (const [name, { size, values }] of Object.entries(mesh.attributes))
    attributes[name] = { size, values: pickRows(values, size, sources) };
  attributes.TEXCOORD_0 = { size: 2, values: Float32Array.from(uvs) };
  const split = indexArray(sources.length, corners.length);
  split.set(corners);
  return { ...mesh, positions: pickRows(positions, 3, sources), indices: split, attributes };
}
