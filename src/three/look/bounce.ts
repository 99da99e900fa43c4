import { diffuseColor, normalWorld } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Air } from './air.js';

/**
 * Light that the ground throws on walls and under eaves, most on what faces away from the sun. The sky alone leaves
 * stone slate-blue and plaster grey.
 */
export function bouncedLight(air: Air): Node<'vec3'> {
  const away = normalWorld.dot(air.toLight).oneMinus().mul(0.5);
  return diffuseColor.rgb.mul(air.thrownBack).mul(away.mul(normalWorld.y.max(0).oneMinus()));
}
