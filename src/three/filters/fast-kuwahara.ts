import { Fn, float, Loop, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, TextureNode } from 'three/webgpu';
import { checkRadius, checkTextureNode, DEFAULT_RADIUS, neighbourhood, varianceOf } from './texels.js';

export interface FastKuwaharaOptions {
  /** The size of a brush stroke: whole pixels, from 2 to 16. The cost grows with its square. Default: 5. */
  radius?: number;
}

/**
 * A cheaper Kuwahara filter that looks like `kuwahara` at a high sharpness: each pixel takes the mean colour of the
 * most even of eight sectors. The sectors do not overlap and read every other pixel. Alpha is kept.
 *
 * @example
 * pipeline.outputNode = fastKuwahara(pass(scene, camera).getTextureNode(), { radius: 6 });
 */
export function fastKuwahara(image: TextureNode, options: FastKuwaharaOptions = {}): Node<'vec4'> {
  const { radius = DEFAULT_RADIUS } = options;
  checkTextureNode('The image', image, 'pass(scene, camera).getTextureNode() or convertToTexture(node)');
  checkRadius(radius);

  return Fn(() => {
    const { centre, moments } = neighbourhood(image);
    const bestMean = vec3(0).toVar();
    const leastVariance = float(1e30).toVar();
    const forward = vec2(1, 0).toVar();

    // One sector is finished before the next begins, so only its sum and the best so far are held.
    Loop(4, () => {
      const sideways = vec2(forward.y.negate(), forward.x).toConst();
      for (const offsets of [sectorOffsets(radius, 0), sectorOffsets(radius, 1)]) {
        const samples = offsets.map(([x, y]) => moments(forward.mul(x).add(sideways.mul(y))));
        // The centre belongs to every sector and adds nothing to the sum.
        const mean = samples
          .reduce((a, b) => a.add(b))
          .div(offsets.length + 1)
          .toConst();
        const variance = varianceOf(mean).toConst();
        bestMean.assign(variance.lessThan(leastVariance).select(mean.xyz, bestMean));
        leastVariance.assign(leastVariance.min(variance));
      }
      forward.assign(sideways);
    });
    return vec4(centre.rgb.add(bestMean), centre.a);
  })();
}

/** The pixels of a chessboard's other colour than the centre that lie in the sector at `sector` times 45 degrees. */
function sectorOffsets(radius: number, sector: number): [number, number][] {
  const offsets: [number, number][] = [];
  for (let y = -radius; y <= radius; y++) {
    for (let x = 1; x <= radius; x++) {
      const inside = x * x + y * y <= radius * (radius + 1) && Math.round(Math.atan2(y, x) / (Math.PI / 4)) === sector;
      if (inside && (x + y) % 2 !== 0) offsets.push([x, y]);
    }
  }
  return offsets;
}
