export { findNearest, type NearestOptions, type NearestPlaces } from './nearest.js';
