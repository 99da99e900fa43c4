import { hexColor, linearToSrgb, srgbToLinear } from '../../math/color.js';
import type { BlockType } from '../../values/blocks.js';
import type { Texture } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import { byFace, FACES } from '../../voxel/check-blocks.js';
import { decodePng } from '../raster/png.js';
import { toHex } from './palette.js';
import type { VoxColor } from './scene.js';

const WHITE = [1, 1, 1];
const MOST_PIXELS = 65_536;

/** The mean linear colour of what is opaque in a PNG. Any other image counts as white, and leaves just its tint. */
function meanColor(texture: Texture | undefined): number[] {
  if (texture?.mimeType !== 'image/png') return WHITE;
  try {
    const { samples, channels, codeRange = [0, 255] } = decodePng(texture.bytes);
    const pixels = samples.length / channels;
    const sums = [0, 0, 0];
    let total = 0;
    // An odd step does not keep to the same columns of an image whose width is a power of two.
    for (let at = 0; at < samples.length; at += channels * (Math.floor(pixels / MOST_PIXELS) | 1)) {
      const weight = channels % 2 === 0 ? samples[at + channels - 1] : 1;
      for (let part = 0; part < 3; part++)
        sums[part] += weight * srgbToLinear(samples[at + (channels > 2 ? part : 0)] / codeRange[1]);
      total += weight;
    }
    return total > 0 ? sums.map((sum) => sum / total) : WHITE;
  } catch (error) {
    if (error instanceof WorldloomError) return WHITE;
    throw error;
  }
}

/** A voxel has one colour, and takes that of its block's top, which is seen most. */
export function colorOfBlock({ color, texture, metallic, roughness, opacity, glow }: BlockType): VoxColor {
  const top = FACES.indexOf('top');
  const tint = hexColor(byFace(color)[top] ?? '#ffffff');
  const seen = meanColor(byFace(texture)[top]).map((mean, part) => Math.round(255 * linearToSrgb(mean * tint[part])));
  const finish = Object.entries({ metallic, roughness, opacity, glow }).filter(([, value]) => value !== undefined);
  return { color: toHex(seen), ...Object.fromEntries(finish) };
}
