import {
  attribute,
  Break,
  cameraProjectionMatrix,
  cameraProjectionMatrixInverse,
  cameraViewMatrix,
  Fn,
  float,
  getScreenPosition,
  getViewPosition,
  If,
  Loop,
  mix,
  positionView,
  positionWorld,
  screenUV,
  smoothstep,
  vec2,
  vec3,
  vec4,
  viewportDepthTexture,
  viewportTexture,
} from 'three/tsl';
import { MeshLambertNodeMaterial, type Node, type TextureNode } from 'three/webgpu';
import { type Air, rgb } from './air.js';
import { cloudySky } from './sky.js';

export const SHALLOW_WATER = '#3aa9a4';
export const DEEP_WATER = '#12627f';
const SHALLOW_FRESH = '#2f8a98';
const DEEP_FRESH = '#14506e';
const RUN_SECONDS = 1.6;
const REFLECTION_STEPS = 22;
const REFINEMENTS = 4;

/** What was drawn before the water. */
interface Behind {
  color: TextureNode;
  depth: TextureNode;
}

function positionAt(behind: Behind, at: Node<'vec2'>): Node<'vec3'> {
  return getViewPosition(at, behind.depth.sample(at).x, cameraProjectionMatrixInverse);
}

/** Marches a ray, given in the camera's space, through the picture so far. Alpha is how sure the hit is. */
function mirrored(behind: Behind, ray: Node<'vec3'>): Node<'vec4'> {
  return Fn(() => {
    const start = positionView.toVar();
    const direction = ray.toVar();
    const screenAt = (along: Node<'float'>): Node<'vec2'> =>
      getScreenPosition(start.add(direction.mul(along)), cameraProjectionMatrix);
    const sunk = (along: Node<'float'>): Node<'float'> =>
      positionAt(behind, screenAt(along)).z.sub(start.z.add(direction.z.mul(along)));
    const low = float(0).toVar();
    const high = start.length().mul(0.006).add(0.3).toVar();
    const found = vec4(0).toVar();
    Loop(REFLECTION_STEPS, () => {
      const depth = sunk(high).toVar();
      If(depth.greaterThan(0).and(depth.lessThan(high.sub(low).mul(2.5))), () => {
        for (let step = 0; step < REFINEMENTS; step++) {
          const middle = low.add(high).mul(0.5).toVar();
          const inside = sunk(middle).greaterThan(0).toVar();
          high.assign(inside.select(middle, high));
          low.assign(inside.select(low, middle));
        }
        const at = screenAt(high).toVar();
        const margin = at.min(at.oneMinus());
        found.assign(
          vec4(behind.color.sample(at).rgb, smoothstep(0, 0.06, margin.y).mul(smoothstep(-0.05, 0, margin.x))),
        );
        Break();
      });
      low.assign(high);
      high.mulAssign(1.33);
    });
    return found;
  })();
}

function ownDepth(otherwise: Node<'float'>): Node<'float'> {
  return Fn(({ geometry }) => (geometry?.hasAttribute('_depth') ? attribute<'float'>('_depth', 'float') : otherwise))();
}

/** How the water's skin moves: its slope in x and z, the foam on it, and how far it is fresh water and not sea. */
function skin(air: Air, at: Node<'vec2'>, depth: Node<'float'>): Node<'vec4'> {
  return Fn(({ geometry }) => {
    const drift = (x: number, z: number): Node<'vec2'> => at.add(vec2(x, z).mul(air.seconds));
    // Ripples, with calm lanes between the breezes.
    const breeze = air.billow(drift(0.8, 0), 410).w.mul(2.2).add(0.75).clamp(0.25, 1.4);
    const swell = air.billow(drift(0.5, 0.2), 61).toVar();
    const ripples = air.billow(drift(-0.25, 0.15).mul(vec2(1, 2)), 13).toVar();
    const slope = swell.yz.mul(0.13).add(ripples.yz.mul(0.2)).mul(breeze);
    if (geometry?.hasAttribute('_flow')) return current(air, at, slope.mul(0.4));

    // A line of foam at the shore, and broken ones that roll in toward it.
    const lapping = depth.mul(11).add(air.seconds.mul(1.1)).add(swell.w.mul(14)).sin();
    const rolling = smoothstep(0.75, 1, lapping.add(ripples.w.mul(0.9))).mul(smoothstep(0.1, 0.9, depth).oneMinus());
    const rim = smoothstep(0.04, 0.13, depth.add(ripples.w.mul(0.16))).oneMinus();
    return vec4(slope, rim.max(rolling.mul(0.55)), 0);
  })();
}

/** The skin of a river or a lake. Its pattern rides the flow in two overlapping runs, so that it never stretches far. */
function current(air: Air, at: Node<'vec2'>, calm: Node<'vec2'>): Node<'vec4'> {
  const flow = attribute<'vec2'>('_flow', 'vec2');
  const speed = flow.length().toVar();
  const beat = air.seconds.div(RUN_SECONDS).add(air.billow(at, 37).w.mul(2)).toVar();
  const run = (phase: number): Node<'vec4'> => {
    const age = beat.add(phase).fract().sub(0.5).toVar();
    const from = at
      .sub(flow.mul(age).mul(RUN_SECONDS))
      .add(phase * 7)
      .toVar();
    // Read at three places along the flow, which draws it out into streaks.
    const streaks = [-0.16, 0, 0.16].map((lag) => air.billow(from.add(flow.mul(lag)), 4.5));
    return streaks[0].add(streaks[1]).add(streaks[2]).mul(age.abs().mul(2).oneMinus().sqrt().mul(0.45));
  };
  const eddies = run(0).add(run(0.5)).toVar();
  const rapids = smoothstep(1.1, 2.6, speed.mul(air.billow(at, 53).w.mul(1.6).add(1)));
  const foam = smoothstep(0, 0.3, eddies.w.add(rapids.mul(0.45)).sub(0.2)).mul(smoothstep(0, 0.25, rapids));
  const tilt = flow.mul(smoothstep(0.5, 3, speed).mul(0.08));
  return vec4(calm.add(eddies.yz.mul(speed.min(1.6).mul(0.18))).add(tilt), foam, 1);
}

/**
 * Water. Its depth is the one given, or the attribute `_depth`, or failing both what the depth buffer shows. With the
 * attribute `_flow` it is a river or a lake, and without it the sea.
 */
export function waterMaterial(air: Air, givenDepth?: Node<'float'>): MeshLambertNodeMaterial {
  const behind = { color: viewportTexture(), depth: viewportDepthTexture() } as unknown as Behind;
  const view = positionWorld.sub(air.eye).normalize().toVar();
  const thickness = positionAt(behind, screenUV).distance(positionView).toVar();
  const depth = (givenDepth ?? ownDepth(thickness.mul(view.y.abs()))).max(0).toVar();
  const surface = skin(air, air.place(positionWorld).xz.toVar(), depth).toVar();
  const normal = vec3(surface.x, 1, surface.y).normalize().toVar();

  // The bed, dimmed by the water above it: red goes first.
  const path = depth.mul(surface.w.mul(0.9).add(1)).add(thickness.mul(0.12));
  const clarity = vec3(-1.1, -0.45, -0.42).mul(path).exp().toVar();
  const bed = behind.color.sample(screenUV).rgb.mul(clarity).mul(0.85);
  const deepness = depth.mul(-0.17).exp().oneMinus();
  const sea = mix(vec3(rgb(SHALLOW_WATER)), vec3(rgb(DEEP_WATER)), deepness);
  const body = mix(sea, mix(vec3(rgb(SHALLOW_FRESH)), vec3(rgb(DEEP_FRESH)), deepness), surface.w);
  const foam = surface.z
    .mul(smoothstep(0, 0.025, depth))
    .mul(0.8)
    .toVar();

  const bounced = view.reflect(normal).toVar();
  const upward = vec3(bounced.x, bounced.y.abs(), bounced.z).toVar();
  const shore = mirrored(behind, cameraViewMatrix.mul(vec4(upward, 0)).xyz).toVar();
  const glint = air.light.mul(upward.dot(air.toLight).max(0).pow(700)).mul(1.5);
  const reflection = mix(cloudySky(air, upward).add(glint), shore.rgb, shore.a);
  const fresnel = view
    .dot(normal)
    .abs()
    .oneMinus()
    .pow(4)
    .mul(0.7)
    .add(0.035)
    .mul(smoothstep(0, 0.1, depth))
    .toVar();

  // Transparent only so that it is drawn after the bed; it covers what is behind it.
  const material = new MeshLambertNodeMaterial({ name: 'water', transparent: true });
  material.colorNode = mix(body.mul(clarity.y.oneMinus()).mul(fresnel.oneMinus()), vec3(0.9), foam);
  Object.assign(material, { emissiveNode: mix(bed, reflection, fresnel).mul(foam.oneMinus()) });
  return material;
}
