import { ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const JSON_START = 20;

interface Gltf {
  scene?: number;
  scenes: { nodes: number[] }[];
  nodes: { mesh?: number; children?: number[]; extras?: { role?: string } }[];
  meshes: { primitives: { indices?: number; attributes: { POSITION: number } }[] }[];
  accessors: { count: number }[];
}

export interface RoleCount {
  /** Nodes that state the role and draw something. */
  things: number;
  /** Drawn by those nodes and their children. */
  triangles: number;
}

/** What the scene of a GLB file holds, by `extras.role`. */
export function glbCensus(file: string): Map<string | undefined, RoleCount> {
  const bytes = readFileSync(file);
  ok(bytes.toString('latin1', 0, 4) === 'glTF' && bytes.readUInt32LE(8) === bytes.length, `${file} is no whole GLB.`);
  const gltf: Gltf = JSON.parse(bytes.toString('utf8', JSON_START, JSON_START + bytes.readUInt32LE(12)));
  const census = new Map<string | undefined, RoleCount>();

  function visit(index: number, inherited?: string): boolean {
    const { mesh, children = [], extras } = gltf.nodes[index];
    const role = extras?.role ?? inherited;
    const count = census.get(role) ?? { things: 0, triangles: 0 };
    census.set(role, count);
    let draws = mesh !== undefined;
    for (const { indices, attributes } of mesh === undefined ? [] : gltf.meshes[mesh].primitives) {
      count.triangles += gltf.accessors[indices ?? attributes.POSITION].count / 3;
    }
    for (const child of children) draws = visit(child, role) || draws;
    if (draws && extras?.role) count.things++;
    return draws;
  }

  for (const root of gltf.scenes[gltf.scene ?? 0].nodes) visit(root);
  return census;
}
