import type { Vec3 } from '../values/box.js';
import type { Collider } from '../values/collider.js';
import { between } from '../values/vectors.js';

interface RapierCollider {
  setTranslation(x: number, y: number, z: number): this;
  setRotation(rotation: { x: number; y: number; z: number; w: number }): this;
}

/** What is used of Rapier's `ColliderDesc`, so that Worldloom need not depend on it. */
export interface RapierColliderMaker<Made> {
  heightfield(rows: number, columns: number, heights: Float32Array, scale: { x: number; y: number; z: number }): Made;
  cylinder(halfHeight: number, radius: number): Made;
  cuboid(x: number, y: number, z: number): Made;
  trimesh(vertices: Float32Array, indices: Uint32Array): Made;
}

function describe<Made>(make: RapierColliderMaker<Made>, { shape }: Collider): Made {
  if (shape.type === 'cylinder') return make.cylinder(shape.halfHeight, shape.radius);
  if (shape.type === 'box') return make.cuboid(...shape.halfExtents);
  if (shape.type === 'trimesh') return make.trimesh(shape.vertices, shape.indices);
  const [x, y, z] = shape.scale;
  return make.heightfield(shape.rows, shape.columns, shape.heights, { x, y, z });
}

/**
 * A collider as Rapier describes one. `origin` is the place in the world that is the origin of the physics.
 *
 * @example
 * for (const collider of tile.colliders) physics.createCollider(toRapier(RAPIER.ColliderDesc, collider));
 */
export function toRapier<Made extends RapierCollider>(
  make: RapierColliderMaker<Made>,
  collider: Collider,
  origin: Vec3 = [0, 0, 0],
): Made {
  const [x, y, z, w] = collider.rotation;
  return describe(make, collider)
    .setTranslation(...between(origin, collider.position))
    .setRotation({ x, y, z, w });
}
