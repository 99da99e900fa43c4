// Transition cells of no thickness, after Lengyel (2010): each joins four fine squares to the coarse one that they make
// up. Its loops come from the same rule as a cube's, so they run along the rims of both meshes.

import type { Vec3 } from '../values/box.js';
import { indexArray, type Mesh } from '../values/mesh.js';
import type { Axis } from '../values/samples.js';
import { between, cross, lengthOf } from '../values/vectors.js';
import type { DistanceField } from './distance-field.js';
import { axesOf, latticeOf, withApron } from './lattices.js';
import { type Edge, fillLoop, loopsOf } from './loops.js';
import { type Lattice3, march, surfaceMesh } from './march.js';

/** Corner u + 3v is at (u, v), and the coarse side is toward u x v. */
const FACES = [
  [0, 2, 8, 6],
  [0, 3, 4, 1],
  [1, 4, 5, 2],
  [3, 6, 7, 4],
  [4, 7, 8, 5],
  [0, 1, 2],
  [2, 5, 8],
  [8, 7, 6],
  [6, 3, 0],
];
/** Less than a vertex keeps from a sample, and more than snapping moves it. */
const ROUNDING = 1 / 1024;

const loopsByCase: Edge[][][] = [];

interface Vertex {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** One level's samples in the plane of a seam. */
class Sheet {
  readonly mesh: Mesh;
  private readonly values: Float64Array;
  private readonly strides: number[];
  private readonly vertices = new Map<number, number>();

  constructor(
    field: DistanceField,
    axes: readonly Axis[],
    private readonly u: number,
    private readonly v: number,
  ) {
    const lattice = latticeOf(axes);
    this.values = field.sample(withApron(lattice));
    this.mesh = march(lattice, this.values, 0);
    this.strides = [1, axes[0].count + 2, (axes[0].count + 2) * (axes[1].count + 2)];
    const { positions } = this.mesh;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const column = positions[3 * vertex + u] / axes[u].step + ROUNDING;
      const row = positions[3 * vertex + v] / axes[v].step + ROUNDING;
      const alongV = row % 1 > 2 * ROUNDING ? 1 : 0;
      this.vertices.set(2 * this.placeOf(Math.floor(column), Math.floor(row)) + alongV, vertex);
    }
  }

  private placeOf(column: number, row: number): number {
    const { strides } = this;
    return strides[0] + strides[1] + strides[2] + column * strides[this.u] + row * strides[this.v];
  }

  isSolid(column: number, row: number): boolean {
    return Math.fround(this.values[this.placeOf(column, row)]) < 0;
  }

  /** The vertex on the edge that starts at a sample, relative to `origin`. */
  vertexOn(column: number, row: number, alongV: boolean, origin: Vec3): Vertex {
    const at = 3 * (this.vertices.get(2 * this.placeOf(column, row) + (alongV ? 1 : 0)) as number);
    const { positions, attributes } = this.mesh;
    const normals = attributes.NORMAL.values;
    const shift = between(origin, this.mesh.origin);
    return {
      position: [shift[0] + positions[at], shift[1] + positions[at + 1], shift[2] + positions[at + 2]],
      normal: [normals[at], normals[at + 1], normals[at + 2]],
    };
  }
}

/** Where the two levels agree, a loop has the same point twice in a row, and no gap there. */
function distinct(loop: readonly Vertex[]): Vertex[] {
  return loop.filter(({ position }, at) => lengthOf(between(position, loop[(at + 1) % loop.length].position)) > 0);
}

/**
 * The triangles that join the mesh of a lattice, on one of its sides (-x, +x, -y, +y, -z, +z), to that of cells twice as
 * wide beyond it. The lattice must start and end on even samples. Undefined if there is no gap.
 */
export function meshSeam(field: DistanceField, lattice: Lattice3, side: number): Mesh | undefined {
  const [axis, u, v] = [0, 1, 2].map((turn) => ((side >> 1) + turn) % 3);
  const upper = side % 2 === 1;
  const fineAxes = axesOf(lattice).map((each, index) =>
    index === axis ? { start: each.start + (upper ? each.count - 1 : 0), count: 1, step: each.step } : each,
  );
  const fine = new Sheet(field, fineAxes, u, v);
  if (fine.mesh.positions.length === 0) return undefined;
  const coarseAxes = fineAxes.map(({ start, count, step }) => ({
    start: start / 2,
    count: (count + 1) / 2,
    step: 2 * step,
  }));
  const coarse = new Sheet(field, coarseAxes, u, v);
  const { origin } = fine.mesh;

  const vertices: Vertex[] = [];
  const corners: number[] = [];
  for (let row = 0; row < fineAxes[v].count - 1; row += 2) {
    for (let column = 0; column < fineAxes[u].count - 1; column += 2) {
      let solid = 0;
      for (let corner = 0; corner < 9; corner++)
        if (fine.isSolid(column + (corner % 3), row + Math.floor(corner / 3))) solid |= 1 << corner;
      const vertexOn = ([from, to]: Edge): Vertex => {
        const [atU, atV] = [column + (from % 3), row + Math.floor(from / 3)];
        return (to - from) % 2 === 0
          ? coarse.vertexOn(atU / 2, atV / 2, to - from === 6, origin)
          : fine.vertexOn(atU, atV, to - from === 3, origin);
      };
      loopsByCase[solid] ??= loopsOf(FACES, solid);
      for (const edges of loopsByCase[solid]) {
        const loop = distinct((upper ? edges : edges.toReversed()).map(vertexOn));
        if (loop.length < 3) continue;
        const area = (a: number, b: number, c: number): number =>
          lengthOf(cross(between(loop[a].position, loop[b].position), between(loop[a].position, loop[c].position)));
        for (const place of fillLoop(loop.length, area)) corners.push(vertices.length + place);
        vertices.push(...loop);
      }
    }
  }
  if (corners.length === 0) return undefined;
  const indices = indexArray(vertices.length, corners.length);
  indices.set(corners);
  const column = (name: keyof Vertex): Float32Array => Float32Array.from(vertices.flatMap((vertex) => vertex[name]));
  return surfaceMesh(origin, column('position'), column('normal'), indices);
}
