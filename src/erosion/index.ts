export { type ErodeOptions, type Erosion, erode } from './erode.js';
