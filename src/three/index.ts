// Streaming a world into a three.js scene.

export { BuildingSketch, type BuildingSketchOptions } from './buildings/building-sketch.js';
export type { NodeSettings } from './buildings/sketch-nodes.js';
export { type ConvertOptions, toThreeInstances, toThreeMesh } from './convert.js';
export { toThreeGeometry } from './geometry.js';
export type { ShownTile } from './ground-tile.js';
export { type MaterialOptions, toThreeMaterial } from './material.js';
export type { MaterialProvider, MaterialUse } from './material-provider.js';
export * from './overlays/index.js';
export type { Picked } from './pick.js';
export { PlanetCamera, type PlanetCameraOptions } from './planet/planet-camera.js';
export type { ViewStats } from './streams.js';
export type { WorldViewOptions } from './view-options.js';
export type { ShownVolumeTile } from './volume/loaded-tile.js';
export type { ChangeOptions } from './world-changes.js';
export { type SettleOptions, WorldView, type WorldViewEventMap } from './world-view.js';
