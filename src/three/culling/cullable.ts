// Marks that the culler reads. They need nothing of three/webgpu, so the plain view can set them.

import type { InstancedMesh } from 'three';
import { checkKeys } from '../../values/check-keys.js';
import { checkOption } from '../../world/check-options.js';

/** The farthest that a vertex moves: the sum of the two. */
export interface Movement {
  /** Metres in the space of the mesh as a whole, whatever an instance's scale. Default: 0. */
  distance?: number;
  /** A share of the vertex's distance from its instance's origin. Default: 0. */
  share?: number;
}

const cullable = new WeakSet<object>();
const movements = new WeakMap<object, Required<Movement>>();

/**
 * Lets a `Culler` leave out the mesh's instances one by one. `false` takes that back. The mesh itself is not changed.
 *
 * @example
 * scene.add(cullInstances(new InstancedMesh(geometry, material, 100_000)));
 */
export function cullInstances<Mesh extends InstancedMesh>(mesh: Mesh, culled = true): Mesh {
  checkOption('The mesh', mesh?.type, mesh?.isInstancedMesh, 'an InstancedMesh');
  checkOption('culled', culled, typeof culled === 'boolean', 'true or false');
  if (culled) cullable.add(mesh);
  else cullable.delete(mesh);
  return mesh;
}

export function isCullable(object: object): object is InstancedMesh {
  return cullable.has(object);
}

/**
 * Promises how far a `positionNode` moves any vertex. Without that, an InstancedMesh that wears it is drawn whole.
 *
 * @example
 * material.positionNode = limitMovement(positionLocal.add(vec3(0, time.sin(), 0)), { distance: 1 });
 */
export function limitMovement<Position extends { isNode: boolean }>(position: Position, movement: Movement): Position {
  checkOption('The position', typeof position, position?.isNode, 'a TSL node');
  checkKeys(movement, 'distance share');
  const { distance = 0, share = 0 } = movement;
  for (const [name, value] of Object.entries({ distance, share }))
    checkOption(name, value, Number.isFinite(value) && value >= 0, 'a number from 0 up');
  movements.set(position, { distance, share });
  return position;
}

export function movementOf(position: object): Required<Movement> | undefined {
  return movements.get(position);
}
