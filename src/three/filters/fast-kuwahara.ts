import { Fn, float, Loop, vec3, vec4 } from 'three/tsl';
import type { Node, TextureNode } from 'three/webgpu';
import { checkKeys } from '../../values/check-keys.js';
import {
  checkRadius,
  checkTextureNode,
  DEFAULT_RADIUS,
  neighbourhood,
  quarterTurns,
  rimAt,
  varianceOf,
} from './texels.js';

/** Options of `fastKuwahara`. */
export interface FastKuwaharaOptions {
  /** The size of a brush stroke: whole pixels, from 2 to 16. The cost grows with its square. Default: 5. */
  radius?: number;
}

/**
 * A cheaper Kuwahara filter that looks like `kuwahara` at a high sharpness: each pixel takes the mean colour of the
 * most even of eight sectors. The sectors have no weights and read every other pixel. Alpha is kept.
 *
 * @example
 * pipeline.outputNode = fastKuwahara(pass(scene, camera).getTextureNode(), { radius: 6 });
 */
export function fastKuwahara(image: TextureNode, options: FastKuwaharaOptions = {}): Node<'vec4'> {
  checkKeys(options, 'radius');
  const { radius = DEFAULT_RADIUS } = options;
  checkTextureNode('The image', image, 'pass(scene, camera).getTextureNode() or convertToTexture(node)');
  checkRadius(radius);

  return Fn(() => {
    const { centre, moments } = neighbourhood(image);

    // Each pixel is added to one of eight wedges, with no weights. Quarter turns of two wedges give the other six.
    const sums = Array.from({ length: 8 }, () => vec4(0).toVar());
    // The centre belongs to every sector and adds nothing to the sums.
    const count = float(1).toVar();
    Loop({ start: 1, end: radius + 1, type: 'int' }, ({ i: column }) => {
      const x = float(column).toConst();
      const rows = rimAt(x, radius).toInt().add(1).toConst();
      // On a chessboard, these are the pixels of the other colour than the centre's. None is on the diagonal.
      const belowDiagonal = {
        start: column.add(1).bitAnd(1).toConst(),
        end: rows.lessThan(column).select(rows, column).toConst(),
      };
      const aboveDiagonal = { start: column.add(1).toConst(), end: rows };
      for (const [wedge, span] of [belowDiagonal, aboveDiagonal].entries()) {
        Loop({ ...span, type: 'int', condition: '<', update: 2 }, ({ i: row }) => {
          for (const [turn, offset] of quarterTurns(x, float(row)).entries()) {
            sums[wedge + 2 * turn].addAssign(moments(offset));
          }
          count.addAssign(1);
        });
      }
    });

    // A sector is two neighbouring wedges: one alone has too few pixels to even out grain.
    const bestMean = vec3(0).toVar();
    const leastVariance = float(1e30).toVar();
    for (const [wedge, sum] of sums.entries()) {
      const mean = sum
        .add(sums[(wedge + 1) % 8])
        .div(count)
        .toConst();
      const variance = varianceOf(mean).toConst();
      bestMean.assign(variance.lessThan(leastVariance).select(mean.xyz, bestMean));
      leastVariance.assign(leastVariance.min(variance));
    }
    return vec4(centre.rgb.add(bestMean), centre.a);
  })();
}
