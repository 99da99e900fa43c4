// Papari, Petkov and Campisi 2007, "Artistic edge and corner enhancing smoothing", with the sector weights of
// Kyprianidis, Semmo, Kang and Döllner 2010, "Anisotropic Kuwahara filtering with polynomial weighting functions".

import { Fn, float, Loop, vec2, vec4 } from 'three/tsl';
import type { Node, TextureNode } from 'three/webgpu';
import { checkKeys } from '../../values/check-keys.js';
import { checkOption } from '../../world/check-options.js';
import {
  checkRadius,
  checkTextureNode,
  DEFAULT_RADIUS,
  neighbourhood,
  quarterTurns,
  rimAt,
  varianceOf,
} from './texels.js';

/** Options of `kuwahara`. */
export interface KuwaharaOptions {
  /** The size of a brush stroke: whole pixels, from 2 to 16. The cost grows with its square. Default: 5. */
  radius?: number;
  /** How strongly even sectors are favoured, from 0 (a blur) to 32 (flat patches with crisp borders). Default: 8. */
  sharpness?: number;
}

/** A sector's weight reaches zero on the rim this far from its axis, so that it overlaps its neighbours. */
const HALF_ANGLE = (3 * Math.PI) / 16;
/** The weight falls from the centre to the rim as a Gaussian does over two standard deviations. */
const FALLOFF = 2;
/** Sectors whose colours deviate by less than this count as equally even. */
const LEAST_DEVIATION = 0.001;

/**
 * The generalised Kuwahara filter, which makes a picture look painted: each pixel becomes a blend of the mean colours
 * of eight sectors around it, in which the most even ones count most. Alpha is kept.
 *
 * @example
 * pipeline.outputNode = kuwahara(pass(scene, camera).getTextureNode(), { radius: 6 });
 */
export function kuwahara(image: TextureNode, options: KuwaharaOptions = {}): Node<'vec4'> {
  checkKeys(options, 'radius sharpness');
  const { radius = DEFAULT_RADIUS, sharpness = 8 } = options;
  checkTextureNode('The image', image, 'pass(scene, camera).getTextureNode() or convertToTexture(node)');
  checkRadius(radius);
  const validSharpness = typeof sharpness === 'number' && sharpness >= 0 && sharpness <= 32;
  checkOption('sharpness', sharpness, validSharpness, 'a number from 0 to 32');

  return Fn(() => {
    const { centre, moments } = neighbourhood(image);
    const sums = Array.from({ length: 8 }, () => vec4(0).toVar());
    // The weight in a sector along an axis, and in one along a diagonal. The centre gives each an eighth.
    const totals = vec2(1 / 8).toVar();

    // A quarter turn moves a pixel's weights on by two sectors, so one quadrant's serve the whole disc.
    Loop({ start: 1, end: radius + 1, type: 'int' }, ({ i: column }) => {
      const x = float(column).toConst();
      const rows = rimAt(x, radius).toInt().add(1).toConst();
      Loop({ start: 0, end: rows, type: 'int' }, ({ i: row }) => {
        const y = float(row).toConst();
        const [axial, diagonal] = sectorWeights(vec2(x, y).div(radius).toConst(), radius);
        const weights = [axial.x, diagonal.x, axial.y, diagonal.y, axial.z, diagonal.z, axial.w, diagonal.w];
        totals.addAssign(vec2(axial.dot(vec4(1)), diagonal.dot(vec4(1))));
        for (const [turn, offset] of quarterTurns(x, y).entries()) {
          const sample = moments(offset);
          for (const [sector, weight] of weights.entries()) sums[(sector + 2 * turn) % 8].addAssign(sample.mul(weight));
        }
      });
    });

    // Measuring against the most even sector keeps the powers between 0 and 1 at any brightness.
    const means = sums.map((sum, sector) => sum.div(sector % 2 === 0 ? totals.x : totals.y).toConst());
    const deviations: Node<'float'>[] = means.map((mean) => varianceOf(mean).sqrt().add(LEAST_DEVIATION).toConst());
    const least = deviations.reduce((a, b) => a.min(b)).toConst();
    const blend = vec4(0).toVar();
    for (const [sector, mean] of means.entries()) {
      blend.addAssign(vec4(mean.xyz, 1).mul(least.div(deviations[sector]).pow(sharpness)));
    }
    return vec4(centre.rgb.add(blend.xyz.div(blend.w)), centre.a);
  })();
}

/** The weights of a point of the unit disc in the four sectors along the axes and the four along the diagonals. */
function sectorWeights(point: Node<'vec2'>, radius: number): [Node<'vec4'>, Node<'vec4'>] {
  // Each parabola's tip lies one pixel behind the centre: any further, and it would reach across a hard edge.
  const overlap = 1 / radius;
  const narrowing = (overlap + Math.cos(HALF_ANGLE)) / Math.sin(HALF_ANGLE) ** 2;
  const parabolas = (p: Node<'vec2'>): Node<'vec4'> => {
    const across = p.yxyx.mul(p.yxyx).mul(narrowing);
    const height = vec4(p, p.negate()).add(overlap).sub(across).max(0).toConst();
    return height.mul(height).toConst();
  };
  const axial = parabolas(point);
  const diagonal = parabolas(vec2(point.x.add(point.y), point.y.sub(point.x)).mul(Math.SQRT1_2).toConst());
  const scale = point
    .dot(point)
    .mul(-FALLOFF)
    .exp()
    .div(axial.add(diagonal).dot(vec4(1)))
    .toConst();
  return [axial.mul(scale).toConst(), diagonal.mul(scale).toConst()];
}
