// What a material's settings allow culling to do without changing the picture.

import { LessDepth, LessEqualDepth, type Material, NoBlending, NodeMaterial, NormalBlending } from 'three/webgpu';
import { type Movement, movementOf } from './cullable.js';
import type { RawDraw } from './raw-gpu.js';

type Shaded = Material & Partial<Omit<NodeMaterial, keyof Material>> & { displacementMap?: object | null };

const STILL = { distance: 0, share: 0 };
/** A subclass that has its own of these may put vertices anywhere. */
const VERTEX_STEPS = ['setupPosition', 'setupPositionView', 'setupModelViewProjection', 'setupVertex'] as const;

/** Whether the nearest surface simply wins, so that it may be drawn before or after others of its kind. */
export function isOrderFree(material: Material): boolean {
  const { blending, depthFunc } = material;
  const opaque = !material.transparent && (blending === NormalBlending || blending === NoBlending);
  const nearestWins = material.depthTest && (depthFunc === LessEqualDepth || depthFunc === LessDepth);
  return opaque && nearestWins && material.depthWrite && material.colorWrite && !material.stencilWrite;
}

/** Whether what it draws is hidden wherever its box is. */
export function isOccludable(material: Shaded): boolean {
  return isOrderFree(material) && !material.polygonOffset && !material.depthNode;
}

/** How far the material moves vertices. Undefined if there is no telling. */
export function movementIn(material: Shaded, shadow: boolean): Required<Movement> | undefined {
  if (material.vertexNode || material.geometryNode || material.displacementMap) return undefined;
  if (material.isNodeMaterial)
    for (const step of VERTEX_STEPS) if (material[step] !== NodeMaterial.prototype[step]) return undefined;
  const position = (shadow && material.castShadowPositionNode) || material.positionNode;
  return position ? movementOf(position) : STILL;
}

const numbered = new WeakMap<object, boolean>();

/** Whether the shader reads `instanceIndex`, which leaving out instances would change. */
export function readsInstanceIndex(draw: RawDraw): boolean {
  const shaders = draw.getNodeBuilderState();
  if (!numbered.has(shaders)) numbered.set(shaders, shaders.vertexShader.includes('instance_index'));
  return numbered.get(shaders) as boolean;
}
