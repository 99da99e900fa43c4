import { float, int, texture, textureSize, vec2 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { CELL_MARGIN } from '../../masonry/meshes/look.js';

/** Each level is read no nearer to the cell's border than one of its own texels, so no neighbour bleeds in. */
export function atlasColor(atlas: Texture, cell: Node<'vec2'>, at: Node<'vec2'>): Node<'vec3'> {
  const texels = vec2(textureSize(texture(atlas), int(0)) as unknown as Node<'vec2'>).div(4);
  const spread = at.mul(texels);
  const coarsest = texels.x.min(texels.y).log2().floor().sub(1).max(0);
  const level = spread.dFdx().length().max(spread.dFdy().length()).max(1).log2().min(coarsest);
  const margin = level.ceil().exp2().div(texels).min(0.5);
  const within = at
    .mul(1 - 2 * CELL_MARGIN)
    .add(CELL_MARGIN)
    .clamp(margin, margin.oneMinus());
  const { x, y } = cell.add(within).div(4);
  return texture(atlas, vec2(x, atlas.flipY ? float(1).sub(y) : y), level).rgb;
}
