import { Fn, float, mix, smoothstep, uniform, vec4 } from 'three/tsl';
import { type Camera, Color, type ColorRepresentation, type Node, type TextureNode } from 'three/webgpu';
import { checkKeys } from '../../values/check-keys.js';
import { WorldloomError } from '../../values/problem.js';
import { checkOption } from '../../world/check-options.js';
import { type DepthCross, type DepthSample, readDepthCross } from './depth-cross.js';
import { checkTextureNode } from './texels.js';

/** Options of `outline`. */
export interface OutlineOptions {
  /** The width of a line: whole pixels, from 1 to 8. Default: 1. */
  thickness?: number;
  /** Default: a dark brown. */
  color?: ColorRepresentation;
  /** The opacity of a line, from 0 to 1. Default: 0.7. */
  strength?: number;
  /** A silhouette is drawn in full where what lies behind is this much farther, as a share of the distance: above 0, to 1. Default: 0.03. */
  gap?: number;
  /** A crease is drawn in full where faces meet at this many degrees: above 0, to 180, which draws none. Default: 60. */
  creaseAngle?: number;
  /** Lines fade between these two distances, in metres. Default: [100, 600]. */
  fade?: readonly [start: number, end: number];
}

/** One step of a 24-bit depth buffer. */
const DEPTH_STEP = 2 ** -24;

/**
 * Draws silhouettes and creases, found from depth alone, over a colour. A slope draws no line however flat the angle
 * it is seen at. The camera is the perspective or orthographic one that the depth was drawn with.
 *
 * @example
 * const scenePass = pass(scene, camera);
 * pipeline.outputNode = outline(scenePass, scenePass.getTextureNode('depth'), camera, { thickness: 2 });
 */
export function outline(
  colorNode: Node<'vec4'>,
  depth: TextureNode,
  camera: Camera,
  options: OutlineOptions = {},
): Node<'vec4'> {
  checkKeys(options, 'thickness color strength gap creaseAngle fade');
  const { thickness = 1, color = 0x2b2118, strength = 0.7, gap = 0.03, creaseAngle = 60, fade = [100, 600] } = options;
  checkInputs(colorNode, depth, camera);
  checkOptions({ thickness, color, strength, gap, creaseAngle, fade });
  const ink = uniform(new Color(color));

  return Fn(() => {
    const base = vec4(colorNode).toConst();
    const cross = readDepthCross(depth, camera, thickness);
    const [ahead, behind] = gapsAround(cross);
    const silhouette = smoothstep(gap / 2, gap, ahead);
    // Normals mean nothing across a gap, and its far side must not get a second line.
    const joined = smoothstep(gap / 4, gap / 2, behind).oneMinus();
    const crease = creaseAngle === 180 ? float(0) : creaseAt(cross, (creaseAngle * Math.PI) / 180).mul(joined);
    const near = smoothstep(fade[0], fade[1], cross.centre.distance).oneMinus();
    const opacity = silhouette.max(crease).mul(near).mul(strength);
    return mix(base, vec4(ink, 1), opacity);
  })();
}

/** The widest gap by which the centre stands ahead of a neighbour, and behind one, as shares of its distance. */
function gapsAround({ centre, arms, nearnessScale }: DepthCross): [Node<'float'>, Node<'float'>] {
  let ahead: Node<'float'> = float(0);
  let behind: Node<'float'> = float(0);
  for (const [index, [inner, outer]] of arms.entries()) {
    // Nearness changes evenly over a plane, so where two planes join, a step lies between the steps on either side
    // of it. Only what exceeds twice both is a gap: the margin is for ground that rolls within a few pixels.
    const before = arms[(index + 2) % 4][0].nearness.sub(centre.nearness);
    const step = centre.nearness.sub(inner.nearness);
    const after = inner.nearness.sub(outer.nearness);
    ahead = ahead.max(step.sub(before.max(after).max(0).mul(2)));
    behind = behind.max(before.min(after).min(0).mul(2).sub(step));
  }
  return [ahead.div(nearnessScale), behind.div(nearnessScale)];
}

/** From 0 where the surface bends by half of `angle` or less, to 1 where it bends by all of it. */
function creaseAt({ centre, arms }: DepthCross, angle: number): Node<'float'> {
  const around: DepthSample[] = arms.map(([inner]) => inner);
  const edges = around.map((sample) => sample.position.sub(centre.position).toConst());
  const normals = edges.map((edge, index) => edge.cross(edges[(index + 1) % 4]).normalize());
  // A triangle that straddles a fold may face anywhere; the lesser bend of the two opposite pairs is the safe one.
  const bend = normals[0].dot(normals[2]).max(normals[1].dot(normals[3])).clamp(-1, 1).acos();
  // Far away, the rounding of depth alone makes terraces.
  const curvature = (index: number): Node<'float'> =>
    around[index].depth
      .sub(centre.depth)
      .add(around[index + 2].depth.sub(centre.depth))
      .abs();
  const resolved = smoothstep(4, 8, curvature(0).max(curvature(1)).div(DEPTH_STEP));
  return smoothstep(angle / 2, angle, bend).mul(resolved);
}

function checkInputs(colorNode: Node, depth: TextureNode, camera: Camera): void {
  if (!colorNode?.isNode) {
    throw new WorldloomError('INVALID_VALUE', 'The colour is not a node. Give one such as pass(scene, camera).');
  }
  checkTextureNode('The depth', depth, "pass(scene, camera).getTextureNode('depth')");
  if (camera?.isCamera && ('isPerspectiveCamera' in camera || 'isOrthographicCamera' in camera)) return;
  throw new WorldloomError('INVALID_VALUE', 'The camera must be a PerspectiveCamera or an OrthographicCamera.');
}

function checkOptions({ thickness, color, strength, gap, creaseAngle, fade }: Required<OutlineOptions>): void {
  const upTo = (value: number, most: number): boolean => typeof value === 'number' && value >= 0 && value <= most;
  const whole = Number.isInteger(thickness) && thickness >= 1;
  checkOption('thickness', thickness, whole && thickness <= 8, 'a whole number of pixels from 1 to 8');
  const isColor = typeof color === 'string' || upTo(color as number, 0xffffff) || (color as Color)?.isColor === true;
  checkOption('color', color, isColor, 'a Color, a CSS colour or a number such as 0x2b2118');
  checkOption('strength', strength, upTo(strength, 1), 'a number from 0 to 1');
  checkOption('gap', gap, upTo(gap, 1) && gap > 0, 'a share of the distance, above 0 and at most 1');
  checkOption('creaseAngle', creaseAngle, upTo(creaseAngle, 180) && creaseAngle > 0, 'above 0 and at most 180 degrees');
  const isRange = Array.isArray(fade) && fade.length === 2 && fade.every((end) => upTo(end, 1e10)) && fade[0] < fade[1];
  checkOption('fade', fade, isRange, 'two finite distances in metres, the nearer first');
}
