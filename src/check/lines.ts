// A plan's lines tell where to look. They are cut into stretches, so that each needs only what is near it.

import { lerp } from '../math/scalar.js';
import { stretchAt } from '../path/cubic.js';
import { distancesAlong } from '../path/distances.js';
import { type Box, uniteBoxes, type Vec3 } from '../values/box.js';
import type { PlanFeature } from '../values/works.js';
import { boxAt } from './surroundings.js';

export interface Stretch {
  readonly box: Box;
  /** The number along the whole line of its first place. */
  readonly first: number;
  places(): Vec3[];
}

const STRETCH_LENGTH = 32;

export function isClosed({ points }: PlanFeature): boolean {
  return points.length > 9 && points[0] === points.at(-3) && points[2] === points.at(-1);
}

/** Places `step` metres apart as seen from above, clear of both ends. A stretch has `overlap` more than its own share. */
export function stretchesOf({ points }: PlanFeature, step: number, overlap = 0): Stretch[] {
  if (points.length < 6) return [];
  const [x, z] = [0, 2].map((axis) => points.filter((_, at) => at % 3 === axis));
  const along = distancesAlong({ x, z });
  const count = Math.floor(along[along.length - 1] / step);
  const placeAt = (index: number): Vec3 => {
    const distance = (index + 0.5) * step;
    const from = stretchAt(along, distance);
    const share = (distance - along[from]) / (along[from + 1] - along[from] || 1);
    const [px, py, pz] = [0, 1, 2].map((axis) => lerp(points[3 * from + axis], points[3 * from + 3 + axis], share));
    return [px, py, pz];
  };
  const own = Math.ceil(STRETCH_LENGTH / step);
  return Array.from({ length: Math.ceil(count / own) }, (_, stretch): Stretch => {
    const first = stretch * own;
    const length = Math.min(own + overlap, count - first);
    const half = (length * step) / 2;
    return {
      first,
      box: uniteBoxes(boxAt(placeAt(first), half), boxAt(placeAt(first + length - 1), half)),
      places: () => Array.from({ length }, (__, at) => placeAt(first + at)),
    };
  });
}
