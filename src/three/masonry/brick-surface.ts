// Stone, tile, timber and glass. Whatever is finer than a pixel fades to its mean, so nothing shimmers.

import { float, int, mix, smoothstep, step, texture, textureSize, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { CELL_MARGIN } from '../../masonry/meshes/look.js';
import { BEVEL } from '../../masonry/meshes/shapes.js';
import { WEATHER_PERIOD } from './brick-record.js';

/** A place on a brick. All but `place` are in the brick's own space. */
export interface Spot {
  point: Node<'vec3'>;
  normal: Node<'vec3'>;
  half: Node<'vec3'>;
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

/** How much of a bevel the shading must stand in for, and how strongly it darkens joints. */
export interface Finish {
  readonly rounding: number;
  readonly joints: number;
  /** From 0 to 2: how much darker the bottom of a real bevel is than its top. */
  readonly depth: number;
}

/** Metres from an edge over which a joint darkens a face, and over which the face is rounded off. */
const JOINT = 0.05;
const PILLOW = 0.11;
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

export function surfaceOf(patterns: Texture, finish: Finish, spot: Spot): Surface {
  const { point, normal, half, place, forms, random } = spot;
  const byForm = (brick: number, tile: number, timber: number, glass: number): Node<'float'> =>
    forms.dot(vec4(brick, tile, timber, glass));
  const noise = (at: Node<'vec2'>): Node<'vec4'> => texture(patterns, at).sub(0.5);
  const pixel = point.fwidth();

  // Noise is laid on each face from a place of the brick's own. Timber draws it out along its length.
  const facing = normal.abs();
  const onEnd = step(facing.y.max(facing.z), facing.x);
  const onTop = step(facing.x.max(facing.z), facing.y).mul(onEnd.oneMinus());
  const across = mix(vec3(1, 0, 0), vec3(0, 0, 1), onEnd);
  const up = mix(vec3(0, 1, 0), vec3(0, 0, 1), onTop);
  const onFace = vec2(point.dot(across), point.dot(up));
  const long = step(half.dot(across), half.dot(up));
  const scale = mix(vec2(0.55), mix(vec2(0.12, 2.6), vec2(2.6, 0.12), long), forms.z);
  const mottle = noise(onFace.mul(scale).add(random.xy));
  const grit = noise(onFace.mul(scale).mul(4.3).add(random.zw));

  // Weathering runs over many bricks: broad patches, and streaks down the wall.
  const ground = place.x.add(place.z);
  const patches = noise(
    vec2(ground, place.y.add(place.z).sub(place.x.mul(2)).mul(0.5).add(place.y.mul(0.5))).mul(8 / WEATHER_PERIOD),
  );
  const streaks = noise(vec2(ground.mul(40), place.y.mul(6)).div(WEATHER_PERIOD));
  const damp = smoothstep(-0.05, 0.3, patches.x.add(streaks.w.mul(0.6)).add(mottle.w.mul(0.3)));
  const lichen = smoothstep(0.12, 0.3, patches.w.add(mottle.x.mul(0.6)).add(grit.w.mul(0.3)));

  const width = half.mul(0.7).min(byForm(JOINT, 0.8 * JOINT, 0.5 * JOINT, 1e-4).mul(mottle.w.add(1.25)));
  const edges = nearFaces(spot, pixel, width);
  // Most joints are seen from Z, so a bevel is darkest where it lies deepest behind that face.
  const behind = half.z.sub(point.z.abs()).div(BEVEL).clamp();
  const depthInJoint = mix(
    float(1),
    behind.mul(finish.depth).add(1 - finish.depth / 2),
    pixel.length().div(BEVEL).oneMinus().clamp(),
  );
  const joint = middleOf(edges)
    .mul(byForm(1.9, 1.3, 1.5, 0))
    .mul(finish.joints)
    .mul(mix(float(1), depthInJoint, forms.x))
    .min(1);
  const sharp = smoothstep(0.7, 2.5, pixel.length().div(middleOf(half))).oneMinus();
  const shade = mix(vec3(1), spot.tint, byForm(1, 1, 1, 0).mul(sharp))
    .mul(
      mottle.x
        .mul(byForm(0.3, 0.3, 0.8, 0))
        .add(grit.x.mul(byForm(0.2, 0.12, 0.5, 0)))
        .add(1),
    )
    .mul(mix(vec3(1), DAMP, damp.mul(byForm(0.7, 0.8, 0.3, 0))))
    .mul(mix(vec3(1), LICHEN, lichen.mul(byForm(0.35, 0.5, 0, 0))))
    .mul(mix(vec3(1), MORTAR, joint));
  // There is nothing for a pane to mirror, so it is given a sky: more of it high up, and in slanting bands.
  const gleam = smoothstep(-0.1, 0.25, streaks.x.add(place.y.add(ground).mul(GLEAMS).sin().mul(0.12)));
  const sky = point.y.div(half.y.max(0.4)).mul(0.4).add(0.5).mul(gleam.add(0.5)).mul(forms.w);

  const pillow = nearFaces(spot, pixel, half.mul(0.9).min(PILLOW)).mul(byForm(0.5, 0.35, 0.1, 0));
  const rounded = pillow
    .add(edges.mul(finish.rounding))
    .mul(point.div(half).mul(3).clamp(-1, 1))
    .mul(facing.oneMinus());
  const slope = mottle.yz.mul(byForm(0.55, 0.3, 0.5, 0.15)).add(grit.yz.mul(byForm(0.2, 0.1, 0.3, 0)));
  const bent = normal.add(rounded).sub(across.mul(slope.x)).sub(up.mul(slope.y));
  return { shade: shade.add(SKY.mul(sky)), normal: bent.normalize(), roughness: byForm(0.92, 0.72, 0.85, 0.18) };
}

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
