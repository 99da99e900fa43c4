import {
  cameraViewMatrix,
  float,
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
import { coverAt, textureOf } from './ground-cover.js';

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

/** Humps and grit, with drifts of pale pebbles, each ringed by its own shade. */
function soilDetail(air: Air, place: Node<'vec3'>): Detail {
  const at = bent(air, place).toVar();
  const humps = air.billow(place.xz, 11.3).toVar();
  const grain = air.billow(at, 1.3).toVar();
  const [stones, grit] = [1.1, 0.37].map((metres) => air.stone(at, metres).toVar());
  const chosen = smoothstep(0.4, 0.43, stones.x.add(humps.x.mul(0.3)).sub(0.02)).toVar();
  const pebble = chosen.mul(smoothstep(0.1, 0.5, stones.w)).toVar();
  const stony = pebble.mul(stones.y.mul(0.4).add(0.42)).sub(chosen.mul(0.24));
  const slope = humps.yz.mul(0.35).add(grain.yz.mul(0.3)).add(grit.yz.mul(0.22)).add(stones.yz.mul(pebble).mul(0.6));
  return {
    tint: vec3(0.9, 1, 1.35)
      .mul(stony)
      .add(humps.w.mul(0.3).add(grain.w.mul(0.3)).add(grit.x.mul(0.16)).add(1)),
    tilt: vec3(slope.x, 0, slope.y),
  };
}

/** Stones of a foot across, each with its own shade and lean, and earth and moss between them. */
function cobbleDetail(air: Air, place: Node<'vec3'>): Detail {
  const wear = air.billow(place.xz, 11.3).toVar();
  const stones = air.stone(place.xz.add(wear.xw.mul(0.5)), 3.7).toVar();
  const top = vec3(0.3, 0.1, -0.15)
    .mul(stones.y)
    .add(stones.x.mul(0.4).add(wear.w.mul(0.4)).add(1.04));
  const joint = vec3(0.5, 0.48, 0.34).add(vec3(-0.2, 0.2, -0.2).mul(wear.x));
  return { tint: mix(joint, top, stones.w.add(0.5)), tilt: vec3(stones.y, 0, stones.z).mul(0.35) };
}

/** Drifts, and none of the soil's grit. */
function snowDetail(air: Air, place: Node<'vec3'>): Detail {
  const slope = air.billow(place.xz, 97).yz.mul(0.5).add(air.billow(place.xz, 11.3).yz.mul(0.2)).toVar();
  return { tint: vec3(1), tilt: vec3(slope.x, 0, slope.y) };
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

/** Where snow leaves rock bare: in crags, and more of them the steeper it is. */
function outcropsAt(air: Air, place: Node<'vec3'>): Node<'float'> {
  const at = place.xz.add(place.y.mul(0.5)).toVar();
  const crags = air.billow(at, 170).w.mul(0.6).add(air.stone(at, 83).x.mul(0.12)).add(air.billow(at, 29).x.mul(0.25));
  return smoothstep(0.66, 0.7, normalWorldGeometry.y.add(crags)).oneMinus();
}

/** Each is laid over those before it, and all over soil. */
const DETAILS = [
  ['grass', grassDetail],
  ['cobbles', cobbleDetail],
  ['snow', snowDetail],
  ['rock', rockDetail],
] as const;

/** The ground's colour and normal in world space, and its share of grass. */
export function groundAt(air: Air, land: Land): { color: Node<'vec3'>; normal: Node<'vec3'>; grass: Node<'float'> } {
  const place = air.place(positionWorld).toVar();
  const cover = coverAt(air, land.cover.kinds, vertexColor().rgb, place);
  let { color, shares } = cover;
  const bare = land.cover.kinds.find((kind) => textureOf(kind) === 'rock');
  if (bare && shares.snow) {
    const outcrops = shares.snow.mul(outcropsAt(air, place)).toVar();
    color = mix(color, vec3(...bare.color), outcrops);
    shares = { ...shares, rock: outcrops.add(shares.rock ?? 0) };
  }
  let { tint, tilt } = soilDetail(air, place);
  for (const [name, detailOf] of DETAILS) {
    const share = shares[name];
    if (!share) continue;
    const detail = detailOf(air, place);
    [tint, tilt] = [mix(tint, detail.tint, share), mix(tilt, detail.tilt, share)];
  }
  return { color: color.mul(tint), normal: normalWorldGeometry.add(tilt).normalize(), grass: shares.grass ?? float(0) };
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
