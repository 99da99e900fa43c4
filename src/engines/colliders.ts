// What a model collides as, and the names by which an engine's importer knows that.

import type { ModelPart } from '../io/gltf/write-model.js';
import { colliderMeshes } from '../mesh/collider-meshes.js';
import type { Asset } from '../values/asset.js';
import { colliderKind } from '../values/collider.js';
import type { Mesh } from '../values/mesh.js';
import { between, cross, dot, lengthOf, vectorAt } from '../values/vectors.js';
import type { ColliderKind, Target } from './manifest.js';

export interface ModelCollider {
  shape: ColliderKind;
  /** Absent if it is the model's own triangles. */
  mesh?: Mesh;
}

/** Unity makes no hull of more. */
const MOST_HULL_TRIANGLES = 255;
/** Metres that a corner of a hull may stand outside one of its faces. */
const FLAT = 1e-4;

/** Whether a hull of its corners would be the same solid: it is closed, and no corner lies outside a face. */
function isHull({ positions, indices }: Mesh): boolean {
  if (indices.length > 3 * MOST_HULL_TRIANGLES) return false;
  const corners = Array.from(indices, (at) => vectorAt(positions, at));
  const edges = corners.map((corner, at) => [corner, corners[at % 3 === 2 ? at - 2 : at + 1]]);
  const named = new Set(edges.map(([from, to]) => `${from} ${to}`));
  if (!edges.every(([from, to]) => named.has(`${to} ${from}`))) return false;
  let deepest = 0;
  for (let at = 0; at < corners.length; at += 3) {
    const normal = cross(between(corners[at], corners[at + 1]), between(corners[at], corners[at + 2]));
    const heights = corners.map((corner) => dot(normal, between(corners[at], corner)) / (lengthOf(normal) || 1));
    if (Math.max(...heights) > FLAT) return false;
    deepest = Math.min(deepest, ...heights);
  }
  return deepest < -FLAT;
}

function bare(mesh: Mesh): Mesh {
  return { ...mesh, attributes: {}, groups: [{ start: 0, count: mesh.indices.length }] };
}

export function meshCollider(mesh: Mesh | undefined): ModelCollider {
  return { shape: 'mesh', mesh: mesh?.indices.length ? bare(mesh) : undefined };
}

export function assetCollider(asset: Asset, role: string): ModelCollider {
  const kind = colliderKind(asset, role);
  if (kind === 'triangles') return { shape: 'mesh' };
  const [mesh] = colliderMeshes(asset, role);
  if (kind === 'box' || asset.declared?.boxed) return { shape: 'box', mesh: bare(mesh) };
  return kind === 'trunk' || isHull(mesh) ? { shape: 'convex', mesh: bare(mesh) } : meshCollider(mesh);
}

/** The nodes of a model's file, and those of a second file if the importer has no name for this collider. */
export function namedParts(
  target: Target,
  name: string,
  meshes: readonly Mesh[],
  collider?: ModelCollider,
): { model: ModelPart[]; apart?: ModelPart[] } {
  const solid = (name: string): ModelPart[] => (collider?.mesh ? [{ name, meshes: [collider.mesh] }] : []);
  if (target === 'godot') {
    // Godot takes an ending such as "_wheel" for an order, so no name ends in a user's text.
    const own = { name: `${name}_mesh${collider && !collider.mesh ? '-col' : ''}`, meshes };
    return { model: [own, ...solid(`${name}_body-${collider?.shape === 'mesh' ? 'colonly' : 'convcolonly'}`)] };
  }
  const own = { name: target === 'unreal' ? `SM_${name}` : name, meshes };
  if (target === 'unreal' && collider && collider.shape !== 'mesh')
    return { model: [own, ...solid(`${collider.shape === 'box' ? 'UBX' : 'UCX'}_${own.name}_00`)] };
  return { model: [own], apart: collider?.mesh && solid(`${own.name}_collider`) };
}
