import {
  Color,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Material as ThreeMaterial,
  Texture as ThreeTexture,
} from 'three';
import { checkKeys } from '../values/check-keys.js';
import type { Material, Mesh, TextureUse } from '../values/mesh.js';
import type { Problem } from '../values/problem.js';
import { decodeImages, type Images, textureFor } from './textures.js';

/** Options of `toThreeMaterial`. */
export interface MaterialOptions {
  /** The mesh that it is for, which decides on vertex colours and flat shading. Default: smooth, with no colours. */
  mesh?: Pick<Mesh, 'attributes'>;
  /** Told of each texture that cannot be decoded, and is left out. */
  onWarning?: (warning: Problem) => void;
}

interface Extensions {
  KHR_materials_unlit?: object;
  KHR_materials_emissive_strength?: { emissiveStrength?: number };
  KHR_materials_pbrSpecularGlossiness?: {
    diffuseFactor?: number[];
    diffuseTexture?: TextureUse;
    glossinessFactor?: number;
  };
}

function surfaceOf(material: Material): NonNullable<Material['pbrMetallicRoughness']> {
  const glossy = (material.extensions as Extensions | undefined)?.KHR_materials_pbrSpecularGlossiness;
  if (!glossy) return material.pbrMetallicRoughness ?? {};
  const { diffuseFactor: baseColorFactor, diffuseTexture: baseColorTexture, glossinessFactor = 1 } = glossy;
  return { baseColorFactor, baseColorTexture, metallicFactor: 0, roughnessFactor: 1 - glossinessFactor };
}

export function createMaterial(
  source: Material | undefined,
  mesh: MaterialOptions['mesh'],
  images: Images,
): ThreeMaterial {
  const material = source ?? {};
  const extensions: Extensions = material.extensions ?? {};
  const surface = surfaceOf(material);
  const [red, green, blue, opacity] = surface.baseColorFactor ?? [1, 1, 1, 1];
  const transparent = material.alphaMode === 'BLEND';
  const common = {
    name: material.name ?? '',
    color: new Color(red, green, blue),
    map: textureFor(material, surface.baseColorTexture, images, 'color'),
    opacity,
    transparent,
    depthWrite: !transparent,
    alphaTest: material.alphaMode === 'MASK' ? (material.alphaCutoff ?? 0.5) : 0,
    side: material.doubleSided ? DoubleSide : FrontSide,
    vertexColors: mesh?.attributes.COLOR_0 !== undefined,
  };
  if (extensions.KHR_materials_unlit) return new MeshBasicMaterial(common);

  const metalAndRoughness = textureFor(material, surface.metallicRoughnessTexture, images, 'data');
  const standard = new MeshStandardMaterial({
    ...common,
    flatShading: mesh !== undefined && mesh.attributes.NORMAL === undefined,
    metalness: surface.metallicFactor ?? 1,
    roughness: surface.roughnessFactor ?? 1,
    metalnessMap: metalAndRoughness,
    roughnessMap: metalAndRoughness,
    normalMap: textureFor(material, material.normalTexture, images, 'data'),
    aoMap: textureFor(material, material.occlusionTexture, images, 'data'),
    aoMapIntensity: material.occlusionTexture?.strength ?? 1,
    emissive: new Color().fromArray(material.emissiveFactor ?? [0, 0, 0]),
    emissiveMap: textureFor(material, material.emissiveTexture, images, 'color'),
    emissiveIntensity: extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1,
  });
  // Tangents that three derives follow v, which in glTF runs down the image.
  const bumps = material.normalTexture?.scale ?? 1;
  standard.normalScale.set(bumps, mesh?.attributes.TANGENT ? bumps : -bumps);
  return standard;
}

export function disposeWithTextures(material: ThreeMaterial): void {
  for (const value of Object.values(material)) if (value instanceof ThreeTexture) value.dispose();
  material.dispose();
}

/**
 * A glTF material as a MeshStandardMaterial, or a MeshBasicMaterial if it is unlit, with its textures decoded.
 * Outside a browser only PNG textures can be.
 *
 * @example
 * const material = await toThreeMaterial(mesh.groups[0].material, { mesh });
 */
export async function toThreeMaterial(
  material: Material | undefined,
  options: MaterialOptions = {},
): Promise<ThreeMaterial> {
  checkKeys(options, 'mesh onWarning');
  return createMaterial(material, options.mesh, await decodeImages([material], options.onWarning));
}
