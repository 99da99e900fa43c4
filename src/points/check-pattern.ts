import type { Seed } from '../math/hash.js';
import { checkSeed, refuse } from '../mesh/check-options.js';
import type { Box } from '../values/box.js';
import { formatCount, LIMITS } from '../values/limits.js';

const LEAST_SPACING = 0.01;

function isCoordinate(value: number): boolean {
  // Twice the limit, so that a box at the edge of the world can still be padded or aligned to blocks.
  return typeof value === 'number' && Math.abs(value) <= 2 * LIMITS.coordinate;
}

export function checkSpacing(spacing: number): void {
  if (typeof spacing === 'number' && spacing >= LEAST_SPACING && spacing <= LIMITS.coordinate / 100) return;
  refuse('spacing', spacing, `a number of metres from ${LEAST_SPACING} to ${formatCount(LIMITS.coordinate / 100)}`);
}

/** Refuses what no point pattern can be made from. A box with no area is allowed, and holds no points. */
export function checkPattern(box: Box, spacing: number, seed: Seed): void {
  if (!(box?.length === 4 && Array.from(box).every(isCoordinate) && box[0] <= box[2] && box[1] <= box[3])) {
    const reach = formatCount(LIMITS.coordinate);
    refuse('box', box, `[minX, minZ, maxX, maxZ], each minimum at most its maximum, within ${reach} m of the origin`);
  }
  checkSpacing(spacing);
  checkSeed(seed);
}
