import { depthToViewZ, float, int, ivec2, reference, uniform, uv, vec2, vec3, vec4 } from 'three/tsl';
import type { Camera, Node, TextureNode } from 'three/webgpu';

export interface DepthSample {
  /** As stored. */
  readonly depth: Node<'float'>;
  /** Metres along the camera's axis. */
  readonly distance: Node<'float'>;
  /** Grows towards the camera, and changes evenly across the picture of a plane. */
  readonly nearness: Node<'float'>;
  /** In view space. */
  readonly position: Node<'vec3'>;
}

export interface DepthCross {
  readonly centre: DepthSample;
  /** One and two steps to the right, down, to the left and up. */
  readonly arms: readonly [inner: DepthSample, outer: DepthSample][];
  /** Divides a difference in nearness into a share of the distance. */
  readonly nearnessScale: Node<'float'>;
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Reads nine depths in a cross whose steps are `spacing` pixels long. Call it inside a TSL function. */
export function readDepthCross(depthTexture: TextureNode, camera: Camera, spacing: number): DepthCross {
  const perspective = 'isPerspectiveCamera' in camera;
  const near = reference('near', 'float', camera);
  const far = reference('far', 'float', camera);
  const projection = uniform(camera.projectionMatrix);
  const zoom = projection.mul(vec4(1, 1, 0, 0)).xy.toConst();
  const shift = projection.mul(vec4(0, 0, -1, 1)).xy.toConst();
  const size = vec2(depthTexture.size(int(0)) as Node<'uvec2'>).toConst();
  // At the picture's border the whole cross moves inwards: a repeated edge pixel would look like a fold.
  const pixel = uv()
    .mul(size)
    .floor()
    .min(size.sub(1 + 2 * spacing))
    .max(2 * spacing)
    .toConst();

  function read(x: number, y: number): DepthSample {
    const at = pixel.add(vec2(x * spacing, y * spacing)).toConst();
    const depth = float(depthTexture.load(ivec2(at)).r).toConst();
    const distance = depthToViewZ(depth, near, far, camera).negate().toConst();
    const ray = at.add(0.5).div(size).mul(vec2(2, -2)).add(vec2(-1, 1)).sub(shift).div(zoom);
    const position = vec3(perspective ? ray.mul(distance) : ray, distance.negate());
    return { depth, distance, position, nearness: (perspective ? distance.reciprocal() : distance.negate()).toConst() };
  }

  const centre = read(0, 0);
  return {
    centre,
    arms: DIRECTIONS.map(([x, y]) => [read(x, y), read(2 * x, 2 * y)]),
    nearnessScale: centre.nearness.abs().max(1e-12),
  };
}
