import { vec2, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { type Air, PERIOD } from './air.js';

/** Radians per metre of a wave about so long, rounded so that it joins up over the period. */
function waveNumber(metres: number): number {
  return (2 * Math.PI * Math.round(PERIOD / metres)) / PERIOD;
}

/** The wind's push in x and z at a place in the scene, up to about 1: gusts from the west, and a plant's own sway. */
export function gust(air: Air, position: Node<'vec3'>, random: Node<'float'>): Node<'vec2'> {
  const { x, z } = air.place(position);
  const front = z
    .mul(waveNumber(90))
    .sin()
    .add(x.mul(waveNumber(45)))
    .sub(air.seconds.mul(1.1));
  const strength = front.sin().mul(0.35).add(0.55);
  const sway = air.seconds.mul(random.mul(0.7).add(1.3)).add(random.mul(40));
  return vec2(sway.sin().mul(0.45).add(0.6), sway.mul(0.8).cos().mul(0.35)).mul(strength).mul(air.wind);
}

/** The quick tremble of leaves, up to 1 on each axis, by their place on a plant. */
export function flutter(air: Air, offset: Node<'vec3'>): Node<'vec3'> {
  return vec3(6.3, 7.9, 5.7).mul(air.seconds).add(offset.yzx.mul(3.7)).sin();
}
