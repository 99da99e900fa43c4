import {
  cameraViewMatrix,
  mix,
  normalWorldGeometry,
  positionWorld,
  smoothstep,
  vec2,
  vec3,
  vec4,
  vertexColor,
} from 'three/tsl';
import { MeshLambertNodeMaterial, type MeshStandardNodeMaterial, type Node } from 'three/webgpu';
import type { Land } from '../../values/land.js';
import type { Air } from './air.js';
import { coverAt } from './ground-cover.js';

/** What multiplies the cover's colour, and what is added to the ground's normal. */
export interface Detail {
  tint: Node<'vec3'>;
  tilt: Node<'vec3'>;
}

/** A place pushed about by more than a fine pattern's width, so that its repeats do not line up as a weave. */
function bent(air: Air, place: Node<'vec3'>): Node<'vec2'> {
  return place.xz.add(air.billow(place.zx, 43, 3).xw.mul(2.4));
}

/** Drifts of lusher and drier grass, then tussocks, then blades. */
export function grassDetail(air: Air, place: Node<'vec3'>): Detail {
  const [drifts, tussocks] = [97, 11.3].map((metres) => air.billow(place.xz, metres).toVar());
  const blades = air.billow(bent(air, place), 1.3).toVar();
  const dryness = drifts.w.mul(1.1).add(tussocks.w.mul(0.7));
  const brightness = drifts.x.mul(0.1).add(tussocks.x.mul(0.3)).add(blades.x.mul(0.6)).add(1);
  const slope = drifts.yz.mul(0.1).add(tussocks.yz.mul(0.3)).add(blades.yz.mul(0.4));
  return { tint: vec3(0.75, 0.22, -0.1).mul(dryness).add(brightness), tilt: vec3(slope.x, 0, slope.y) };
}

function soilDetail(air: Air, place: Node<'vec3'>): Detail {
  const humps = air.billow(place.xz, 11.3).toVar();
  const grain = air.billow(bent(air, place), 1.3).toVar();
  const stones = air.stone(bent(air, place), 1.1).toVar();
  const pebble = smoothstep(0.4, 0.44, stones.x).mul(smoothstep(0.2, 0.45, stones.w));
  const slope = humps.yz.mul(0.35).add(grain.yz.mul(0.25)).add(stones.yz.mul(pebble));
  return {
    tint: vec3(humps.w.mul(0.25).add(grain.w.mul(0.25)).sub(pebble.mul(0.22)).add(1)),
    tilt: vec3(slope.x, 0, slope.y),
  };
}

/** Slabs within crags, seen along each axis so that cliffs are not streaked, and flattened into beds. */
function rockDetail(air: Air, place: Node<'vec3'>): Detail {
  const warp = air.billow(place.xz.add(place.y), 23).xw.mul(2.2).toVar();
  const broken = (at: Node<'vec2'>): Node<'vec4'> =>
    air
      .stone(at.add(warp.mul(4)), 205)
      .mul(0.6)
      .add(air.stone(at.add(warp), 39).mul(0.55))
      .toVar();
  const bed = place.y.mul(3);
  const [east, top, south] = [vec2(place.z, bed), place.xz, vec2(place.x, bed)].map(broken);
  const facing = normalWorldGeometry.pow2().pow2().pow2().toVar();
  const share = facing.div(facing.dot(vec3(1))).toVar();
  const stone = east.mul(share.x).add(top.mul(share.y)).add(south.mul(share.z)).toVar();
  const grain = air.billow(place.xz.add(place.y), 2.9).w;
  const shade = stone.x.mul(0.4).add(stone.w.mul(0.42)).add(grain.mul(0.35)).add(0.84);
  const tilt = vec3(0, east.z, east.y)
    .mul(share.x)
    .add(vec3(top.y, 0, top.z).mul(share.y))
    .add(vec3(south.y, south.z, 0).mul(share.z));
  return { tint: vec3(shade), tilt: tilt.mul(1.7) };
}

/** The ground's colour and normal in world space, and its share of grass. */
export function groundAt(air: Air, land: Land): { color: Node<'vec3'>; normal: Node<'vec3'>; grass: Node<'float'> } {
  const place = air.place(positionWorld).toVar();
  const cover = coverAt(air, land.cover.kinds, vertexColor().rgb, place);
  const [soil, grass, rock] = [soilDetail, grassDetail, rockDetail].map((detail) => detail(air, place));
  const blend = (part: keyof Detail): Node<'vec3'> =>
    mix(mix(soil[part], grass[part], cover.grass), rock[part], cover.rock);
  return {
    color: cover.color.mul(blend('tint')),
    normal: normalWorldGeometry.add(blend('tilt')).normalize(),
    grass: cover.grass,
  };
}

/** Gives a road the humps, grain and pebbles of bare soil, over its own vertex colours. */
export function addGrit(air: Air, material: MeshStandardNodeMaterial): void {
  const { tint, tilt } = soilDetail(air, air.place(positionWorld).toVar());
  material.colorNode = tint;
  material.normalNode = cameraViewMatrix.mul(vec4(normalWorldGeometry.add(tilt.mul(0.7)).normalize(), 0)).xyz;
}

export class GroundMaterial extends MeshLambertNodeMaterial {
  private kinds = '';

  /** It compiles anew only if the kinds of cover have changed. */
  paint(air: Air, land: Land): this {
    const kinds = JSON.stringify(land.cover.kinds);
    if (kinds === this.kinds) return this;
    this.kinds = kinds;
    const { color, normal } = groundAt(air, land);
    this.colorNode = color;
    this.normalNode = cameraViewMatrix.mul(vec4(normal, 0)).xyz;
    this.needsUpdate = true;
    return this;
  }
}
