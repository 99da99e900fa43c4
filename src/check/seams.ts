// OPEN_SEAM: whether neighbouring tiles of ground hold the same vertices along their border.

import type { Vec3 } from '../values/box.js';
import { extentOf } from '../values/mesh.js';
import type { MeshThing } from '../values/things.js';
import type { Tile } from '../values/tile-source.js';
import { between, lengthOf } from '../values/vectors.js';
import type { Report } from './faults.js';

const ALLOWED = 0.001;

interface Border {
  readonly id: string;
  readonly vertices: readonly Vec3[];
}

/** The vertices at one value of x (axis 0) or z (axis 2), in order. */
function verticesAt({ mesh: { origin, positions } }: MeshThing, axis: 0 | 2, value: number): Vec3[] {
  const vertices: Vec3[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    if (origin[axis] + positions[at + axis] === value)
      vertices.push([origin[0] + positions[at], origin[1] + positions[at + 1], origin[2] + positions[at + 2]]);
  }
  return vertices.sort((a, b) => a[2 - axis] - b[2 - axis]);
}

export class Seams {
  /** The east and south borders that wait for a neighbour, by axis and by that neighbour's place. */
  private readonly waiting = new Map<string, Border>();

  /** Tiles come row by row from the north-west. */
  judge({ x, z }: Tile, ground: MeshThing, report: Report): void {
    const { min, max } = extentOf([ground.mesh]);
    for (const axis of [0, 2] as const) {
      const before = this.waiting.get(`${axis} ${x} ${z}`);
      this.waiting.delete(`${axis} ${x} ${z}`);
      const next = axis === 0 ? `${axis} ${x + 1} ${z}` : `${axis} ${x} ${z + 1}`;
      this.waiting.set(next, { id: ground.id, vertices: verticesAt(ground, axis, max[axis]) });
      if (!before) continue;
      const says = `parts from ${before.id} by # m`;
      for (const [index, at] of verticesAt(ground, axis, min[axis]).entries()) {
        const measured = lengthOf(between(at, before.vertices[Math.min(index, before.vertices.length - 1)]));
        report(ground, { code: 'OPEN_SEAM', at, measured, allowed: ALLOWED, other: before.id, says });
      }
    }
  }
}
