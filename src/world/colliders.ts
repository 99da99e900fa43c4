import type { Material } from '../values/mesh.js';
import type { Instances } from '../values/things.js';

/** Wholly cut away, so that a viewer shows only the model inside. */
const UNSEEN: Material = {
  name: 'collider',
  alphaMode: 'MASK',
  pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0] },
};

/** For each thing whose asset has a collider, one in the same place: `rocks/3,1/5` gets `rocks/collider/3,1/5`. */
export function collidersOf(batches: readonly Instances[]): Instances[] {
  return batches.flatMap(({ asset, ids, ...shared }): Instances[] => {
    if (!asset?.collider) return [];
    const mesh = { ...asset.collider, groups: [{ start: 0, count: asset.collider.indices.length, material: UNSEEN }] };
    return [
      {
        ...shared,
        role: 'collider',
        asset: { ...asset, name: `${asset.name}-collider`, hash: `${asset.hash} collider`, levels: [[mesh]] },
        ids: { ...ids, prefix: `${ids.prefix}/collider` },
        floats: {},
      },
    ];
  });
}
