import { HEX_COLOR } from '../../math/color.js';
import { checkCount, checkRange, refuse } from '../../mesh/check-options.js';
import { NO_ROTATION, packRotation } from './rotation.js';
import { FARTHEST_POSITION, LARGEST_SIZE, PALETTE_SIZE, strayVoxel, type VoxScene } from './scene.js';

function checkTriple(name: string, values: readonly number[], least: number, most: number): void {
  if (values?.length !== 3) refuse(name, values, 'three whole numbers');
  for (let axis = 0; axis < 3; axis++) checkCount(`${name}[${axis}]`, values[axis], least, most);
}

/** Refuses a scene, made by hand, that no file could hold. */
export function checkScene(scene: VoxScene): void {
  if (![scene?.models, scene?.placements, scene?.palette].every(Array.isArray))
    refuse('scene', scene, '{ models, placements, palette }, as from readVox(bytes).scene or blocksToVox(volume)');
  const { models, placements, palette } = scene;
  checkCount('palette.length', palette.length, 0, PALETTE_SIZE);
  for (const [index, entry] of palette.entries()) {
    if (!HEX_COLOR.test(entry?.color)) refuse(`palette[${index}].color`, entry?.color, 'a colour such as "#7a9a4b"');
    for (const key of ['metallic', 'roughness', 'opacity', 'glow'] as const)
      checkRange(`palette[${index}].${key}`, entry[key] ?? 0, 0, 1);
  }
  for (const [index, model] of models.entries()) {
    const { size, voxels } = model;
    checkTriple(`models[${index}].size`, size, 0, LARGEST_SIZE);
    if (!(voxels instanceof Uint8Array) || voxels.length % 4 !== 0)
      refuse(`models[${index}].voxels.length`, voxels?.length, 'a Uint8Array with four bytes to a voxel');
    const stray = strayVoxel(model);
    if (stray) refuse(`A voxel of models[${index}]`, stray, `a place within its size of ${size.join(' by ')}`);
    for (let at = 3; at < voxels.length; at += 4)
      if (voxels[at] > palette.length) checkCount(`A colour of models[${index}]`, voxels[at], 1, palette.length);
  }
  for (const [index, { model, rotation, position }] of placements.entries()) {
    checkCount(`placements[${index}].model`, model, 0, models.length - 1);
    checkTriple(`placements[${index}].position`, position, -FARTHEST_POSITION, FARTHEST_POSITION);
    if (rotation !== NO_ROTATION && packRotation(rotation ?? []) === undefined)
      refuse(`placements[${index}].rotation`, rotation, 'nine numbers, with one 1 or -1 in each row and column');
  }
}
