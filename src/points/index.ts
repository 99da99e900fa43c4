// Evenly spread points, and steps that thin, move and turn them.

export type { BlueNoiseOptions, BlueNoisePoints } from './blue-noise.js';
export { blueNoise } from './blue-noise.js';
export { type DensityOptions, filterByDensity } from './filter-density.js';
export { type DistanceOptions, filterByDistance } from './filter-distance.js';
export { type JitterOptions, jitter } from './jitter.js';
export { type LookAtOptions, lookAt } from './look-at.js';
export type { PerPoint } from './per-point.js';
export type { PoissonDiscOptions } from './poisson-disc.js';
export { poissonDisc } from './poisson-disc.js';
export { project } from './project.js';
export { type PruneOptions, prune } from './prune.js';
export { randomPerPoint } from './random-per-point.js';
