import { readMask } from '../io/raster/index.js';
import { srgbToLinear } from '../math/color.js';
import { contentHash } from '../math/content-hash.js';
import { type Material, type Mesh, NEAREST, type Texture, unitOf } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import type { Raster } from '../values/raster.js';
import type { Texturing } from './canvas.js';

/** Stands in for a texture that cannot be decoded here, such as a JPEG. */
const UNKNOWN_TEXEL = 0.3;
/** Images that come with every tile, as those of blocks do, are small. */
const MOST_KEPT_BYTES = 50_000;

function texelAt(along: number, count: number): number {
  return Math.min(Math.floor((along - Math.floor(along)) * count), count - 1);
}

async function decodeChannels(texture: Texture): Promise<Raster[] | undefined> {
  if (texture.mimeType !== 'image/png') return undefined;
  try {
    return await Promise.all(
      (['red', 'green', 'blue'] as const).map((channel) => readMask(texture.bytes, { name: 'texture.png', channel })),
    );
  } catch (error) {
    if (error instanceof WorldloomError) return undefined;
    throw error;
  }
}

/** Decodes each small image once, and turns each of its few distinct values to linear light once. */
export class Texels {
  private readonly images = new Map<string, Promise<Raster[] | undefined>>();
  private readonly linear = new Map<number, number>();

  channelsOf(texture: Texture): Promise<Raster[] | undefined> {
    if (texture.bytes.length > MOST_KEPT_BYTES) return decodeChannels(texture);
    const hash = contentHash(texture.mimeType, texture.bytes);
    const channels = this.images.get(hash) ?? decodeChannels(texture);
    this.images.set(hash, channels);
    return channels;
  }

  toLinear(value: number): number {
    let linear = this.linear.get(value);
    if (linear === undefined) {
      linear = srgbToLinear(value);
      this.linear.set(value, linear);
    }
    return linear;
  }
}

/** The material's base colour at a vertex, by channel. */
async function baseColorOf(
  mesh: Mesh,
  material: Material | undefined,
  texels: Texels,
): Promise<(vertex: number, channel: number) => number> {
  const { baseColorFactor: factor = [1, 1, 1], baseColorTexture: use } = material?.pbrMetallicRoughness ?? {};
  const texture = use && material?.textures?.[use.index];
  const uvs = mesh.attributes[`TEXCOORD_${use?.texCoord ?? 0}`];
  if (!texture || !uvs) return (_, channel) => factor[channel];
  const channels = await texels.channelsOf(texture);
  if (!channels) return (_, channel) => factor[channel] * UNKNOWN_TEXEL;
  const { offset = [0, 0], scale = [1, 1] } = (use.extensions?.KHR_texture_transform ?? {}) as {
    offset?: number[];
    scale?: number[];
  };
  const texel = (vertex: number, axis: number, count: number): number =>
    texelAt(uvs.values[2 * vertex + axis] * (1 / unitOf(uvs.values)) * scale[axis] + offset[axis], count);
  return (vertex, channel) => {
    const { width, height, values } = channels[channel];
    return factor[channel] * texels.toLinear(values[texel(vertex, 1, height) * width + texel(vertex, 0, width)]);
  };
}

/** For a mesh that is one piece of pixel art, such as a grid's tiles, of which its vertices alone would show nothing. */
export async function pictureOf({ groups, attributes }: Mesh, texels: Texels): Promise<Texturing | undefined> {
  const material = groups[0]?.material;
  const { baseColorFactor, baseColorTexture: use } = material?.pbrMetallicRoughness ?? {};
  const texture = use && material?.textures?.[use.index];
  const isPlain = groups.length === 1 && !attributes.COLOR_0 && !baseColorFactor && !use?.extensions && !use?.texCoord;
  const isArt = texture?.sampler?.magFilter === NEAREST && attributes.TEXCOORD_0?.values instanceof Float32Array;
  const channels = isPlain && isArt ? await texels.channelsOf(texture) : undefined;
  if (!channels) return undefined;
  const [{ width, height }] = channels;
  return (surface, at) => {
    const texel = texelAt(surface[at + 1], height) * width + texelAt(surface[at], width);
    for (let channel = 0; channel < 3; channel++)
      surface[at + channel] = texels.toLinear(channels[channel].values[texel]);
  };
}

/** Linear red, green and blue per vertex: its own colour times its material's. */
export async function vertexColors(mesh: Mesh, texels: Texels): Promise<Float32Array> {
  const colors = new Float32Array(mesh.positions.length);
  const painted = mesh.attributes.COLOR_0;
  const unit = painted ? 1 / unitOf(painted.values) : 1;
  for (const { start, count, material } of mesh.groups) {
    const baseColor = await baseColorOf(mesh, material, texels);
    const done = new Uint8Array(colors.length / 3);
    for (let corner = start; corner < start + count; corner++) {
      const vertex = mesh.indices[corner];
      if (done[vertex]) continue;
      done[vertex] = 1;
      for (let channel = 0; channel < 3; channel++) {
        colors[3 * vertex + channel] =
          baseColor(vertex, channel) * (painted ? painted.values[vertex * painted.size + channel] * unit : 1);
      }
    }
  }
  return colors;
}
