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

/** Level water. Its depth is the one given, or the attribute `_depth`, or failing both what the depth buffer shows. */
export function waterMaterial(air: Air, givenDepth?: Node<'float'>): MeshLambertNodeMaterial {
  const behind = { color: viewportTexture(), depth: viewportDepthTexture() } as unknown as Behind;
  const at = air.place(positionWorld).xz.toVar();
  const drift = (x: number, z: number): Node<'vec2'> => at.add(vec2(x, z).mul(air.seconds));
  const view = positionWorld.sub(air.eye).normalize().toVar();

  // Ripples, with calm lanes between the breezes.
  const breeze = air.billow(drift(0.8, 0), 410).w.mul(2.2).add(0.75).clamp(0.25, 1.4);
  const swell = air.billow(drift(0.5, 0.2), 61).toVar();
  const ripples = air.billow(drift(-0.25, 0.15).mul(vec2(1, 2)), 13).toVar();
  const slope = swell.yz.mul(0.13).add(ripples.yz.mul(0.2)).mul(breeze).toVar();
  const normal = vec3(slope.x, 1, slope.y).normalize().toVar();

  // The bed, dimmed by the water above it: red goes first.
  const thickness = positionAt(behind, screenUV).distance(positionView).toVar();
  const depth = (givenDepth ?? ownDepth(thickness.mul(view.y.abs()))).max(0).toVar();
  const path = depth.add(thickness.mul(0.12));
  const clarity = vec3(-1.1, -0.45, -0.42).mul(path).exp().toVar();
  const bed = behind.color.sample(screenUV).rgb.mul(clarity).mul(0.85);
  const body = mix(vec3(rgb(SHALLOW_WATER)), vec3(rgb(DEEP_WATER)), depth.mul(-0.17).exp().oneMinus());

  // A line of foam at the shore, and broken ones that roll in toward it.
  const lapping = depth.mul(11).add(air.seconds.mul(1.1)).add(swell.w.mul(14)).sin();
  const rolling = smoothstep(0.75, 1, lapping.add(ripples.w.mul(0.9))).mul(smoothstep(0.1, 0.9, depth).oneMinus());
  const rim = smoothstep(0.04, 0.13, depth.add(ripples.w.mul(0.16))).oneMinus();
  const foam = rim
    .max(rolling.mul(0.55))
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
