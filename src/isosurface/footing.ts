import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { dot, move, scaled } from '../values/vectors.js';
import { firstHit } from './triangle-rays.js';

/** The triangles whose first corner is within `reach` of a place on every axis. */
function trianglesNear({ origin, positions, indices }: Mesh, place: Vec3, reach: number): number[] {
  const [x, y, z] = move(place, origin, -1);
  const corners: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const at = 3 * indices[first];
    if (Math.abs(positions[at + 2] - z) > reach || Math.abs(positions[at] - x) > reach) continue;
    if (Math.abs(positions[at + 1] - y) <= reach) corners.push(indices[first], indices[first + 1], indices[first + 2]);
  }
  return corners;
}

export interface Base {
  /** On the surface. */
  readonly anchor: Vec3;
  /** A unit vector, square to the base. */
  readonly up: Vec3;
  /** x, y, z of each corner. */
  readonly outline: Float64Array;
  readonly radius: number;
  /** How far above or below a corner the surface may be. */
  readonly play: number;
}

/** The most that a corner of a base stands above the surface. Infinite if one hangs over a drop or is deep in a wall. */
export function gapUnderBase(meshes: readonly Mesh[], base: Base, cellSize: number): number {
  const { anchor, up, outline, radius, play } = base;
  const near = meshes.map((mesh) => trianglesNear(mesh, anchor, radius + play + cellSize));
  const down = scaled(up, -1);
  let gap = 0;
  for (let at = 0; at < outline.length; at += 3) {
    const corner: Vec3 = [outline[at], outline[at + 1], outline[at + 2]];
    let floor: ReturnType<typeof firstHit>;
    for (const [index, mesh] of meshes.entries())
      floor = firstHit(mesh, near[index], corner, down, -play, floor?.distance ?? play) ?? floor;
    if (!floor || dot(floor.normal, up) <= 0) return Number.POSITIVE_INFINITY;
    gap = Math.max(gap, floor.distance);
  }
  return gap;
}
