// OPEN_SEAM in a volume: the edges of its opaque surfaces that no other triangle runs back along.

import { firstTwins } from '../mesh/join-meshes.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import type { MeshThing } from '../values/things.js';
import { between, lengthOf, mix } from '../values/vectors.js';
import type { Subject } from './faults.js';

export interface OpenEdge {
  readonly subject: Subject;
  readonly from: Vec3;
  readonly to: Vec3;
}

/** By how many more edges run forward than back, from a place on a line onward. */
type Steps = Map<number, { change: number; subject: Subject }>;

/** Calls `take` with the vertices of each edge that is open within the mesh itself. */
function borderOf({ positions, indices, groups }: Mesh, take: (from: number, to: number) => void): void {
  const twins = firstTwins(positions);
  // For each vertex, a linked list of the edges that leave it and wait for their opposite.
  const heads = new Int32Array(twins.length).fill(-1);
  const nexts = new Int32Array(indices.length);
  const ends = new Uint32Array(indices.length);
  for (const { start, count, material } of groups) {
    // What can be seen through leaves out the faces that it turns to something opaque.
    if ((material?.alphaMode ?? 'OPAQUE') !== 'OPAQUE') continue;
    for (let edge = start; edge < start + count; edge++) {
      const from = twins[indices[edge]];
      const to = twins[indices[(edge - start) % 3 === 2 ? edge - 2 : edge + 1]];
      if (from === to) continue;
      let before = -1;
      let opposite = heads[to];
      for (; opposite >= 0 && ends[opposite] !== from; opposite = nexts[opposite]) before = opposite;
      if (opposite < 0) {
        ends[edge] = to;
        nexts[edge] = heads[from];
        heads[from] = edge;
      } else if (before < 0) heads[to] = nexts[opposite];
      else nexts[before] = nexts[opposite];
    }
  }
  for (let from = 0; from < heads.length; from++)
    for (let edge = heads[from]; edge >= 0; edge = nexts[edge]) take(from, ends[edge]);
}

/** Meshes may come in any order. Along an axis, one long edge may be closed by several short ones, as blocks' are. */
export class OpenEdges {
  private readonly slanting = new Map<string, OpenEdge[]>();
  private readonly lines = new Map<string, { axis: number; through: Vec3; steps: Steps }>();

  add({ id, role, node, mesh }: MeshThing): void {
    const subject = { id, role, node };
    const { origin, positions } = mesh;
    const point = (vertex: number): Vec3 => [
      origin[0] + positions[3 * vertex],
      origin[1] + positions[3 * vertex + 1],
      origin[2] + positions[3 * vertex + 2],
    ];
    borderOf(mesh, (first, second) => {
      const from = point(first);
      const to = point(second);
      const moves = [0, 1, 2].filter((axis) => from[axis] !== to[axis]);
      if (moves.length === 1) this.addAlong(moves[0], { subject, from, to });
      else this.addSlanting({ subject, from, to });
    });
  }

  /** What is still open. */
  list(): OpenEdge[] {
    const open = [...this.slanting.values()].flat();
    for (const { axis, through, steps } of this.lines.values()) {
      const places = [...steps].sort(([a], [b]) => a - b);
      const at = (place: number): Vec3 => through.with(axis, place) as unknown as Vec3;
      let sum = 0;
      for (const [index, [place, { change, subject }]] of places.entries()) {
        sum += change;
        if (sum !== 0) open.push({ subject, from: at(place), to: at(places[index + 1][0]) });
      }
    }
    return open;
  }

  private addSlanting(edge: OpenEdge): void {
    const [from, to] = [edge.from.join(), edge.to.join()];
    const opposites = this.slanting.get(`${to} ${from}`);
    if (!opposites) this.slanting.set(`${from} ${to}`, [...(this.slanting.get(`${from} ${to}`) ?? []), edge]);
    else if (opposites.length > 1) opposites.pop();
    else this.slanting.delete(`${to} ${from}`);
  }

  private addAlong(axis: number, { subject, from, to }: OpenEdge): void {
    const name = `${axis} ${from[(axis + 1) % 3]} ${from[(axis + 2) % 3]}`;
    const line = this.lines.get(name) ?? { axis, through: from, steps: new Map() as Steps };
    for (const [place, by] of [
      [from[axis], 1],
      [to[axis], -1],
    ]) {
      const change = (line.steps.get(place)?.change ?? 0) + by;
      if (change === 0) line.steps.delete(place);
      else line.steps.set(place, { change, subject });
    }
    if (line.steps.size > 0) this.lines.set(name, line);
    else this.lines.delete(name);
  }
}

export function measureEdge({ from, to }: OpenEdge): { at: Vec3; measured: number } {
  return { at: mix(from, to, 0.5), measured: lengthOf(between(from, to)) };
}
