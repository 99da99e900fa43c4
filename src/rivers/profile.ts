// How high a river's water stands along its course.

import { clamp } from '../math/scalar.js';
import type { Vec2 } from '../values/box.js';
import type { Course } from './course.js';
import { smooth } from './line.js';
import { diagonalOf, freeboardFor, type WaterLine } from './waters.js';

/** Metres. Water that would stand less than this above the sea is the sea's: two surfaces so near would flicker. */
export const TIDE = 0.15;
/** Metres of bank per metre that the river is cut down or held up. */
const BANK_RUN = 3;
/** In least banks. */
const WIDEST_BANK = 8;

export interface ProfileOptions {
  /** The level of the lake that it leaves, or Infinity. */
  ceiling: number;
  seaLevel: number;
  cellSize: Vec2;
  spacing: number;
  /** The height of the ground at each station. */
  ground: Float64Array;
  /** The level of a lake so near a station that the river would drain it by standing lower. */
  lakeBeside(station: number): number | undefined;
  /** The level of the water that it ends in, if a station lies in that. */
  levelMet(station: number): number | undefined;
}

export function settleWater(course: Course, options: ProfileOptions): WaterLine {
  const { x, z, width } = course;
  const { ceiling, seaLevel, ground, spacing } = options;
  const count = x.length;

  // Down from the source: a bank's height below the ground, and never up again.
  const level = new Float64Array(count);
  for (let at = 0, before = ceiling; at < count; at++) {
    const floor = Math.max(Math.min(course.floor[at], ground[at]), course.lowest[at]);
    const inLake = before === ceiling && options.lakeBeside(at) === ceiling;
    if (!inLake) before = Math.min(before, floor - freeboardFor(width[at]));
    level[at] = before;
  }

  // Up from the mouth: at the level of the water that it meets, and never below any that it passes.
  let mouth = count;
  for (; mouth > 0; mouth--) {
    const met = options.levelMet(mouth - 1);
    if (met === undefined) break;
    level[mouth - 1] = met;
  }
  const backUp = (): void => {
    for (let at = count - 1, after = seaLevel; at >= 0; at--) {
      after = Math.max(after, level[at] < seaLevel + TIDE ? seaLevel : level[at], lakes[at]);
      level[at] = Math.min(after, ceiling);
    }
  };
  const lakes = level.map((_, at) => (at < mouth ? (options.lakeBeside(at) ?? -Infinity) : -Infinity));
  backUp();
  const diagonal = diagonalOf(options.cellSize);
  const reach = Math.max(1.2 * diagonal, spacing, width[count - 1] / 2) / spacing;
  const passes = Math.min(Math.ceil(2 * reach * reach), 200);
  smooth(level.subarray(Math.max(level.lastIndexOf(ceiling), 0), mouth + 1), passes);
  backUp();

  const bank = level.map((own, at) => {
    const least = Math.max(1.8 * diagonal, width[at]);
    return clamp(BANK_RUN * Math.abs(ground[at] - own), least, WIDEST_BANK * least);
  });
  smooth(bank, 4 * passes);
  return { x, z, level, width, bank };
}
