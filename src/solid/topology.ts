// How triangles meet. A corner also stands for the edge that leaves it.

import type { Vec3 } from '../values/box.js';
import { vectorAt } from '../values/vectors.js';
import { nextCorner, type Shell } from './body.js';

/** The corners at vertex v are `corners[starts[v]]` up to `corners[starts[v + 1]]`. */
export interface Fans {
  readonly starts: Uint32Array;
  readonly corners: Uint32Array;
}

export function fansOf({ positions, indices }: Shell): Fans {
  const starts = new Uint32Array(positions.length / 3 + 1);
  for (let corner = 0; corner < indices.length; corner++) starts[indices[corner] + 1]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const ends = starts.slice();
  const corners = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) corners[ends[indices[corner]]++] = corner;
  return { starts, corners };
}

/** For each edge, one that runs the other way, each used once; or -1. */
export function twinsOf(shell: Shell, { starts, corners } = fansOf(shell)): Int32Array {
  const { indices } = shell;
  const twins = new Int32Array(indices.length).fill(-1);
  for (let edge = 0; edge < indices.length; edge++) {
    const to = indices[nextCorner(edge)];
    for (let at = starts[to]; twins[edge] < 0 && at < starts[to + 1]; at++) {
      const back = corners[at];
      if (twins[back] >= 0 || indices[nextCorner(back)] !== indices[edge]) continue;
      twins[edge] = back;
      twins[back] = edge;
    }
  }
  return twins;
}

/** The edges with a triangle on one side only: how many, and the ends of the first. */
export function openEdges(shell: Shell): { count: number; from: Vec3; to: Vec3 } | undefined {
  const twins = twinsOf(shell);
  const first = twins.indexOf(-1);
  if (first < 0) return undefined;
  return {
    count: twins.reduce((sum, twin) => sum + Number(twin < 0), 0),
    from: vectorAt(shell.positions, shell.indices[first]),
    to: vectorAt(shell.positions, shell.indices[nextCorner(first)]),
  };
}

/** For each vertex, one that stands for all those that the chosen edges link it to. */
export function linkedVertices(
  { positions, indices }: Shell,
  links: (from: number, to: number) => boolean,
): Uint32Array {
  const parents = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    let root = vertex;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  };
  for (let edge = 0; edge < indices.length; edge++) {
    const to = indices[nextCorner(edge)];
    if (links(indices[edge], to)) parents[rootOf(to)] = rootOf(indices[edge]);
  }
  return parents.map(rootOf);
}

/** The corners of each connected part. */
export function connectedParts(shell: Shell): number[][] {
  const { indices } = shell;
  const roots = linkedVertices(shell, () => true);
  const parts = new Map<number, number[]>();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const root = roots[indices[corner]];
    if (!parts.has(root)) parts.set(root, []);
    parts.get(root)?.push(corner, corner + 1, corner + 2);
  }
  return [...parts.values()];
}
