// The ground of a smooth volume. It may face any way, so its patterns are seen along all three axes.

import {
  attribute,
  cameraViewMatrix,
  diffuseColor,
  mix,
  normalWorldGeometry,
  positionWorld,
  smoothstep,
  vec2,
  vec3,
  vec4,
  vertexColor,
} from 'three/tsl';
import { MeshLambertNodeMaterial, type Node } from 'three/webgpu';
import type { Air } from './air.js';
import { type Detail, grassDetail } from './ground-material.js';

/** A pattern with its slope in y and z, as a value and a tilt in the world. */
function fromAllSides(
  place: Node<'vec3'>,
  pattern: (at: Node<'vec2'>) => Node<'vec4'>,
): { value: Node<'vec4'>; tilt: Node<'vec3'> } {
  const [east, top, south] = [place.zy, place.xz, place.xy].map((at) => pattern(at).toVar());
  const facing = normalWorldGeometry.pow2().pow2().pow2().toVar();
  const share = facing.div(facing.dot(vec3(1))).toVar();
  return {
    value: east.mul(share.x).add(top.mul(share.y)).add(south.mul(share.z)).toVar(),
    tilt: vec3(0, east.z, east.y)
      .mul(share.x)
      .add(vec3(top.y, 0, top.z).mul(share.y))
      .add(vec3(south.y, south.z, 0).mul(share.z)),
  };
}

/** Blocks that break into smaller ones. Under gravity they lie flat, in thin beds. */
function stoneDetail(air: Air, place: Node<'vec3'>, bedded: boolean): Detail {
  const warp = air.billow(place.xz.add(place.y), 17).xw.toVar();
  const { value, tilt } = fromAllSides(place.mul(vec3(1, bedded ? 2 : 1, 1)), (at) =>
    air
      .stone(at.add(warp.mul(1.6)), 61)
      .mul(0.65)
      .add(air.stone(at.add(warp.mul(0.7)), 17).mul(vec4(0.45, 0.5, 0.5, 0.35))),
  );
  const beds = bedded ? air.billow(vec2(place.y.add(warp.x.mul(0.5)), place.x.add(place.z).mul(0.03)), 7).w : warp.y;
  return { tint: vec3(value.x.mul(0.26).add(value.w.mul(0.42)).add(beds.mul(0.45)).add(0.9)), tilt: tilt.mul(0.6) };
}

/**
 * Its vertices hold how much of the bare rock is covered, and what that does to the colour. From those it draws a ragged
 * border that is finer than they are.
 */
export function rockMaterial(air: Air, bedded: boolean): MeshLambertNodeMaterial {
  const place = air.place(positionWorld).toVar();
  const cover = attribute<'vec4'>('_cover', 'vec4');
  // The fine grain is pushed about, so that its repeats do not line up as a weave.
  const bend = air.billow(place.xz.add(place.y), 31, 3).xw.mul(5).toVar();
  const grit = fromAllSides(place, (at) => air.billow(at, 13).add(air.billow(at.add(bend), 2.9).mul(0.6)));
  const ragged = cover.w.add(grit.value.x.mul(cover.w.mul(cover.w.oneMinus())).mul(4));
  const covered = mix(cover.w, smoothstep(0.42, 0.58, ragged), bedded ? 1 : 0.6).toVar();
  const top = vertexColor().rgb.add(cover.xyz.mul(cover.w.oneMinus())).toVar();
  const green = smoothstep(1.05, 1.35, top.g.div(top.r.max(top.b).max(1e-4)));
  const soil: Detail = { tint: vec3(grit.value.w.mul(0.35).add(1)), tilt: grit.tilt.mul(-0.35) };
  const [stone, grass] = [stoneDetail(air, place, bedded), grassDetail(air, place)];
  const blend = (part: keyof Detail): Node<'vec3'> =>
    mix(stone[part], bedded ? mix(soil[part], grass[part], green) : soil[part], covered);
  const material = new MeshLambertNodeMaterial({ name: 'rock' });
  material.colorNode = vertexColor()
    .rgb.add(cover.xyz.mul(covered.sub(cover.w)))
    .max(0)
    .mul(blend('tint'));
  const normal = normalWorldGeometry
    .add(blend('tilt'))
    .sub(grit.tilt.mul(covered.oneMinus()).mul(0.45))
    .normalize()
    .toVar();
  material.normalNode = cameraViewMatrix.mul(vec4(normal, 0)).xyz;
  // Lamplight has no direction here, so it picks out the relief by how squarely each facet lies.
  const lamps = attribute<'vec3'>('_light', 'vec3').mul(normal.dot(normalWorldGeometry).pow(6).mul(0.8).add(0.35));
  // Sunlight that has bounced, without which a cave is cold and flat. It too shows the facets, as if lit from the side.
  const sideways = normal
    .sub(normalWorldGeometry)
    .dot(vec3(1.5, 2.2, 1.1))
    .add(1)
    .max(0.15);
  const bounce = air.light
    .mul(vec3(0.027, 0.021, 0.021))
    .mul(sideways)
    .mul(bedded ? 1 : 0.35);
  return Object.assign(material, { emissiveNode: diffuseColor.rgb.mul(lamps.add(bounce)) });
}
