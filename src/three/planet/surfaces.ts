// The materials of a planet's ground and sea.

import {
  attribute,
  cameraViewMatrix,
  float,
  mix,
  normalWorldGeometry,
  positionWorld,
  smoothstep,
  vec3,
  vec4,
  vertexColor,
} from 'three/tsl';
import { MeshLambertNodeMaterial, type Node } from 'three/webgpu';
import type { Color } from '../../math/color.js';
import type { Grain } from './grain.js';
import { type PlanetAir, SUNLIGHT } from './planet-air.js';

function tilted(normal: Node<'vec3'>, slope: Node<'vec3'>): Node<'vec3'> {
  return normal.sub(slope.sub(normal.mul(slope.dot(normal)))).normalize();
}

/** About the blue of the ground beside snow. */
const BARE = 0.17;

/** Vertices hold a blend of snow and ground that would be a blur from afar. This gives it a ragged edge again. */
function withSnowLine(color: Node<'vec3'>, snow: Color, ragged: Node<'float'>): Node<'vec3'> {
  const share = color.b
    .sub(BARE)
    .div(snow[2] - BARE)
    .toVar();
  const bare = color.mul(float(BARE).div(color.b.max(BARE))).mul(vec3(1.2, 1.12, 1));
  const sharp = mix(bare, vec3(...snow), smoothstep(0.36, 0.5, share.add(ragged)));
  const cold = smoothstep(0.85, 0.97, color.b.div(color.r.max(1e-4)));
  return mix(
    color,
    sharp,
    smoothstep(0.05, 0.2, share)
      .mul(smoothstep(0.75, 0.95, share).oneMinus())
      .mul(cold),
  );
}

export function planetGround(air: PlanetAir, grain: Grain, snowColor: Color | undefined): MeshLambertNodeMaterial {
  const color = vertexColor().rgb.toVar();
  const { up } = air.locate(positionWorld.sub(air.shared.eye));
  const steep = smoothstep(0.72, 0.87, normalWorldGeometry.dot(up)).oneMinus().toVar();
  const green = smoothstep(1.05, 1.5, color.g.div(color.r.max(1e-4))).toVar();
  const snow = smoothstep(0.4, 0.7, color.b).toVar();
  // Dark green is taken for woods, whose crowns roughen it from afar.
  const woods = green.mul(smoothstep(0.12, 0.22, color.g).oneMinus()).toVar();
  const pattern = grain.sum((noise, metres, pixels) => {
    const crowns = smoothstep(30, 100, metres)
      .mul(smoothstep(200, 1500, metres).oneMinus())
      .mul(woods);
    const fine = smoothstep(1, 20, metres).oneMinus();
    const turf = vec4(vec3(crowns.mul(0.4).add(fine.mul(0.1)).add(0.06)), fine.mul(0.1).add(crowns.mul(0.2)).add(0.1));
    // Folded where it is zero, noise has edges and cracks. Crags a few pixels wide would only look like sand.
    const crag = vec4(noise.xyz.mul(noise.w.mul(12).clamp(-1, 1)).mul(0.55), noise.w.abs().min(0.3).sub(0.2).mul(1.1));
    return mix(noise.mul(turf), crag.mul(smoothstep(2.5, 5.3, pixels.log()).mul(0.85).add(0.15)), steep);
  });
  const material = new MeshLambertNodeMaterial({ name: 'ground' });
  const tint = mix(vec3(0.9), vec3(1.7, 0.9, 0.6), green)
    .mul(pattern.w)
    .mul(snow.mul(-0.85).add(1));
  // From afar, land is darkened by the shadows of all that is too small to see.
  const shaded = smoothstep(3, 9, grain.footprint().log()).mul(snow.oneMinus()).mul(-0.3).add(1);
  const painted = snowColor ? withSnowLine(color, snowColor, pattern.w.mul(1.3)) : color;
  material.colorNode = painted.mul(tint.add(1).max(0.3)).mul(shaded);
  const normal = tilted(normalWorldGeometry, pattern.xyz.mul(snow.mul(-0.5).add(1)));
  material.normalNode = cameraViewMatrix.mul(vec4(normal, 0)).xyz;
  return material;
}

/** Sunlight off waves whose slopes spread this far about a normal. */
function glint(air: PlanetAir, ray: Node<'vec3'>, normal: Node<'vec3'>, spread: Node<'float'>): Node<'float'> {
  const half = air.toSun.sub(ray).normalize().toVar();
  const fresnel = half.dot(air.toSun).oneMinus().max(0).pow(5).mul(0.98).add(0.02);
  const share = half
    .cross(normal)
    .lengthSq()
    .div(spread.pow2())
    .negate()
    .exp()
    .div(spread.pow2().mul(4 * Math.PI));
  return share.mul(fresnel).div(ray.dot(normal).abs().max(0.2)).min(3);
}

export function planetSea(air: PlanetAir, grain: Grain): MeshLambertNodeMaterial {
  const { seconds, eye, wind } = air.shared;
  const color = vertexColor().rgb.toVar();
  const depth = attribute<'float'>('_depth', 'float').toVar();
  const ray = positionWorld.sub(eye).normalize().toVar();
  const up = normalWorldGeometry.normalize().toVar();
  const sine = up.dot(air.toSun).toVar();
  const waves = grain.sum(
    (noise, metres) => noise.mul(vec4(vec3(smoothstep(10, 900, metres).mul(-0.075).add(0.08)), 0.5)),
    vec3(0.1, 0.07, 0.05).mul(seconds).mul(wind),
  );
  // Only ice has much red in it.
  const ice = smoothstep(0.3, 0.42, color.r.add(waves.w.mul(0.2).mul(smoothstep(0.05, 0.2, color.r)))).toVar();
  const normal = tilted(up, waves.xyz).toVar();
  const footprint = grain.footprint();
  const near = smoothstep(1, 8, footprint).oneMinus();
  const foam = smoothstep(0.03, 0.12, depth.add(waves.w.mul(0.1)))
    .oneMinus()
    .mul(near)
    .mul(0.7);
  const white = ice.max(foam).toVar();

  const bounced = ray.reflect(normal).dot(up).abs();
  const sky = air.skylight(sine).mul(mix(vec3(0.3, 0.45, 0.55), vec3(0.85, 0.78, 0.62), bounced.mul(-5).exp()));
  const fresnel = ray.dot(normal).abs().oneMinus().pow(5).mul(0.6).add(0.025).toVar();
  // Waves too small to see still spread the sun's image.
  const spread = mix(0.05, 0.2, smoothstep(-3, 6, footprint.log2())).mul(waves.w.mul(0.12).add(1));
  const sun = air
    .sunAt(float(0), sine)
    .mul(vec3(SUNLIGHT))
    .mul(glint(air, ray, normal, spread));

  // Pulled toward the eye by a few steps of depth, so that a bed that the depth buffer cannot tell from it stays under.
  const material = new MeshLambertNodeMaterial({
    name: 'water',
    transparent: true,
    polygonOffset: true,
    polygonOffsetUnits: -4,
  });
  const body = color
    .min(vec3(0.05, 0.35, 0.42))
    .mul(fresnel.oneMinus())
    .mul(0.8);
  material.colorNode = mix(body, vec3(0.8, 0.85, 0.9).mul(waves.w.mul(0.06).add(1)), white);
  material.opacityNode = depth
    .mul(-0.5)
    .exp()
    .oneMinus()
    .max(fresnel.add(0.25))
    .max(white)
    .mul(smoothstep(0, 0.02, depth));
  material.maskNode = depth.greaterThan(0);
  return Object.assign(material, { emissiveNode: sky.mul(fresnel).add(sun).mul(white.oneMinus()) });
}
