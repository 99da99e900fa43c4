// Ambient occlusion from the depth buffer alone, after McGuire, Mara and Luebke, "Scalable Ambient Obscurance" (2012).

import {
  cos,
  Fn,
  float,
  getViewPosition,
  ivec2,
  screenCoordinate,
  screenSize,
  sin,
  texture,
  textureSize,
  uv,
  vec2,
  vec4,
} from 'three/tsl';
import type { DepthTexture, Node, Texture } from 'three/webgpu';

/** With the far plane millions of times the near one, unprojecting a depth of 1 divides by zero in f32. */
const DEEPEST = 1 - 2 ** -22;
const TAPS = 10;
/** How far it looks: a share of the picture's height, but near the camera no more than a few metres. */
const SCREEN_REACH = 0.022;
const NEAR_REACH = 1.2;

export interface DepthView {
  depth: DepthTexture;
  /** The inverse of the camera's projection. */
  unproject: Node<'mat4'>;
}

/** What the depth buffer holds at a place on the screen, in the camera's space. */
export function viewPositionAt({ depth, unproject }: DepthView, at: Node<'vec2'>): Node<'vec3'> {
  // Depth is not filtered, so the position must be that of the texel's centre.
  const size = vec2(textureSize(texture(depth), ivec2(0).x) as unknown as Node<'vec2'>);
  const centre = at.clamp(0, 0.99999).mul(size).floor().add(0.5).div(size);
  return getViewPosition(centre, texture(depth, centre).x.min(DEEPEST), unproject);
}

/** Openness from 0 to 1 in x, and the log of the distance in y. Its noise repeats every 4 pixels, for `smoothed`. */
export function openness(view: DepthView): Node<'vec4'> {
  return Fn(() => {
    const here = viewPositionAt(view, uv()).toVar();
    const tangent = (step: Node<'vec2'>): Node<'vec3'> => {
      const after = viewPositionAt(view, uv().add(step.div(screenSize)))
        .sub(here)
        .toVar();
      const before = here.sub(viewPositionAt(view, uv().sub(step.div(screenSize)))).toVar();
      return after.z.abs().lessThan(before.z.abs()).select(after, before);
    };
    const normal = tangent(vec2(0, 1))
      .cross(tangent(vec2(1, 0)))
      .normalize()
      .toVar();
    const distance = here.z.negate();
    const reach = float(NEAR_REACH).div(distance).clamp(SCREEN_REACH, 0.09).toVar();
    const metres = reach.mul(distance).mul(1.3).toVar();
    const cell = screenCoordinate.xy.floor().mod(4);
    const turn = cell.x.mul(4).add(cell.y).mul(7).mod(16).div(16).toVar();
    const hidden = float(0).toVar();
    for (let tap = 0; tap < TAPS; tap++) {
      const angle = turn.mul(2 * Math.PI).add(2.4 * tap);
      const offset = vec2(cos(angle).mul(screenSize.y.div(screenSize.x)), sin(angle));
      const radius = turn
        .mul(5)
        .fract()
        .add(tap + 0.3)
        .div(TAPS)
        .mul(reach);
      const toward = viewPositionAt(view, uv().add(offset.mul(radius)))
        .sub(here)
        .toVar();
      const length = toward.length().max(1e-6);
      const nearness = length.div(metres).pow2().add(1).reciprocal();
      hidden.addAssign(toward.dot(normal).div(length).sub(0.15).max(0).mul(nearness));
    }
    return vec4(hidden.mul(-3.4 / TAPS).exp(), distance.log2(), 0, 1);
  })();
}

/** The mean openness over one repeat of the noise, of what is about as far away as this pixel. */
export function smoothed(map: Texture, distance: Node<'float'>): Node<'float'> {
  return Fn(() => {
    const texel = vec2(textureSize(texture(map), ivec2(0).x) as unknown as Node<'vec2'>)
      .reciprocal()
      .toVar();
    const own = distance.log2().toVar();
    const sum = vec2(1e-3).toVar();
    for (let tap = 0; tap < 16; tap++) {
      const found = texture(map, uv().add(texel.mul(vec2((tap % 4) - 1.5, Math.floor(tap / 4) - 1.5)))).toVar();
      sum.addAssign(vec2(found.x, 1).mul(found.y.sub(own).mul(14).pow2().add(1).pow2().reciprocal()));
    }
    return sum.x.div(sum.y);
  })();
}
