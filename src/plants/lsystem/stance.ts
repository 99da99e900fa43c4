// How a drawing meets the ground. A plant is rooted at the origin, even if its twigs hang lower. Any other figure, such
// as a curve that wanders below its start, stands on its lowest part.

import { hypot } from '../../math/scalar.js';
import { extentOf, type Mesh } from '../../values/mesh.js';
import { rangeOf } from '../../values/samples.js';
import type { Drawing } from './drawing.js';
import { sizeOf } from './finish-drawing.js';

/** The share of a plant's height that counts as its foot. */
const FOOT = 0.02;
/** How far below the origin the twigs and leaves of a rooted plant may hang, as a share of its height. */
const DROOP = 0.3;
/** What touches the ground with more than this share of the sway is a hanging tip, and no part of the foot. */
const FOOT_SWAY = 0.3 * 65535;
/** A drawing lower than this share of its size has only rounding errors for a height. */
const FLAT = 1e-6;

/** `height` is that of the highest joint, corner or tip of a leaf, above what the drawing will stand on. */
export function stanceOf({ skeleton, polygons }: Drawing): { rooted: boolean; height: number } {
  const { positions, directions, lengths } = skeleton.leaves;
  const tips = positions.map((value, at) => value + directions[at] * lengths[Math.floor(at / 3)]);
  const columns = [skeleton.positions, polygons.positions, positions, tips];
  const [low, high] = rangeOf(columns.flatMap((column) => [...column.filter((_, at) => at % 3 === 1)]));
  if (high - low <= FLAT * sizeOf(...columns)) return { rooted: false, height: 0 };
  const hasTwigs = lengths.length > 0 || skeleton.orders.some((order) => order > 0);
  const rooted = -low <= (hasTwigs ? DROOP : FOOT) * high;
  return { rooted, height: rooted ? high : high - low };
}

/** 0 if nothing of the plant is near the ground. */
export function footRadiusOf(mesh: Mesh): number {
  const { positions, attributes } = mesh;
  const top = FOOT * extentOf([mesh]).max[1];
  let radius = 0;
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    if (positions[3 * vertex + 1] > top || attributes._WIND.values[2 * vertex] > FOOT_SWAY) continue;
    radius = Math.max(radius, hypot(positions[3 * vertex], positions[3 * vertex + 2]));
  }
  return radius;
}
