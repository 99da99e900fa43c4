// What a planner knows: the country that a road crosses, and the rules that the road keeps.

import { clamp, hypot } from '../../math/scalar.js';
import type { Box, Vec2 } from '../../values/box.js';
import type { Points } from '../../values/features.js';
import type { Ground } from '../../values/land.js';
import type { Positions } from '../../values/samples.js';
import type { WallLine } from '../../values/works.js';
import type { RoadLine } from './road-lines.js';

export interface Country {
  readonly ground: Ground;
  readonly bounds?: Box;
  /** The height of water at each position, or -Infinity. */
  waterLevels(positions: Positions): Float64Array;
  /** Metres to the nearest river or lake, and at most `maxDistance`. The sea is known by its level alone. */
  toWater(positions: Positions, maxDistance: number): Float64Array;
  /** Metres to other ground that no road may use, and at most `maxDistance`. */
  toClaims(positions: Positions, maxDistance: number): Float64Array;
  /** Metres to the boundary of a settlement, negative within it, and at most `maxDistance`. */
  toEnclosures(positions: Positions, maxDistance: number): Float64Array;
  /** At least the things to go around that touch the box, each with a `radius`. */
  obstacles(box: Box): readonly Points[];
  /** At least the earlier roads that touch the box. */
  roads(box: Box): readonly RoadLine[];
  /** At least the walls that touch the box. They open an arch for a road. */
  walls(box: Box): readonly WallLine[];
}

export interface RoadLimits {
  readonly width: number;
  /** Rise over run. */
  readonly maxGrade: number;
  /** Of the centre line. */
  readonly minRadius: number;
  /** The most metres of water or ravine that one bridge crosses. */
  readonly maxSpan: number;
}

/** A road's limits, and the measures that follow from them and from the ground's cells. All are metres. */
export interface Rules extends RoadLimits {
  /** The tightest turn that the search makes. It leaves room for smoothing, and for a bank between a hairpin's legs. */
  readonly radius: number;
  /** The length of one step of the search. */
  readonly stride: number;
  /** Between the samples of a close survey. */
  readonly sampling: number;
  /** Between a route's stations. */
  readonly spacing: number;
  /** The least distance from the centre line to water or to an obstacle. */
  readonly berth: number;
  /** The least distance between the centre lines of two legs at one height. */
  readonly gap: number;
}

/** Rise over run of ground too steep to build on. */
export const CLIFF = 1.25;
/** The share of the grade limit that a search uses. The rest pays for vertical curves and smoothing. */
export const GRADE_SHARE = 0.9;

/** Metres. Tighter turns would make the search's strides too short to afford. */
const LEAST_RADIUS = 5;

export function rulesFor({ width, maxGrade, minRadius, maxSpan }: RoadLimits, cellSize: Vec2): Rules {
  const gap = width + 2 * Math.max(...cellSize) + 2;
  const radius = Math.max(1.1 * minRadius, 0.65 * gap, width, LEAST_RADIUS);
  const stride = (radius * Math.PI) / 6;
  return {
    width,
    maxGrade,
    minRadius,
    maxSpan,
    radius,
    stride,
    sampling: Math.max(clamp(stride, 4, 10), stride / 8),
    spacing: clamp(minRadius / 8, 1, 2),
    berth: width / 2 + Math.min(hypot(...cellSize), 6) + 2,
    gap,
  };
}

/** How much shorter than the centre line the inner edge of a bend is: the grade is steepest there. */
export function innerShare(width: number, curvature: number): number {
  return Math.max(1 - (width / 2) * Math.abs(curvature), 0.05);
}
