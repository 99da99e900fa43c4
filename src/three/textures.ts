import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  type MinificationTextureFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture as ThreeTexture,
  type Wrapping,
} from 'three';
import { type Material, NEAREST, type Texture, type TextureUse } from '../values/mesh.js';
import { messageOf, type Problem } from '../values/problem.js';

/** Decoded images. One that could not be decoded is undefined. */
export type Images = ReadonlyMap<Texture, ThreeTexture | undefined>;

interface TextureTransform {
  offset?: [number, number];
  scale?: [number, number];
  rotation?: number;
  texCoord?: number;
}

// By glTF's codes, which are OpenGL's.
const MIN_FILTERS: Readonly<Record<number, MinificationTextureFilter>> = {
  9728: NearestFilter,
  9729: LinearFilter,
  9984: NearestMipmapNearestFilter,
  9985: LinearMipmapNearestFilter,
  9986: NearestMipmapLinearFilter,
};
const WRAPS: Readonly<Record<number, Wrapping>> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };

async function decodeWithoutBrowser({ bytes, mimeType }: Texture): Promise<ThreeTexture> {
  if (mimeType !== 'image/png') throw new Error('outside a browser only PNG can be decoded');
  const { width, height, channels, samples, codeRange } = (await import('../io/raster/png.js')).decodePng(bytes);
  const scale = 255 / (codeRange?.[1] ?? 255);
  const colorStep = channels < 3 ? 0 : 1;
  const pixels = new Uint8Array(4 * width * height);
  for (let from = 0, to = 0; to < pixels.length; from += channels, to += 4) {
    for (let part = 0; part < 3; part++) pixels[to + part] = samples[from + part * colorStep] * scale + 0.5;
    pixels[to + 3] = channels % 2 === 0 ? samples[from + channels - 1] * scale + 0.5 : 255;
  }
  return new DataTexture(pixels, width, height);
}

async function decode(texture: Texture): Promise<ThreeTexture> {
  if (typeof createImageBitmap === 'undefined') return decodeWithoutBrowser(texture);
  const blob = new Blob([texture.bytes as Uint8Array<ArrayBuffer>], { type: texture.mimeType });
  return new ThreeTexture(await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }));
}

/** Decodes each image of the materials once. */
export async function decodeImages(
  materials: readonly (Material | undefined)[],
  warn: ((warning: Problem) => void) | undefined,
): Promise<Images> {
  const textures = new Set(materials.flatMap((material) => material?.textures ?? []));
  const entries = [...textures].map(async (texture) => {
    const image = await decode(texture).catch((error: unknown) => {
      const message = `The ${texture.mimeType} texture "${texture.name ?? ''}" is left out: ${messageOf(error)}.`;
      warn?.({ code: 'TEXTURE_DROPPED', message });
      return undefined;
    });
    return [texture, image] as const;
  });
  return new Map(await Promise.all(entries));
}

/** A texture for one slot of a material. All uses of an image share its pixels. */
export function textureFor(
  material: Material,
  use: TextureUse | undefined,
  images: Images,
  holds: 'color' | 'data',
): ThreeTexture | null {
  const source = use && material.textures?.[use.index];
  const texture = source && images.get(source)?.clone();
  if (!texture) return null;
  const { magFilter, minFilter = 0, wrapS = 0, wrapT = 0 } = source.sampler ?? {};
  const transform = (use.extensions?.KHR_texture_transform ?? {}) as TextureTransform;
  texture.name = source.name ?? '';
  texture.flipY = false;
  texture.magFilter = magFilter === NEAREST ? NearestFilter : LinearFilter;
  texture.minFilter = MIN_FILTERS[minFilter] ?? LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.minFilter !== NearestFilter && texture.minFilter !== LinearFilter;
  texture.wrapS = WRAPS[wrapS] ?? RepeatWrapping;
  texture.wrapT = WRAPS[wrapT] ?? RepeatWrapping;
  texture.channel = transform.texCoord ?? use.texCoord ?? 0;
  texture.offset.fromArray(transform.offset ?? [0, 0]);
  texture.repeat.fromArray(transform.scale ?? [1, 1]);
  texture.rotation = transform.rotation ?? 0;
  if (holds === 'color') texture.colorSpace = SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}
