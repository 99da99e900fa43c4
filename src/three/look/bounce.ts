import { diffuseColor, normalWorld } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Air } from './air.js';

/**
 * Light that the ground throws on walls and under eaves, most on what faces away from the sun. The sky alone leaves
 * stone slate-blue and plaster grey.
 */
export function bouncedLight(air: Air): Node<'vec3'> {
  const away = normalWorld.dot(air.toLight).oneMinus().mul(0.5);
  // Ground under an overhang is mostly in its shadow.
  const exposed = normalWorld.y.max(normalWorld.y.mul(-0.55)).oneMinus();
  return diffuseColor.rgb.mul(air.thrownBack).mul(away.mul(exposed));
}
