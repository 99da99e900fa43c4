import type { Model } from '../../values/mesh.js';
import { meshBlocks } from '../../voxel/mesher/mesh-blocks.js';
import type { VoxScene } from './scene.js';
import { voxToBlocks } from './to-blocks.js';

/** Metres along a voxel of a model: the scale at which MagicaVoxel itself exports meshes. */
export const MODEL_VOXEL_SIZE = 0.1;

/** What shows of a scene, as merged faces with Y up. */
export function voxToModel(scene: VoxScene): Model {
  const mesh = meshBlocks(voxToBlocks(scene), { voxelSize: MODEL_VOXEL_SIZE });
  return { meshes: mesh.indices.length > 0 ? [mesh] : [] };
}
