import { imageTypeOf } from '../../../values/image-type.js';
import type { Texture } from '../../../values/mesh.js';
import { toNumber } from '../../../values/text.js';
import { IMAGE_EXTENSIONS } from '../format.js';
import { readView } from './buffers.js';
import { describe, type Entry } from './entry.js';
import type { Source } from './source.js';
import { isMissing, readUri } from './uri.js';

const WRAPS = [33071, 33648, 10497];
const SAMPLER_CODES = {
  magFilter: [9728, 9729],
  minFilter: [9728, 9729, 9984, 9985, 9986, 9987],
  wrapS: WRAPS,
  wrapT: WRAPS,
};

export interface FoundTexture {
  readonly texture: Texture;
  /** Equal for textures of one file that have the same image and sampler. */
  readonly key: string;
}

/** The image, or why it cannot be used. */
async function readImage(source: Source, image: Entry): Promise<Texture | string> {
  let found: Uint8Array;
  if (image.has('bufferView')) {
    found = await readView(source, source.follow(image, 'bufferView', 'bufferViews'));
  } else {
    try {
      found = await readUri(source, image);
    } catch (error) {
      if (isMissing(error)) return error.message;
      throw error;
    }
  }
  const name = image.text('name');
  const mimeType = imageTypeOf(found);
  if (!mimeType) {
    const uri = image.text('uri');
    const label = uri && !/^data:/i.test(uri) ? `${describe(uri)} (${image.path})` : image.path;
    return `${label} is damaged, or is not a PNG, JPEG, WebP, KTX2 or AVIF image. Save it again as PNG or JPEG.`;
  }
  source.reserve(found.length);
  // A copy, or the whole file would travel with the image to every worker.
  return { ...(name ? { name } : {}), mimeType, bytes: new Uint8Array(found) };
}

function readSampler(source: Source, texture: Entry): Texture['sampler'] {
  if (!texture.has('sampler')) return undefined;
  const sampler = source.follow(texture, 'sampler', 'samplers');
  const settings = Object.entries(SAMPLER_CODES).flatMap(([key, codes]) => {
    const code = toNumber(sampler.raw(key));
    return codes.includes(code) ? [[key, code]] : [];
  });
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}

/** A texture with the first of its images that can be had. PNG and JPEG come first, since they open everywhere. */
export async function readTexture(source: Source, texture: Entry): Promise<FoundTexture | undefined> {
  const holders = [texture, ...Object.values(IMAGE_EXTENSIONS).map((name) => texture.extension(name))];
  let fault: string | undefined;
  for (const holder of holders) {
    if (!holder?.has('source')) continue;
    const entry = source.follow(holder, 'source', 'images');
    const image = await source.once(entry.path, () => readImage(source, entry));
    if (typeof image === 'string') {
      fault ??= image;
      continue;
    }
    const sampler = readSampler(source, texture);
    return { texture: sampler ? { ...image, sampler } : image, key: entry.path + JSON.stringify(sampler ?? {}) };
  }
  source.warn('TEXTURE_DROPPED', `A texture is left out: ${fault ?? `${texture.path} names no image.`}`);
  return undefined;
}
