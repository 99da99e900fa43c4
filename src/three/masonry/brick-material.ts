// Places a brick's vertices from its packed record, and hands its surface what the fragment shader needs.

import {
  attribute,
  float,
  mix,
  normalGeometry,
  positionGeometry,
  positionViewDirection,
  step,
  transformNormalToView,
  uint,
  uniformArray,
  uv,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  BufferAttribute,
  type BufferGeometry,
  MeshStandardNodeMaterial,
  type Node,
  type Texture,
  Vector3,
} from 'three/webgpu';
import { BEVEL, MOST_BEVEL } from '../../masonry/meshes/shapes.js';
import { BRIGHTNESS_SHIFT, HUE_SHIFT } from '../../masonry/palette.js';
import type { BrickShape } from '../../values/masonry.js';
import { shapeGeometry, type Yard } from '../buildings/yard.js';
import { atlasColor } from './atlas-color.js';
import { type BrickRecord, randomsOf, rotated } from './brick-record.js';
import { type Finish, surfaceOf } from './brick-surface.js';

/** The bevel at a corner is from the first to the second of these times the usual one. */
const BEVEL_RANGE = [0.55, 1.45];
/** A corner of a stone is also knocked in by up to this many bevels. */
const KNOCK = 0.3;

export function brickGeometry(shape: BrickShape): BufferGeometry {
  return shapeGeometry(shape).setAttribute('inset', new BufferAttribute(shape.insets, 3));
}

/** In the brick's own space. No vertex leaves its box. */
function vertexOf({ size, seed }: BrickRecord, forms: Node<'vec4'>): Node<'vec3'> {
  const inset = attribute<'vec3'>('inset', 'vec3');
  const corner = uint(
    positionGeometry
      .add(0.5)
      .round()
      .dot(vec3(1, 2, 4)),
  );
  const random = randomsOf(seed.add(corner.add(uint(1)).mul(uint(0x1e3779b9))));
  const bevel = size
    .mul(MOST_BEVEL)
    .min(BEVEL)
    .mul(forms.dot(vec4(1, 0.7, 0.45, 0)));
  const worn = mix(float(BEVEL_RANGE[0]), float(BEVEL_RANGE[1]), random.w.pow2()).mul(inset);
  const knocked = positionGeometry.sign().mul(random.xyz.pow2()).mul(inset.length().min(1).mul(KNOCK));
  return positionGeometry.mul(size).sub(worn.add(knocked).mul(bevel).clamp(size.mul(-0.48), size.mul(0.48)));
}

/** `patterns` is a `billowTexture`. */
export function brickMaterial(
  brick: BrickRecord,
  { look, atlas }: Yard,
  patterns: Texture,
  finish: Finish,
): MeshStandardNodeMaterial {
  const forms = vec4(float(brick.form))
    .sub(vec4(0, 1, 2, 3))
    .abs()
    .min(1)
    .oneMinus();
  const vertex = vertexOf(brick, forms);
  const offset = rotated(brick.turn, vertex);
  const tint = vec3(...HUE_SHIFT)
    .mul(brick.hue)
    .add(1)
    .mul(brick.brightness.mul(BRIGHTNESS_SHIFT).add(1));
  const turn = brick.turn.toVarying();
  const inView = (direction: Node<'vec3'>): Node<'vec3'> => transformNormalToView(rotated(turn, direction));
  const side = step(0, inView(vec3(0, 0, 1)).dot(positionViewDirection))
    .mul(2)
    .sub(1);
  const { shade, normal, roughness } = surfaceOf(patterns, finish, {
    point: vertex.toVarying(),
    normal: normalGeometry.div(brick.size.max(1e-4)).normalize().toVarying().normalize(),
    half: brick.size.div(2).toVarying(),
    front: mix(vec3(0, 0, side), vec3(0, 1, 0), forms.y.toVarying()),
    place: brick.place.add(offset).toVarying(),
    forms: forms.toVarying(),
    tint: tint.toVarying(),
    random: randomsOf(brick.seed).toVarying(),
  });
  const cell = vec2(float(brick.color.bitAnd(uint(3))), float(brick.color.shiftRight(uint(2))));
  const palette = uniformArray<'vec3'>(
    look.colors.map((color) => new Vector3(...color)),
    'vec3',
  );
  const color = atlas ? atlasColor(atlas, cell.toVarying().round(), uv()) : palette.element(brick.color).toVarying();

  const material = new MeshStandardNodeMaterial({ name: 'bricks' });
  material.positionNode = brick.center.add(offset);
  material.normalNode = inView(normal);
  material.colorNode = color.mul(shade);
  material.roughnessNode = roughness;
  return material;
}
