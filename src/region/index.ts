// Requests of the Seele Scatter Regions plugin for Unreal.

export {
  generateScatterRegion,
  type PlacedRegion,
  placeScatterRegion,
  type RegionOptions,
  runRegionCommand,
} from './generate-region.js';
export type { RegionRequest } from './request.js';
export type {
  RegionErrorCode,
  RegionInstance,
  RegionRefusal,
  RegionResult,
  UnrealTransform,
  UnrealVector,
} from './result.js';
