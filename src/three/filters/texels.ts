import { float, int, ivec2, uv, vec2, vec4 } from 'three/tsl';
import type { Node, TextureNode } from 'three/webgpu';
import { WorldloomError } from '../../values/problem.js';
import { checkOption } from '../../world/check-options.js';

export const DEFAULT_RADIUS = 5;

export function checkRadius(radius: number): void {
  const valid = Number.isInteger(radius) && radius >= 2 && radius <= 16;
  checkOption('radius', radius, valid, 'a whole number of pixels from 2 to 16');
}

export function checkTextureNode(name: string, node: TextureNode, example: string): void {
  if (node?.isTextureNode) return;
  throw new WorldloomError('INVALID_VALUE', `${name} is not a texture node. Give one such as ${example}.`);
}

/** A pixel's surroundings in an image whose edge pixels repeat outwards. */
export interface Neighbourhood {
  readonly centre: Node<'vec4'>;
  /**
   * How the colour at a whole offset differs from the centre's, with the square of that in w. Sums of these give a
   * mean and a variance, and being differences, they lose nothing to rounding where the image is even.
   */
  moments(offset: Node<'vec2'>): Node<'vec4'>;
}

/** Call it inside a TSL function. */
export function neighbourhood(image: TextureNode): Neighbourhood {
  const size = vec2(image.size(int(0)) as Node<'uvec2'>).toConst();
  const last = size.sub(1).toConst();
  const pixel = uv().mul(size).floor().min(last).toConst();
  const centre = image.load(ivec2(pixel)).toConst();
  return {
    centre,
    moments(offset: Node<'vec2'>): Node<'vec4'> {
      const texel = image.load(ivec2(pixel.add(offset).clamp(vec2(0), last)));
      const difference = texel.rgb.sub(centre.rgb).toConst();
      return vec4(difference, difference.dot(difference)).toConst();
    },
  };
}

/** The variance of colour, summed over the channels, from mean moments. */
export function varianceOf(mean: Node<'vec4'>): Node<'float'> {
  return mean.w.sub(mean.xyz.dot(mean.xyz)).max(0);
}

/** How far the disc of pixels reaches above and below column `x`: its radius is half a pixel more than `radius`. */
export function rimAt(x: Node<'float'>, radius: number): Node<'float'> {
  return float((radius + 0.5) ** 2)
    .sub(x.mul(x))
    .sqrt();
}

export function quarterTurns(x: Node<'float'>, y: Node<'float'>): Node<'vec2'>[] {
  return [vec2(x, y), vec2(y.negate(), x), vec2(x, y).negate(), vec2(y, x.negate())];
}
