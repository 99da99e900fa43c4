// The cheap form of a part, for physics and for rays.

import { Mesh, MeshBasicMaterial } from 'three';
import { cheapMesh, colliderMesh } from '../../masonry/meshes/cheap-mesh.js';
import type { Vec3 } from '../../values/box.js';
import type { MasonryPart } from '../../values/bricks.js';
import { between } from '../../values/vectors.js';
import type { ThingCollider } from '../colliders.js';
import { toThreeGeometry } from '../geometry.js';

/** A house goes out as one thing, and a wall as one for each stretch. */
export function exportedId({ role, id, building }: MasonryPart): string {
  return role === 'wall' ? id : building;
}

/** A box for each block that stops things, and one trimesh for its roof, gables and floors. */
export function partColliders(part: MasonryPart, node: string, stamp: string, origin: Vec3): ThingCollider[] {
  const shared = { role: part.role, node, version: `${stamp} ${origin}` };
  const found = part.blocks.flatMap(({ center, rotation, halfExtents, passable }, index): ThingCollider[] => {
    const id = `${part.id}/collider/${index}`;
    const position = between(origin, center);
    return passable ? [] : [{ ...shared, id, position, rotation, shape: { type: 'box', halfExtents } }];
  });
  if (part.sheets.length === 0) return found;
  const mesh = colliderMesh([{ blocks: [], sheets: part.sheets }]);
  if (mesh.indices.length === 0) return found;
  const shape = { type: 'trimesh', vertices: mesh.positions, indices: Uint32Array.from(mesh.indices) } as const;
  const position = between(origin, mesh.origin);
  return [...found, { ...shared, id: `${part.id}/collider`, position, rotation: [0, 0, 0, 1], shape }];
}

/** All of its blocks and sheets, placed in the scene but never drawn. */
export function standInFor({ blocks, sheets }: MasonryPart, lift: number, origin: Vec3): Mesh {
  const mesh = cheapMesh([{ blocks, sheets: sheets.map((sheet) => ({ ...sheet, indoors: false })) }]);
  const object = new Mesh(toThreeGeometry(mesh), new MeshBasicMaterial());
  const [x, y, z] = between(origin, mesh.origin);
  object.matrix.makeTranslation(x, y + lift, z);
  return object;
}
