import { checkKeys } from '../values/check-keys.js';
import type { Material, Mesh } from '../values/mesh.js';
import { checkPositive } from './check-options.js';
import { type GridOptions, gridLayout } from './grid-layout.js';
import { checkMeshSize, heightMesh, type MeshAxis } from './height-mesh.js';

/** Options of `gridMesh`. */
export interface GridMeshOptions extends GridOptions {
  /** Metres, one for each of `gridPoints(options)`. Default: flat at 0. */
  readonly heights?: ArrayLike<number>;
  /** Texture repeats per metre, counted from the north-west corner. Default: one across the whole grid. */
  readonly uvScale?: number;
  /** Adds glTF's TANGENT, for normal maps. */
  readonly tangents?: boolean;
  readonly material?: Material;
}

function centredAxis(count: number, step: number, uvScale: number | undefined): MeshAxis {
  const cells = count - 1;
  const positions = new Float32Array(count);
  const texture = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    positions[index] = (index - cells / 2) * step;
    texture[index] = uvScale === undefined ? index / cells : index * step * uvScale;
  }
  return { positions, texture, step };
}

/**
 * A rectangle of up to 60 million triangles that face up, with normals and UVs. Its origin is its centre, at y = 0.
 * For tiles that must meet, use `latticeMesh`.
 *
 * @example
 * const lawn = gridMesh({ size: [40, 20], subdivisions: [8, 4], uvScale: 0.5, tangents: true });
 */
export function gridMesh(options: GridMeshOptions): Mesh {
  checkKeys(options ?? {}, 'size subdivisions cellSize center heights uvScale tangents material');
  const { heights, uvScale, tangents, material, ...grid } = options ?? {};
  const { columns, rows, stepX, stepZ } = gridLayout(grid);
  const { center = [0, 0] } = grid;
  if (uvScale !== undefined) checkPositive('uvScale', uvScale);
  checkMeshSize(columns, rows);
  return heightMesh({
    origin: [center[0], 0, center[1]],
    x: centredAxis(columns, stepX, uvScale),
    z: centredAxis(rows, stepZ, uvScale),
    heights: heights ?? new Float32Array(columns * rows),
    apron: 0,
    tangents,
    material,
  });
}
