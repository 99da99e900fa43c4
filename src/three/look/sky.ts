import { float, mix, mx_cell_noise_float, output, positionWorld, smoothstep, vec2, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Air } from './air.js';
import type { Sight } from './sight.js';

/** The clear sky in a unit direction. Below the horizon it is the horizon's colour, which is the haze's. */
function clearSky(air: Air, direction: Node<'vec3'>): Node<'vec3'> {
  const height = direction.y.max(0);
  const sunward = direction.dot(air.sun).mul(0.5).add(0.5).clamp();
  const plain = mix(air.zenith, air.horizon, height.mul(-5.5).exp());
  const glow = sunward.pow(5).mul(height.mul(-4).exp()).mul(0.8).add(sunward.pow(60).mul(0.35));
  return mix(plain, air.glow, glow.min(1));
}

function withClouds(air: Air, direction: Node<'vec3'>, sky: Node<'vec3'>): Node<'vec3'> {
  // A curved deck, so that clouds at the horizon are not squeezed to lines.
  const at = direction.xz
    .div(direction.y.max(0).add(0.28))
    .mul(1.2)
    .add(air.weather)
    .add(vec2(air.seconds.mul(0.004), 0));
  const mass = (place: Node<'vec2'>): Node<'float'> => air.billow(place, 6, 2.5).x;
  const puffs = air.billow(at, 1.9, 1).toVar();
  const body = mass(at).toVar();
  const density = body.add(puffs.x.mul(0.2)).add(air.billow(at, 0.55, 0).w.mul(0.05));
  // A cloud is lit where it thins toward the light and overhead, and grey beneath.
  const toward = air.toLight.xz.mul(0.05).sub(direction.xz.mul(0.08)).toVar();
  const lit = body
    .sub(mass(at.add(toward)))
    .mul(4)
    .sub(puffs.yz.dot(toward).mul(3.5))
    .add(0.62)
    .clamp();
  const shade = mix(air.zenith, air.horizon, 0.7).mul(0.9);
  const cover = smoothstep(0.06, 0.15, density).mul(smoothstep(0.02, 0.16, direction.y));
  return mix(sky, mix(shade, air.cloud, lit.pow(1.5)), cover.mul(0.94));
}

export function starsAt(direction: Node<'vec3'>): Node<'float'> {
  const at = direction.mul(170);
  const brightness = smoothstep(0.975, 1, mx_cell_noise_float(at));
  const spot = smoothstep(0.1, 0.36, at.fract().sub(0.5).length()).oneMinus();
  return brightness.mul(spot);
}

/** The sky with clouds, as water mirrors it. */
export function cloudySky(air: Air, direction: Node<'vec3'>): Node<'vec3'> {
  return withClouds(air, direction, clearSky(air, direction));
}

/** The sky with its clouds, sun, moon and stars. */
export function fullSky(air: Air, direction: Node<'vec3'>): Node<'vec3'> {
  const disc = (toward: Node<'vec3'>): Node<'float'> => smoothstep(0.013, 0.019, direction.distance(toward)).oneMinus();
  const sun = air.glow
    .mul(disc(air.sun))
    .mul(smoothstep(0, 0.02, direction.y))
    .mul(6);
  const aureole = air.light.mul(direction.distance(air.sun).mul(-16).exp()).mul(air.night.oneMinus()).mul(0.3);
  const halo = direction.distance(air.toLight).mul(-9).exp().mul(0.1);
  const nightLights = vec3(0.8, 0.88, 1)
    .mul(
      disc(air.toLight)
        .mul(1.5)
        .add(halo)
        .add(starsAt(direction).mul(smoothstep(0.04, 0.3, direction.y))),
    )
    .mul(air.night);
  return withClouds(
    air,
    direction,
    clearSky(air, direction)
      .add(sun)
      .add(aureole.mul(smoothstep(0, 0.05, direction.y)))
      .add(nightLights),
  );
}

/** Metres of haze that hide all but 1/e of what is behind. It suits the size of the world, and clears from afar. */
export function hazeDepthOf({ whole, near }: Sight, viewDistance: number): number {
  return Math.max(whole ? Math.min(6 * whole.radius, 15000 + 4 * near) : 1.1 * viewDistance, 3000);
}

/** How much of a place in the scene the haze hides, from 0 to 1. */
export function hazeAt(air: Air, position: Node<'vec3'>): Node<'float'> {
  const away = position.sub(air.eye);
  const clear = away.length().sub(air.hazeStart).max(0).div(air.hazeDepth).pow(1.35).negate().exp();
  return clear.mul(edgeAt(air, position).oneMinus()).oneMinus();
}

function edgeAt(air: Air, position: Node<'vec3'>): Node<'float'> {
  return smoothstep(0.6, 0.97, position.sub(air.eye).xz.length().div(air.viewDistance));
}

/** For `scene.fogNode`. Thin haze is blue, as over real hills; thick haze is exactly the sky behind it. */
export function haze(air: Air): Node<'vec4'> {
  const amount = hazeAt(air, positionWorld);
  const sky = clearSky(air, positionWorld.sub(air.eye).normalize());
  const color = mix(mix(sky, air.zenith, 0.62), sky, amount);
  return vec4(mix(output.rgb, color, amount), output.a);
}

/** The share of sunlight that passes the clouds. */
export function cloudShadow(air: Air): Node<'float'> {
  const at = air.place(positionWorld).xz.add(vec2(air.seconds.mul(3), 0));
  return float(1).sub(smoothstep(0.08, 0.24, air.billow(at, 2730, 0).w).mul(0.35));
}
