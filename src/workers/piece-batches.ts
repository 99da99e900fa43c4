// A tile's roads, bridges and water surfaces, joined so that a view draws each look once.

import { contentHash } from '../math/content-hash.js';
import type { MaterialGroup, Mesh, MeshAttribute } from '../values/mesh.js';
import type { MeshThing } from '../values/things.js';

export interface PieceBatch {
  /** The same, in any tile, for batches that can share a material. */
  readonly look: string;
  readonly role: string;
  readonly node: string;
  /** It has one group. */
  readonly mesh: Mesh;
  /** The pieces in it, each with its run of the mesh's indices. */
  readonly parts: readonly { id: string; start: number; count: number }[];
}

type Part = readonly [MeshThing, MaterialGroup];

function joinParts(look: string, parts: readonly Part[]): PieceBatch {
  const [{ role, node, mesh: first }, { material }] = parts[0];
  const vertices = parts.reduce((sum, [{ mesh }]) => sum + mesh.positions.length / 3, 0);
  const positions = new Float32Array(3 * vertices);
  const indices = new Uint32Array(parts.reduce((sum, [, { count }]) => sum + count, 0));
  const attributes: Record<string, MeshAttribute> = {};
  for (const [name, { size, values }] of Object.entries(first.attributes)) {
    const Type = values.constructor as new (length: number) => MeshAttribute['values'];
    attributes[name] = { size, values: new Type(size * vertices) };
  }
  let vertex = 0;
  let end = 0;
  const runs = parts.map(([{ id, mesh }, { start, count }]) => {
    const shift = mesh.origin.map((place, axis) => place - first.origin[axis]);
    for (let at = 0; at < mesh.positions.length; at++) positions[3 * vertex + at] = mesh.positions[at] + shift[at % 3];
    for (const [name, { size, values }] of Object.entries(attributes))
      values.set(mesh.attributes[name].values, size * vertex);
    for (let at = start; at < start + count; at++) indices[end++] = vertex + mesh.indices[at];
    vertex += mesh.positions.length / 3;
    return { id, start: end - count, count };
  });
  const groups = [{ start: 0, count: end, material }];
  return { look, role, node, mesh: { origin: first.origin, positions, indices, attributes, groups }, parts: runs };
}

/** The batches share no array with the pieces. */
export function batchPieces(pieces: readonly MeshThing[]): PieceBatch[] {
  const byLook = new Map<string, Part[]>();
  for (const piece of pieces) {
    const layout = Object.entries(piece.mesh.attributes).map(([name, { size, values }]) => [
      name,
      size,
      values.BYTES_PER_ELEMENT,
    ]);
    for (const group of piece.mesh.groups) {
      const look = contentHash(piece.node, piece.role, layout, group.material ?? {});
      const parts = byLook.get(look) ?? [];
      parts.push([piece, group]);
      byLook.set(look, parts);
    }
  }
  return [...byLook].map(([look, parts]) => joinParts(look, parts));
}
