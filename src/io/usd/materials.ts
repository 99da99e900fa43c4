// glTF materials as networks of UsdPreviewSurface.

import { contentHash } from '../../math/content-hash.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Material, Texture, TextureUse } from '../../values/mesh.js';
import type { Problem } from '../../values/problem.js';
import { Names, quote, tuple } from './syntax.js';

const MATERIALS = '/World/Materials';
const EXTENSIONS: Readonly<Record<string, string>> = { 'image/png': 'png', 'image/jpeg': 'jpg' };
const WRAPS: Readonly<Record<number, string>> = { 33071: 'clamp', 33648: 'mirror' };

interface TextureTransform {
  offset?: readonly number[];
  scale?: readonly number[];
  rotation?: number;
  texCoord?: number;
}

/** How a texture's values are scaled, and which of its channels feed which inputs. */
interface Slot {
  name: string;
  use: TextureUse | undefined;
  scale: readonly number[];
  bias?: readonly number[];
  feeds: Readonly<Record<string, string>>;
}

export function baseColorOf(material: Material | undefined): readonly number[] {
  return material?.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1];
}

/** The primvar that holds a set of texture coordinates. */
export function stName(set: number): string {
  return set === 0 ? 'st' : `st${set}`;
}

function shader(name: string, id: string, lines: readonly string[]): string {
  return `def Shader "${name}" {\nuniform token info:id = "${id}"\n${lines.join('\n')}\n}\n`;
}

function slotsOf(material: Material): Slot[] {
  const { pbrMetallicRoughness: pbr = {}, normalTexture, occlusionTexture, emissiveTexture } = material;
  const bump = normalTexture?.scale ?? 1;
  const shade = occlusionTexture?.strength ?? 1;
  const seeThrough = material.alphaMode === 'MASK' || material.alphaMode === 'BLEND';
  return [
    {
      name: 'color',
      use: pbr.baseColorTexture,
      scale: baseColorOf(material),
      feeds: { 'color3f inputs:diffuseColor': 'rgb', ...(seeThrough && { 'float inputs:opacity': 'a' }) },
    },
    {
      name: 'finish',
      use: pbr.metallicRoughnessTexture,
      scale: [1, pbr.roughnessFactor ?? 1, pbr.metallicFactor ?? 1, 1],
      feeds: { 'float inputs:roughness': 'g', 'float inputs:metallic': 'b' },
    },
    // A normal map of 8 bits must have exactly this scale and bias, so glTF's strength can only turn it off.
    {
      name: 'normal',
      use: bump === 0 ? undefined : normalTexture,
      scale: [2, 2, 2, 1],
      bias: [-1, -1, -1, 0],
      feeds: { 'normal3f inputs:normal': 'rgb' },
    },
    {
      name: 'occlusion',
      use: occlusionTexture,
      scale: [shade, 1, 1, 1],
      bias: [1 - shade, 0, 0, 0],
      feeds: { 'float inputs:occlusion': 'r' },
    },
    {
      name: 'glow',
      use: emissiveTexture,
      scale: [...(material.emissiveFactor ?? [0, 0, 0]), 1],
      feeds: { 'color3f inputs:emissiveColor': 'rgb' },
    },
  ];
}

/** The shaders that read a texture's coordinates, and move them as KHR_texture_transform does. */
function placement(path: string, name: string, use: TextureUse): string {
  const transform = (use.extensions?.KHR_texture_transform ?? {}) as TextureTransform;
  const { offset = [0, 0], scale = [1, 1], rotation = 0, texCoord = use.texCoord ?? 0 } = transform;
  const degrees = (rotation * 180) / Math.PI;
  // USD's t runs up the image, and glTF's v down it.
  const shift = [offset[0] + scale[1] * sinDegrees(degrees), 1 - offset[1] - scale[1] * cosDegrees(degrees)];
  const reader = (own: string): string =>
    shader(own, 'UsdPrimvarReader_float2', [`string inputs:varname = "${stName(texCoord)}"`, 'float2 outputs:result']);
  if (!use.extensions?.KHR_texture_transform) return reader(`${name}Place`);
  return (
    reader(`${name}Source`) +
    shader(`${name}Place`, 'UsdTransform2d', [
      `float2 inputs:in.connect = <${path}/${name}Source.outputs:result>`,
      `float inputs:rotation = ${degrees}`,
      `float2 inputs:scale = ${tuple(scale)}`,
      `float2 inputs:translation = ${tuple(shift)}`,
      'float2 outputs:result',
    ])
  );
}

/** Writes each material and image once. */
export class UsdMaterials {
  text = '';
  /** By the name under which the layer asks for them. */
  readonly images = new Map<string, Uint8Array>();
  readonly warnings: Problem[] = [];
  private readonly names = new Names();
  private readonly paths = new Map<string, string>();

  /** Returns its path. With `painted`, a material with no colour texture takes the mesh's displayColor. */
  add(material: Material, painted: boolean): string {
    const key = contentHash(material, painted);
    let path = this.paths.get(key);
    if (path) return path;
    const name = this.names.take(material.name ?? 'material');
    path = `${MATERIALS}/${name}`;
    this.paths.set(key, path);
    this.text += `def Material "${name}" {\ntoken outputs:surface.connect = <${path}/surface.outputs:surface>\n${this.shaders(path, material, painted)}}\n`;
    return path;
  }

  private shaders(path: string, material: Material, painted: boolean): string {
    const { pbrMetallicRoughness: pbr = {}, alphaMode = 'OPAQUE', alphaCutoff = 0.5 } = material;
    const color = baseColorOf(material);
    const inputs: Record<string, string> = {
      'color3f inputs:diffuseColor': painted
        ? `.connect = <${path}/paint.outputs:result>`
        : ` = ${tuple(color.slice(0, 3))}`,
      'color3f inputs:emissiveColor': ` = ${tuple(material.emissiveFactor ?? [0, 0, 0])}`,
      'float inputs:metallic': ` = ${pbr.metallicFactor ?? 1}`,
      'float inputs:roughness': ` = ${pbr.roughnessFactor ?? 1}`,
      'float inputs:opacity': ` = ${alphaMode === 'OPAQUE' ? 1 : color[3]}`,
      'float inputs:opacityThreshold': ` = ${alphaMode === 'MASK' ? alphaCutoff : 0}`,
    };
    let text = painted
      ? shader('paint', 'UsdPrimvarReader_float3', ['string inputs:varname = "displayColor"', 'float3 outputs:result'])
      : '';
    for (const { name, use, scale, bias = [0, 0, 0, 0], feeds } of slotsOf(material)) {
      const texture = use && material.textures?.[use.index];
      const file = texture && this.addImage(texture, material);
      if (!file) continue;
      const outputs = Object.values(feeds).map(
        (channel) => `${channel === 'rgb' ? 'float3' : 'float'} outputs:${channel}`,
      );
      text += placement(path, name, use);
      text += shader(name, 'UsdUVTexture', [
        `asset inputs:file = @./${file}@`,
        `float2 inputs:st.connect = <${path}/${name}Place.outputs:result>`,
        `token inputs:sourceColorSpace = "${name === 'color' || name === 'glow' ? 'sRGB' : 'raw'}"`,
        `token inputs:wrapS = "${WRAPS[texture.sampler?.wrapS ?? 0] ?? 'repeat'}"`,
        `token inputs:wrapT = "${WRAPS[texture.sampler?.wrapT ?? 0] ?? 'repeat'}"`,
        `float4 inputs:scale = ${tuple(scale)}`,
        `float4 inputs:bias = ${tuple(bias)}`,
        ...outputs,
      ]);
      for (const [input, channel] of Object.entries(feeds))
        inputs[input] = `.connect = <${path}/${name}.outputs:${channel}>`;
    }
    const lines = Object.entries(inputs).map(([input, value]) => input + value);
    return text + shader('surface', 'UsdPreviewSurface', [...lines, 'token outputs:surface']);
  }

  private addImage({ mimeType, bytes }: Texture, material: Material): string | undefined {
    if (!EXTENSIONS[mimeType]) {
      const message = `The material ${quote(material.name ?? '')} has a texture of type ${mimeType}, which USD does not take. It keeps its factors. Save the model with PNG or JPEG images.`;
      this.warnings.push({ code: 'TEXTURE_DROPPED', message });
      return undefined;
    }
    const file = `texture-${contentHash(bytes).slice(0, 16)}.${EXTENSIONS[mimeType]}`;
    this.images.set(file, bytes);
    return file;
  }
}
