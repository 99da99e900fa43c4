// Splines, sweeps and rows, and distances to paths and polygons.

export { type BendOptions, bend } from './bend.js';
export type { ControlPoint, SplineOptions, TangentMode } from './control-points.js';
export type { FrameMode } from './frames.js';
export type { Path } from './lines.js';
export { type FindNearestOptions, findNearest, type NearestPlaces } from './nearest.js';
export { type OffsetOptions, offsetPath } from './offset.js';
export { type AlongOptions, placeAlong } from './place-along.js';
export type { ProfileName } from './profile.js';
export type { Bed } from './section.js';
export { type FlattenOptions, Spline, type SplineFrame, type SplinePlace } from './spline.js';
export { type SweepOptions, sweep } from './sweep.js';
