import { Group, InstancedMesh, type Material as ThreeMaterial, Mesh as ThreeMesh } from 'three';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Material, Mesh } from '../values/mesh.js';
import type { Instances } from '../values/things.js';
import { checkOption } from '../world/check-options.js';
import { toThreeGeometry } from './geometry.js';
import { InstanceData, randomsOf } from './instance-data.js';
import { createMaterial, type MaterialOptions } from './material.js';
import { decodeImages, type Images } from './textures.js';

/** Options of `toThreeMesh` and `toThreeInstances`. */
export interface ConvertOptions extends Pick<MaterialOptions, 'onWarning'> {
  /** The place in the world that is the scene's origin. Default [0, 0, 0]. */
  origin?: Vec3;
}

export function materialsOf(meshes: readonly Mesh[]): (Material | undefined)[] {
  return meshes.flatMap((mesh) => mesh.groups.map((group) => group.material));
}

/** three draws a mesh with one material in one call, whatever its groups. */
export function oneOrAll(materials: ThreeMaterial[]): ThreeMaterial | ThreeMaterial[] {
  return materials.length === 1 ? materials[0] : materials;
}

function dress(mesh: Mesh, images: Images): ThreeMaterial | ThreeMaterial[] {
  return oneOrAll(mesh.groups.map((group) => createMaterial(group.material, mesh, images)));
}

/**
 * A mesh with its materials, put in its place.
 *
 * @example
 * const source = world.tiles();
 * for (const tile of source.tiles([0, 0, 256, 256]))
 *   for (const { mesh } of source.meshes(tile)) scene.add(await toThreeMesh(mesh));
 */
export async function toThreeMesh(mesh: Mesh, options: ConvertOptions = {}): Promise<ThreeMesh> {
  checkKeys(options, 'origin onWarning');
  const { origin = [0, 0, 0], onWarning } = options;
  const object = new ThreeMesh(toThreeGeometry(mesh), dress(mesh, await decodeImages(materialsOf([mesh]), onWarning)));
  object.position.set(mesh.origin[0] - origin[0], mesh.origin[1] - origin[1], mesh.origin[2] - origin[2]);
  return object;
}

/**
 * Things as a group with one InstancedMesh for each mesh of their asset; markers give an empty group. Instance n is
 * row n. The geometries carry the things' floats, `instanceRandom` and `instanceAnchor` as instanced attributes.
 *
 * @example
 * for (const batch of source.instances(tile)) scene.add(await toThreeInstances(batch));
 */
export async function toThreeInstances(
  instances: Instances,
  options: ConvertOptions & { /** Of the asset's levels of detail. Default 0, the finest. */ lod?: number } = {},
): Promise<Group> {
  checkKeys(options, 'origin lod onWarning');
  const { origin = [0, 0, 0], lod = 0, onWarning } = options;
  const { asset, count, transforms, floats } = instances;
  const group = new Group();
  group.name = instances.node;
  if (!asset) return group;
  const meshes = asset.levels[lod];
  checkOption('lod', lod, meshes !== undefined, `a whole number from 0 to ${asset.levels.length - 1}`);

  const data = new InstanceData(count, Object.keys(floats));
  const rows = { transforms, randoms: randomsOf(instances), floats: Object.values(floats) };
  for (let row = 0; row < count; row++) data.write(row, rows, row, origin, 0);
  const images = await decodeImages(materialsOf(meshes), onWarning);
  for (const mesh of meshes) {
    const object = new InstancedMesh(data.attachTo(toThreeGeometry(mesh)), dress(mesh, images), 0);
    object.name = asset.name;
    object.instanceMatrix = data.matrices;
    object.count = count;
    group.add(object);
  }
  return group;
}
