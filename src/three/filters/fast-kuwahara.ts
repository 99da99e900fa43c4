import { Fn, float, Loop, vec3, vec4 } from 'three/tsl';
import type { Node, TextureNode } from 'three/webgpu';
import {
  checkRadius,
  checkTextureNode,
  DEFAULT_RADIUS,
  neighbourhood,
  quarterTurns,
  rimAt,
  varianceOf,
} from './texels.js';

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

    // The sector along +x, then the diagonal one. Quarter turns of each give the other six, without any weights.
    for (const middle of [0, Math.PI / 4]) {
      const sums = Array.from({ length: 4 }, () => vec4(0).toVar());
      // The centre belongs to every sector and adds nothing to the sums.
      const count = float(1).toVar();
      forEachInSector(radius, middle, (x, y) => {
        for (const [turn, offset] of quarterTurns(x, y).entries()) sums[turn].addAssign(moments(offset));
        count.addAssign(1);
      });
      for (const sum of sums) {
        const mean = sum.div(count).toConst();
        const variance = varianceOf(mean).toConst();
        bestMean.assign(variance.lessThan(leastVariance).select(mean.xyz, bestMean));
        leastVariance.assign(leastVariance.min(variance));
      }
    }
    return vec4(centre.rgb.add(bestMean), centre.a);
  })();
}

/** Visits the pixels within 22.5 degrees of a direction that, on a chessboard, differ in colour from the centre. */
function forEachInSector(radius: number, middle: number, visit: (x: Node<'float'>, y: Node<'float'>) => void): void {
  Loop({ start: 1, end: radius + 1, type: 'int' }, ({ i: column }) => {
    const x = float(column).toConst();
    const rim = rimAt(x, radius).toConst();
    const lowest = x
      .mul(Math.tan(middle - Math.PI / 8))
      .max(rim.negate())
      .ceil()
      .toInt()
      .toConst();
    const highest = x
      .mul(Math.tan(middle + Math.PI / 8))
      .min(rim)
      .toInt();
    const start = lowest.add(lowest.add(column).add(1).bitAnd(1)).toConst();
    const end = highest.add(1).toConst();
    Loop({ start, end, type: 'int', condition: '<', update: 2 }, ({ i: row }) => visit(x, float(row).toConst()));
  });
}
