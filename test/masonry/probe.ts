// Measures bricks with three.js and three-mesh-bvh, which share no code with the generator.

import { BufferAttribute, BufferGeometry, DoubleSide, Matrix3, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { MeshBVH } from 'three-mesh-bvh';
import { listBricks } from '../../src/masonry/index.js';
import { brickMesh } from '../../src/masonry/meshes/brick-mesh.js';

export function chunksOf(masonry, options?) {
  return masonry.parts(options).flatMap((part) => part.chunks);
}

export function bricksOf(masonry, options?) {
  return listBricks(chunksOf(masonry, options));
}

export function toObb({ center, rotation, halfExtents }, shrink = 0) {
  const turn = new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion(...rotation)));
  return new OBB(new Vector3(...center), new Vector3(...halfExtents).subScalar(shrink), turn);
}

/** A place given in a box's own space. */
export function within({ center, rotation }, x, y, z) {
  return new Vector3(x, y, z).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...center));
}

export function cornersOf(box) {
  const [x, y, z] = box.halfExtents;
  return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => within(box, bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z));
}

/** Gives the boxes that hold a place. */
export function finderOf(boxes) {
  const cells = new Map();
  for (const box of boxes) {
    const entry = { box, obb: toObb(box) };
    const { elements } = entry.obb.rotation;
    const [low, high] = [-1, 1].map((side) =>
      [0, 1, 2].map((axis) =>
        Math.floor(
          box.center[axis] +
            side * box.halfExtents.reduce((sum, half, own) => sum + half * Math.abs(elements[3 * own + axis]), 0),
        ),
      ),
    );
    for (let x = low[0]; x <= high[0]; x++)
      for (let y = low[1]; y <= high[1]; y++)
        for (let z = low[2]; z <= high[2]; z++)
          cells.set(`${x},${y},${z}`, [...(cells.get(`${x},${y},${z}`) ?? []), entry]);
  }
  return (place) =>
    (cells.get(place.clone().floor().toArray().join()) ?? [])
      .filter(({ obb }) => obb.containsPoint(place))
      .map(({ box }) => box);
}

/** Gives the distance along a ray to the bevelled bricks as they are drawn, or Infinity. */
export function rangeFinderOf(chunks) {
  const { origin, positions, indices } = brickMesh(chunks);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
  const tree = new MeshBVH(geometry);
  return (from, direction) =>
    tree.raycastFirst(new Ray(from.clone().sub(new Vector3(...origin)), direction.clone().normalize()), DoubleSide)
      ?.distance ?? Infinity;
}
