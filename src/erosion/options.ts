import type { Vec2 } from '../values/box.js';

export const DEFAULTS = { featureSize: 128, strength: 1, deposition: 1, talus: 50 } as const;

export const RANGES = {
  featureSize: { min: 0.1, max: 1e8 },
  strength: { min: 0, max: 4 },
  deposition: { min: 0, max: 3 },
  talus: { min: 5, max: 89 },
  baseLevel: { min: -1e8, max: 1e8 },
  cellSize: { min: 0.001, max: 1e7 },
} as const;

/** The fewest cells of a heightmap that make a feature by default. */
const LEAST_CELLS = 16;

export function defaultFeatureSize(cellSize: Vec2): number {
  return Math.max(DEFAULTS.featureSize, LEAST_CELLS * Math.sqrt(cellSize[0] * cellSize[1]));
}
