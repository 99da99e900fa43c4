import { type Box, boxContains, boxesTouch, intersectBoxes } from '../values/box.js';
import { extentOf, type MaterialGroup, type Mesh, type MeshAttribute } from '../values/mesh.js';

/** Vertices as one growing list of numbers for the positions and one for each attribute. */
class Vertices {
  private readonly columns: { size: number; values: number[] }[];
  private readonly cuts = new Map<string, number>();

  constructor(private readonly mesh: Mesh) {
    const all = [{ size: 3, values: mesh.positions }, ...Object.values(mesh.attributes)];
    this.columns = all.map(({ size, values }) => ({ size, values: Array.from(values) }));
  }

  coordinate(vertex: number, axis: number): number {
    return this.columns[0].values[3 * vertex + axis];
  }

  /** Where an edge crosses a plane. Both triangles of the edge get the same vertex. */
  cut(a: number, b: number, axis: number, limit: number): number {
    const [from, to] = a < b ? [a, b] : [b, a];
    const name = `${from} ${to} ${axis} ${limit}`;
    let vertex = this.cuts.get(name);
    if (vertex !== undefined) return vertex;
    vertex = this.columns[0].values.length / 3;
    const t = (limit - this.coordinate(from, axis)) / (this.coordinate(to, axis) - this.coordinate(from, axis));
    for (const { size, values } of this.columns) {
      for (let at = 0; at < size; at++) values.push(values[from * size + at] * (1 - t) + values[to * size + at] * t);
    }
    this.columns[0].values[3 * vertex + axis] = limit;
    this.cuts.set(name, vertex);
    return vertex;
  }

  /** The mesh of these triangles, with only the vertices that they use. */
  toMesh(corners: number[], groups: MaterialGroup[]): Mesh {
    const places = new Int32Array(this.columns[0].values.length / 3).fill(-1);
    const used: number[] = [];
    for (const vertex of corners) if (places[vertex] < 0) places[vertex] = used.push(vertex) - 1;
    const [positions, ...columns] = this.columns.map(({ size, values }) => {
      const picked: number[] = [];
      for (const vertex of used) for (let at = 0; at < size; at++) picked.push(values[vertex * size + at]);
      return picked;
    });
    const attributes = Object.entries(this.mesh.attributes).map(([name, { size, values }], index) => {
      const own = columns[index];
      if (name === 'NORMAL' || name === 'TANGENT') normalize(own, size);
      const Type = values.constructor as new (values: number[]) => MeshAttribute['values'];
      return [name, { size, values: new Type(values instanceof Float32Array ? own : own.map(Math.round)) }];
    });
    return {
      origin: this.mesh.origin,
      positions: new Float32Array(positions),
      indices: new Uint32Array(corners).map((vertex) => places[vertex]),
      attributes: Object.fromEntries(attributes),
      groups,
    };
  }
}

function normalize(values: number[], size: number): void {
  for (let at = 0; at < values.length; at += size) {
    const length = Math.sqrt(
      values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2],
    );
    for (let axis = 0; length > 0 && axis < 3; axis++) values[at + axis] /= length;
  }
}

/** The part of a convex polygon on the side of a plane where `sign * (coordinate - limit)` is not negative. */
function keepSide(polygon: number[], vertices: Vertices, axis: number, limit: number, sign: number): number[] {
  const side = (vertex: number): number => sign * (vertices.coordinate(vertex, axis) - limit);
  if (polygon.every((vertex) => side(vertex) >= 0)) return polygon;
  if (polygon.every((vertex) => side(vertex) < 0)) return [];
  return polygon.flatMap((vertex, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const kept = side(vertex) >= 0 ? [vertex] : [];
    return side(vertex) * side(next) < 0 ? [...kept, vertices.cut(vertex, next, axis, limit)] : kept;
  });
}

/** The part of a mesh that lies over a box: the mesh itself if all does, undefined if none does. Cuts are left open. */
export function clipMesh(mesh: Mesh, box: Box): Mesh | undefined {
  const { min, max } = extentOf([mesh]);
  const own: Box = [min[0], min[2], max[0], max[2]];
  if (mesh.indices.length === 0) return undefined;
  if (boxContains(box, own)) return mesh;
  // An upright wall has no area from above.
  const upright = own[0] === own[2] || own[1] === own[3];
  if (!(upright ? boxesTouch(box, own) : intersectBoxes(box, own))) return undefined;

  const vertices = new Vertices(mesh);
  const corners: number[] = [];
  const groups: MaterialGroup[] = [];
  for (const group of mesh.groups) {
    const start = corners.length;
    for (let at = group.start; at < group.start + group.count; at += 3) {
      let polygon = [mesh.indices[at], mesh.indices[at + 1], mesh.indices[at + 2]];
      for (let side = 0; side < 4; side++) {
        const axis = 2 * (side % 2);
        polygon = keepSide(polygon, vertices, axis, box[side] - mesh.origin[axis], side < 2 ? 1 : -1);
      }
      for (let corner = 2; corner < polygon.length; corner++)
        corners.push(polygon[0], polygon[corner - 1], polygon[corner]);
    }
    if (corners.length > start) groups.push({ start, count: corners.length - start, material: group.material });
  }
  return corners.length > 0 ? vertices.toMesh(corners, groups) : undefined;
}
