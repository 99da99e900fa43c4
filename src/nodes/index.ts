// Every built-in node type. Each is also a function that writes such a node in code.

export * from './erosion/index.js';
export { abs, add, blend, divide, max, min, multiply, power, subtract } from './fields/arithmetic.js';
export { coordinate, distance, slope } from './fields/measure.js';
export { noise } from './fields/noise.js';
export { heightmap, mask } from './fields/rasters.js';
export { clamp, curve, remap, terrace } from './fields/reshape.js';
export { circle, path, polygon, rectangle } from './fields/shapes.js';
export * from './grammars/index.js';
export * from './isosurface/index.js';
export { biomes } from './land/biomes.js';
export { cover } from './land/cover-field.js';
export { place } from './land/place.js';
export { scatter } from './land/scatter.js';
export { terrain } from './land/terrain.js';
export * from './masonry/index.js';
export { gridMesh } from './models/grid-mesh.js';
export { model } from './models/model.js';
export * from './planet/index.js';
export * from './plants/index.js';
export { gridPoints, points, poissonPoints } from './points/generators.js';
export { chooseAssets, filterDensity, filterDistance, jitter, lookAt, project, prune } from './points/steps.js';
export * from './rivers/index.js';
export * from './roads/index.js';
export * from './settlement/index.js';
export * from './sites/index.js';
export * from './solids/index.js';
export * from './splines/index.js';
