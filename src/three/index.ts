export type { Colliders, GroundCollider, Shape, ThingCollider, Triangles } from './colliders.js';
export { type ConvertOptions, toThreeInstances, toThreeMesh } from './convert.js';
export { toThreeGeometry } from './geometry.js';
export type { ShownTile } from './ground-tile.js';
export { type MaterialOptions, toThreeMaterial } from './material.js';
export type { MaterialProvider, MaterialUse } from './material-provider.js';
export type { Picked } from './pick.js';
export type { WorldViewOptions } from './view-options.js';
export { type ViewStats, WorldView, type WorldViewEventMap } from './world-view.js';
