// Erosion of a heightmap.

export { type ErodeOptions, type Erosion, erode } from './erode.js';
