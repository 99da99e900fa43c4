import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';

/** A ray along the edge between two triangles must meet one of them, whatever the rounding. */
const OVERLAP = 1e-9;

export interface TriangleHit {
  /** In lengths of the direction. */
  readonly distance: number;
  /** Square to the triangle, toward the air; of any length. */
  readonly normal: Vec3;
}

/**
 * Where a ray first meets a mesh, from either side, between two distances (Moller and Trumbore, 1997).
 *
 * @param corners The indices of the triangles to try.
 */
export function firstHit(
  { origin, positions }: Mesh,
  corners: ArrayLike<number>,
  from: Vec3,
  [dx, dy, dz]: Vec3,
  near: number,
  far: number,
): TriangleHit | undefined {
  let hit: TriangleHit | undefined;
  for (let first = 0; first < corners.length; first += 3) {
    const a = 3 * corners[first];
    const b = 3 * corners[first + 1];
    const c = 3 * corners[first + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const facing = dx * nx + dy * ny + dz * nz;
    const tx = origin[0] - from[0] + positions[a];
    const ty = origin[1] - from[1] + positions[a + 1];
    const tz = origin[2] - from[2] + positions[a + 2];
    const distance = (tx * nx + ty * ny + tz * nz) / facing;
    if (!(distance >= near && distance <= (hit?.distance ?? far))) continue;
    const qx = dy * tz - dz * ty;
    const qy = dz * tx - dx * tz;
    const qz = dx * ty - dy * tx;
    const alongU = -(vx * qx + vy * qy + vz * qz) / facing;
    const alongV = (ux * qx + uy * qy + uz * qz) / facing;
    if (alongU >= -OVERLAP && alongV >= -OVERLAP && alongU + alongV <= 1 + OVERLAP)
      hit = { distance, normal: [nx, ny, nz] };
  }
  return hit;
}
