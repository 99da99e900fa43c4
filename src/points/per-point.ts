import type { Points } from '../values/features.js';
import { WorldloomError } from '../values/problem.js';

/** One number for all points, or one for each. */
export type PerPoint = number | ArrayLike<number>;

export function toColumn(points: Points, value: PerPoint, name: string): ArrayLike<number> {
  if (typeof value === 'number') return new Float64Array(points.count).fill(value);
  if (value?.length === points.count) return value;
  const message = `${name} must be a number, or one for each of the ${points.count} points; found ${value?.length ?? value}.`;
  throw new WorldloomError('INVALID_VALUE', message);
}
