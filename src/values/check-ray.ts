import type { Ray } from './land.js';
import { WorldloomError } from './problem.js';
import { lengthOf } from './vectors.js';

const DEFAULT_RAY_LENGTH = 10_000;

/** The ray with its default filled in. */
export function checkRay(ray: Ray): Required<Ray> {
  const { origin, direction, maxDistance = DEFAULT_RAY_LENGTH } = ray ?? {};
  const length = Array.isArray(direction) && Array.isArray(origin) ? lengthOf(direction) : 0;
  if (length > 0 && maxDistance >= 0 && Number.isFinite(length + maxDistance + origin[0] + origin[1] + origin[2]))
    return { origin, direction, maxDistance };
  throw new WorldloomError(
    'INVALID_VALUE',
    'A ray needs an origin and a direction as [x, y, z], the direction not zero, and a finite maxDistance.',
  );
}
