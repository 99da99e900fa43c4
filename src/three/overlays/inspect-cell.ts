import { BufferAttribute, type BufferGeometry, Triangle, Vector3 } from 'three';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { Mesh } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import { checkOption } from '../../world/check-options.js';

/** Which cell `inspectCell` reads. */
export interface CellOptions {
  /** Counted in cells from 0, along a row of vertices. */
  column: number;
  row: number;
  /** Vertices in a row. Default: worked out from the first cell. */
  columns?: number;
}

/** One of the two triangles of a cell. */
export interface CellTriangle {
  /** Its place among the mesh's triangles. */
  readonly index: number;
  /** In the order that they are drawn. */
  readonly vertices: readonly [number, number, number];
  readonly positions: readonly [Vec3, Vec3, Vec3];
  /** Of its front face. Zero if it has no area. */
  readonly normal: Vec3;
  /** Seen from above. `none` if it has no area from there, as where a tile is stitched to a coarser one. */
  readonly winding: 'counter-clockwise' | 'clockwise' | 'none';
}

/** One cell of a mesh whose vertices run row by row. */
export interface GridCell {
  readonly column: number;
  readonly row: number;
  readonly triangles: readonly [CellTriangle, CellTriangle];
}

/**
 * The two triangles of a cell, read from the indices of a mesh whose vertices and cells run row by row: that of
 * `gridMesh`, `latticeMesh` or three's PlaneGeometry. A Worldloom mesh's positions include its origin.
 *
 * @example
 * const { triangles } = inspectCell(gridMesh({ subdivisions: 4, cellSize: 1 }), { column: 2, row: 1 });
 * triangles[0].vertices; // [7, 12, 8]
 */
export function inspectCell(mesh: Mesh | BufferGeometry, options: CellOptions): GridCell {
  checkKeys(options ?? {}, 'column row columns');
  const { positions, indices, origin } = readMesh(mesh);
  // The last vertex of the first cell is the second of the second row.
  const { column, row, columns = Math.max(...indices.slice(0, 6)) - 1 } = options ?? {};
  const rows = positions.count / columns;
  const isGrid = Number.isInteger(columns) && columns > 1 && Number.isInteger(rows) && rows > 1;
  if (!isGrid || indices.length !== 6 * (columns - 1) * (rows - 1)) {
    const found = `${positions.count} vertices and ${indices.length / 3} triangles do not make rows of ${columns} vertices`;
    const message = `This mesh is not a grid: ${found}. Give a grid with two triangles a cell, and its own "columns".`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  checkIndex('column', column, columns - 1);
  checkIndex('row', row, rows - 1);

  function triangle(index: number): CellTriangle {
    const vertices = [indices[3 * index], indices[3 * index + 1], indices[3 * index + 2]] as const;
    const corners = vertices.map((vertex) => new Vector3().fromBufferAttribute(positions, vertex));
    const normal = Triangle.getNormal(corners[0], corners[1], corners[2], new Vector3());
    const [a, b, c] = corners.map(({ x, y, z }): Vec3 => [x + origin[0], y + origin[1], z + origin[2]]);
    const winding = normal.y > 0 ? 'counter-clockwise' : normal.y < 0 ? 'clockwise' : 'none';
    return { index, vertices, positions: [a, b, c], normal: normal.addScalar(0).toArray(), winding };
  }

  const cell = row * (columns - 1) + column;
  return { column, row, triangles: [triangle(2 * cell), triangle(2 * cell + 1)] };
}

function checkIndex(name: string, value: number, cells: number): void {
  checkOption(
    name,
    value,
    Number.isInteger(value) && value >= 0 && value < cells,
    `a whole number from 0 to ${cells - 1}`,
  );
}

function readMesh(mesh: Mesh | BufferGeometry): { positions: BufferAttribute; indices: Mesh['indices']; origin: Vec3 } {
  const { index, attributes } = (mesh ?? {}) as BufferGeometry;
  if (index && attributes?.position) {
    return {
      positions: attributes.position as BufferAttribute,
      indices: index.array as Uint32Array,
      origin: [0, 0, 0],
    };
  }
  const { positions, indices, origin } = (mesh ?? {}) as Mesh;
  if (positions instanceof Float32Array && indices && origin) {
    return { positions: new BufferAttribute(positions, 3), indices, origin };
  }
  const message = 'This is not an indexed mesh. Give a Worldloom mesh, or the `geometry` of a three.js one.';
  throw new WorldloomError('INVALID_VALUE', message);
}
