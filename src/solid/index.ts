// Solid primitives, booleans and other operations on meshes.

export type { DisplaceOptions, SmoothOptions } from './deform.js';
export { loadBooleans } from './manifold.js';
export type { Paint } from './paint.js';
export {
  box,
  capsule,
  cone,
  cylinder,
  extrude,
  type PrimitiveOptions,
  type RoundOptions,
  revolve,
  sphere,
  stairs,
  torus,
} from './primitives.js';
export type { SimplifyOptions } from './simplify.js';
export { type ColliderOptions, Solid, type SolidAssetOptions } from './solid.js';
export type { SubdivideOptions } from './subdivide.js';
export type { ArrayOptions, MirrorOptions, Origin, TransformOptions } from './transform.js';
