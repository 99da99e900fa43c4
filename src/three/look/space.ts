// The sky and the light around something that has no air, such as an asteroid.

import { mx_cell_noise_float, mx_fractal_noise_float, smoothstep, vec3, vec4 } from 'three/tsl';
import { Color, type Node } from 'three/webgpu';
import type { World } from '../../world/world.js';
import type { Air } from './air.js';
import type { Daylight } from './daylight.js';

export function isAirless({ output }: World): boolean {
  return output.kind === 'volume' && output.airless === true;
}

/** The sun keeps its hour's place, but no air reddens it, and only starlight fills its shadows. */
export function inSpace(daylight: Daylight): Daylight {
  const glowing = (hex: string, brightness: number): Color => new Color(hex).multiplyScalar(brightness);
  return {
    ...daylight,
    light: glowing('#fff0dc', 4.4),
    fill: glowing('#6f86c8', 0.85),
    bounce: glowing('#8a62a8', 0.7),
  };
}

/** Stars of about one size, of which few are bright. */
function starsOf(direction: Node<'vec3'>, across: number, share: number): Node<'float'> {
  const at = direction.mul(across);
  const brightness = smoothstep(1 - share, 1, mx_cell_noise_float(at)).pow(3);
  return brightness.mul(smoothstep(0.05, 0.3, at.fract().sub(0.5).length()).oneMinus());
}

/** Stars, drifts of glowing gas, and the sun. */
export function spaceSky(air: Air, direction: Node<'vec3'>): Node<'vec4'> {
  const gas = smoothstep(-0.35, 0.9, mx_fractal_noise_float(direction.mul(3.1), 5, 2.1, 0.55))
    .pow2()
    .toVar();
  const warmth = smoothstep(-0.4, 0.5, mx_fractal_noise_float(direction.mul(2.3).add(7), 2, 2, 0.5));
  const nebula = warmth.mix(vec3(0.012, 0.05, 0.1), vec3(0.085, 0.028, 0.085)).mul(gas);
  const stars = starsOf(direction, 190, 0.05)
    .mul(1.5)
    .add(starsOf(direction, 430, 0.12).mul(gas.add(0.35)));
  const apart = direction.distance(air.toLight);
  const sun = smoothstep(0.011, 0.016, apart).oneMinus().mul(30).add(apart.mul(-22).exp());
  return vec4(
    nebula
      .add(vec3(0.004, 0.006, 0.014))
      .add(vec3(0.85, 0.9, 1).mul(stars))
      .add(vec3(1, 0.93, 0.8).mul(sun)),
    1,
  );
}
