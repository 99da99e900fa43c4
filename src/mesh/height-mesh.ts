// The one triangulation of heights on a rectangular lattice. Height queries rely on it, so it must not change.

import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { indexArray, type Material, type Mesh, type MeshAttribute } from '../values/mesh.js';
import { checkHeights } from './check-options.js';

/** The columns, or the rows, of a mesh. */
export interface MeshAxis {
  /** Relative to the mesh's origin. */
  readonly positions: Float32Array;
  /** u for columns, v for rows. */
  readonly texture: Float32Array;
  readonly step: number;
}

export interface HeightSurface {
  readonly origin: Vec3;
  readonly x: MeshAxis;
  readonly z: MeshAxis;
  readonly heights: ArrayLike<number>;
  /** How many more samples than vertices `heights` has on each side. */
  readonly apron: 0 | 1;
  readonly tangents?: boolean;
  readonly material?: Material;
}

interface Vertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
}

export function checkMeshSize(columns: number, rows: number): void {
  checkLimit('triangles', 2 * (columns - 1) * (rows - 1), 'triangles in one mesh', 'Use larger cells, or tiles.');
}

/** Slopes are central differences, or one-sided where the heights end. */
function fillRow({ positions, normals, uvs }: Vertices, { x, z, heights, apron }: HeightSurface, row: number): void {
  const xs = x.positions;
  const us = x.texture;
  const columns = xs.length;
  const stride = columns + 2 * apron;
  const north = row + apron > 0 ? stride : 0;
  const south = row - apron < z.positions.length - 1 ? stride : 0;
  const perRunZ = 1 / (north === south ? 2 * z.step : z.step);
  const perStep = 1 / x.step;
  const perTwoSteps = 1 / (2 * x.step);
  const rowZ = z.positions[row];
  const rowV = z.texture[row];
  let sample = (row + apron) * stride + apron;
  let vertex = row * columns;
  for (let column = 0; column < columns; column++) {
    const west = column + apron > 0 ? 1 : 0;
    const east = column - apron < columns - 1 ? 1 : 0;
    const fallX = (heights[sample - west] - heights[sample + east]) * (west === east ? perTwoSteps : perStep);
    const fallZ = (heights[sample - north] - heights[sample + south]) * perRunZ;
    const up = 1 / Math.sqrt(fallX * fallX + fallZ * fallZ + 1);
    positions[3 * vertex] = xs[column];
    positions[3 * vertex + 1] = heights[sample];
    positions[3 * vertex + 2] = rowZ;
    normals[3 * vertex] = fallX * up;
    normals[3 * vertex + 1] = up;
    normals[3 * vertex + 2] = fallZ * up;
    uvs[2 * vertex] = us[column];
    uvs[2 * vertex + 1] = rowV;
    sample++;
    vertex++;
  }
}

/**
 * u runs east, so the tangent is the surface's direction along +X. glTF's bitangent, w * (normal x tangent), points
 * up the image, which is toward lower v and so north; that makes w = 1.
 */
function makeTangents(normals: Float32Array): Float32Array {
  const count = normals.length / 3;
  const tangents = new Float32Array(4 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const x = normals[3 * vertex];
    const y = normals[3 * vertex + 1];
    const scale = 1 / Math.sqrt(x * x + y * y);
    tangents[4 * vertex] = y * scale;
    tangents[4 * vertex + 1] = 0 - x * scale;
    tangents[4 * vertex + 3] = 1;
  }
  return tangents;
}

/** A cell with corners a, b (east of a), c (south of a) and d is the triangles a-c-b and b-c-d, which face up. */
function fillIndexRow(indices: Uint16Array | Uint32Array, columns: number, row: number): void {
  let at = 6 * row * (columns - 1);
  for (let a = row * columns, end = a + columns - 1; a < end; a++) {
    const c = a + columns;
    indices[at] = a;
    indices[at + 1] = c;
    indices[at + 2] = a + 1;
    indices[at + 3] = a + 1;
    indices[at + 4] = c;
    indices[at + 5] = c + 1;
    at += 6;
  }
}

export function heightMesh(surface: HeightSurface): Mesh {
  const { origin, heights, apron, tangents, material } = surface;
  const columns = surface.x.positions.length;
  const rows = surface.z.positions.length;
  checkHeights(heights, columns + 2 * apron, rows + 2 * apron);

  const count = columns * rows;
  const vertices = {
    positions: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    uvs: new Float32Array(2 * count),
  };
  for (let row = 0; row < rows; row++) fillRow(vertices, surface, row);
  const indices = indexArray(count, 6 * (columns - 1) * (rows - 1));
  for (let row = 0; row < rows - 1; row++) fillIndexRow(indices, columns, row);

  const attributes: Record<string, MeshAttribute> = {
    NORMAL: { size: 3, values: vertices.normals },
    TEXCOORD_0: { size: 2, values: vertices.uvs },
  };
  if (tangents) attributes.TANGENT = { size: 4, values: makeTangents(vertices.normals) };
  const group = { start: 0, count: indices.length, ...(material && { material }) };
  return { origin, positions: vertices.positions, indices, attributes, groups: [group] };
}
