export type { ControlPoint, SplineOptions, TangentMode } from './control-points.js';
export type { FrameMode } from './frames.js';
export { findNearest, type NearestOptions, type NearestPlaces } from './nearest.js';
export { type FlattenOptions, Spline, type SplineFrame, type SplinePlace } from './spline.js';
