// Stone, tile, timber and glass. Whatever is finer than a pixel fades to its mean, so nothing shimmers.

import { mix, smoothstep, step, texture, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { BEVEL } from '../../masonry/meshes/shapes.js';
import { WEATHER_PERIOD } from './brick-record.js';

/** A place on a brick. All but `place` are in the brick's own space. */
export interface Spot {
  point: Node<'vec3'>;
  normal: Node<'vec3'>;
  half: Node<'vec3'>;
  /** The normal of its broad face: a tile's top, or else the one along Z that is toward the camera. */
  front: Node<'vec3'>;
  place: Node<'vec3'>;
  /** 1 for its form and 0 for the others: brick, tile, timber, glass. */
  forms: Node<'vec4'>;
  tint: Node<'vec3'>;
  random: Node<'vec4'>;
}

export interface Surface {
  /** What its colour is multiplied by. */
  shade: Node<'vec3'>;
  normal: Node<'vec3'>;
  roughness: Node<'float'>;
}

interface Grain {
  mottle: Node<'vec4'>;
  grit: Node<'vec4'>;
  slope: Node<'vec3'>;
}

/** What shading adds to one shape. */
export interface Finish {
  /** How much of a bevel it must stand in for. */
  readonly rounding: number;
  /** How strongly it darkens joints. */
  readonly joints: number;
  /** From 0 to 2: how much darker the bottom of a real bevel is than its top. */
  readonly depth: number;
  /** How many bevels deep the shape's sides show between its neighbours. */
  readonly rim: number;
}

/** Metres from an edge over which a joint darkens a face, and over which the face is rounded off. */
const JOINT = 0.05;
const PILLOW = 0.11;
/** Metres. Thicker tiles are ridges, finials and flags. */
const THIN_TILE = 0.08;
const MORTAR = vec3(0.44, 0.39, 0.35);
const DAMP = vec3(0.72, 0.76, 0.66);
const SKY = vec3(1.5, 1.35, 1.2);
/** Radians to the metre, a whole number of turns to the period. */
const GLEAMS = (2 * Math.PI * 290) / WEATHER_PERIOD;
const LICHEN = vec3(1.02, 1.12, 0.72);

/** On each axis: 1 at a face of the box and 0 from `width` inward, blurred by a pixel without changing its sum. */
function nearFaces({ point, half }: Spot, pixel: Node<'vec3'>, width: Node<'vec3'>): Node<'vec3'> {
  const blurred = width.add(pixel);
  const near = half.sub(point.abs()).div(blurred).clamp().oneMinus().pow2().mul(width.div(blurred));
  return mix(near, width.div(half.mul(3)), pixel.div(half).clamp());
}

/** A face is always near itself, so the middle one says how near an edge is. */
function middleOf({ x, y, z }: Node<'vec3'>): Node<'float'> {
  return x.min(y).max(x.max(y).min(z));
}

function byForm({ forms }: Spot, brick: number, tile: number, timber: number, glass: number): Node<'float'> {
  return forms.dot(vec4(brick, tile, timber, glass));
}

/** Noise at two scales, laid on each face from a place of the brick's own. Timber draws it out along its length. */
function grainOf(patterns: Texture, spot: Spot): Grain {
  const { point, half, forms, random } = spot;
  const facing = spot.normal.abs();
  const onEnd = step(facing.y.max(facing.z), facing.x);
  const onTop = step(facing.x.max(facing.z), facing.y).mul(onEnd.oneMinus());
  const across = mix(vec3(1, 0, 0), vec3(0, 0, 1), onEnd);
  const up = mix(vec3(0, 1, 0), vec3(0, 0, 1), onTop);
  const upright = step(half.dot(across), half.dot(up));
  const scale = mix(vec2(0.55), mix(vec2(0.12, 2.6), vec2(2.6, 0.12), upright), forms.z);
  const at = vec2(point.dot(across), point.dot(up)).mul(scale);
  const mottle = texture(patterns, at.add(random.xy)).sub(0.5);
  const grit = texture(patterns, at.mul(4.3).add(random.zw)).sub(0.5);
  const slope = mottle.yz.mul(byForm(spot, 0.55, 0.3, 0.5, 0.15)).add(grit.yz.mul(byForm(spot, 0.2, 0.1, 0.3, 0)));
  return { mottle, grit, slope: across.mul(slope.x).add(up.mul(slope.y)) };
}

/** What runs over many bricks: damp in patches and streaks, lichen, and on a pane the sky that it cannot mirror. */
function weatherOf(patterns: Texture, spot: Spot, { mottle, grit }: Grain): Node<'vec3'> {
  const { x, y, z } = spot.place;
  const noise = (u: Node<'float'>, v: Node<'float'>): Node<'vec4'> =>
    texture(patterns, vec2(u, v).div(WEATHER_PERIOD)).sub(0.5);
  const patches = noise(x.add(z).mul(8), y.mul(10))
    .add(noise(x.mul(7), z.mul(7)))
    .mul(0.75);
  const streaks = noise(x.mul(40).add(y.mul(3)), z.mul(40).add(y.mul(5)));
  const damp = smoothstep(-0.05, 0.3, patches.x.add(streaks.w.mul(0.6)).add(mottle.w.mul(0.3)));
  const lichen = smoothstep(0.12, 0.3, patches.w.add(mottle.x.mul(0.6)).add(grit.w.mul(0.3)));
  const gleam = smoothstep(-0.1, 0.25, streaks.x.add(x.add(y).add(z).mul(GLEAMS).sin().mul(0.12)));
  const sky = spot.point.y.div(spot.half.y.max(0.4)).mul(0.4).add(0.5).mul(gleam.add(0.5));
  return mix(vec3(1), DAMP, damp.mul(byForm(spot, 0.7, 0.8, 0.3, 0)))
    .mul(mix(vec3(1), LICHEN, lichen.mul(byForm(spot, 0.35, 0.5, 0, 0))))
    .add(SKY.mul(sky).mul(spot.forms.w));
}

export function surfaceOf(patterns: Texture, finish: Finish, spot: Spot): Surface {
  const { point, normal, half, forms } = spot;
  const grain = grainOf(patterns, spot);
  const pixel = point.fwidth();
  const span = point.dFdx().length().min(point.dFdy().length());

  // Most joints are seen from the brick's front, so a bevel is darkest where it lies deepest behind that.
  const behind = half.sub(point.abs()).dot(spot.front.abs()).div(BEVEL);
  const deep = behind.clamp().sub(0.5).mul(finish.depth).mul(span.div(BEVEL).oneMinus().clamp()).mul(forms.x);
  const width = half.mul(0.7).min(byForm(spot, 1, 0.8, 0.5, 0.01).mul(JOINT).mul(grain.mottle.w.add(1.25)));
  const edges = nearFaces(spot, pixel, width);
  const joint = middleOf(edges)
    .mul(byForm(spot, 1.9, 1.3, 1.5, 0))
    .mul(deep.add(1))
    .mul(finish.joints);
  const distinct = smoothstep(0.7, 2.5, pixel.length().div(middleOf(half))).oneMinus();
  const mottled = grain.mottle.x
    .mul(byForm(spot, 0.3, 0.3, 0.8, 0))
    .add(grain.grit.x.mul(byForm(spot, 0.2, 0.12, 0.5, 0)));
  const shade = mix(vec3(1), spot.tint, distinct.mul(forms.w.oneMinus()))
    .mul(mottled.add(1))
    .mul(weatherOf(patterns, spot, grain))
    .mul(mix(vec3(1), MORTAR, joint.min(1)));

  // Faces bulge a little. A bevel or a tile's edge that is thinner than a pixel is lit as the front is, or it would sparkle.
  const pillow = nearFaces(spot, pixel, half.mul(0.9).min(PILLOW)).mul(byForm(spot, 0.5, 0.35, 0.1, 0));
  const outward = point.div(half).mul(3).clamp(-1, 1).mul(normal.abs().oneMinus());
  const rounded = pillow
    .add(edges.mul(finish.rounding))
    .mul(outward)
    .mul(smoothstep(0.3, 1, pixel.div(half)).oneMinus());
  const thin = step(behind, finish.rim)
    .mul(byForm(spot, 1, 0, 0, 0))
    .add(step(half.y, THIN_TILE / 2).mul(forms.y))
    .mul(smoothstep(0.045, 0.15, span));
  const bent = mix(normal.add(rounded).sub(grain.slope), spot.front, thin);
  return { shade, normal: bent.normalize(), roughness: byForm(spot, 0.92, 0.72, 0.85, 0.18) };
}
