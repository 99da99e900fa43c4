// What a road costs, in metres of level road on level ground.

import type { Rules } from './country.js';

/** To begin a bridge, and for each of its metres. */
export const BRIDGE_COST = 10;
export const BRIDGE_METRE = 6;
/** What a metre of bridge costs more for running along its river rather than square to it. */
export const SKEW_METRE = 20;
/** To cross an earlier road. */
export const CROSSING_COST = 40;
/** For each metre by a wall, and besides for the share of it that is not square to the wall. */
export const WALL_METRE = 4;
export const ALONG_WALL_METRE = 300;

/** Of a metre at this grade, cut into ground of this slope. */
export function metreCost({ maxGrade, width }: Rules, grade: number, slope: number): number {
  const effort = grade / maxGrade;
  return 1 + 0.8 * effort * effort + (1 + 0.25 * width) * slope * slope;
}

/** What a metre costs more for lying this far above or below the ground. */
export function earthCost(offset: number): number {
  return 0.3 * Math.abs(offset) + 0.2 * offset * offset;
}

/** Of a metre in a bend, where 1 is the tightest. */
export function bendCost(tightness: number): number {
  return 3.2 * tightness * tightness;
}
