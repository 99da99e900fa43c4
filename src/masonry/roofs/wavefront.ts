// Moves all walls sideways at one speed. The paths of their corners are the straight skeleton (Aichholzer and
// Aurenhammer, 1996). Events are not told apart: after each, `mend` rebuilds the front from where its corners are.

import { clamp } from '../../math/scalar.js';
import { type Box, boxContains, padBox } from '../../values/box.js';
import { WorldloomError } from '../../values/problem.js';
import { closePath, type Front, frontOf, mend } from './mend-front.js';
import { type Seam, type Side, turnCosine, turnSine } from './outline.js';

/** Metres within which corners meet. An outline with detail at just that scale may need another. */
const TOLERANCES = [1e-7, 1e-9, 1e-5, 1e-11, 1e-3];
const FASTEST = 1e9;
/** In overhangs. It is well over what a corner that has been blunted can reach. */
const LONGEST_MITRE = 6;

/** The seams that the walls leave as they move to an inset. It may be negative or infinite. Eaves are where they stop. */
export function sweepWalls(rings: readonly (readonly Side[])[], inset: number): Seam[] {
  for (const tolerance of TOLERANCES) {
    const seams = sweep(rings, inset > 0 ? 1 : -1, Math.abs(inset), tolerance);
    if (seams) return seams;
  }
  throw new WorldloomError(
    'INVALID_VALUE',
    'No roof fits this outline, as some of its walls all but touch. Move them at least a centimetre apart.',
  );
}

function sweep(
  rings: readonly (readonly Side[])[],
  sign: number,
  reach: number,
  tolerance: number,
): Seam[] | undefined {
  const seams: Seam[] = [];
  let fronts = rings.flatMap((ring) => frontOf(ring, sign));
  let time = 0;
  const bounds = padBox(boundsOf(fronts), sign > 0 ? 0.01 : 0.01 + LONGEST_MITRE * reach);
  for (let steps = 8 * fronts.length; fronts.length > 0; steps--) {
    for (const front of fronts) aim(front, front.next);
    const wait = untilEvent(fronts, tolerance);
    const step = Math.min(wait, reach - time);
    if (steps === 0 || !Number.isFinite(step)) return undefined;
    for (const front of fronts) {
      front.x += front.speedX * step;
      front.z += front.speedZ * step;
    }
    // A corner that has missed a meeting flies off.
    if (!boxContains(bounds, boundsOf(fronts))) return undefined;
    const done = wait >= reach - time;
    time = done ? reach : time + step;
    if (wait <= step + tolerance) fronts = mend(fronts, sign * time, sign, tolerance, seams);
    if (done) break;
  }
  for (const front of fronts) {
    const { x, z, next, side } = front;
    closePath(front, [x, sign * time, z], sign, seams);
    seams.push({ kind: 'eave', from: [x, sign * time, z], to: [next.x, sign * time, next.z], sides: [side] });
  }
  return seams;
}

function boundsOf(fronts: readonly Front[]): Box {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, z } of fronts) {
    minX = Math.min(minX, x);
    minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x);
    maxZ = Math.max(maxZ, z);
  }
  return [minX, minZ, maxX, maxZ];
}

/** Sets the velocity of the corner between two stretches, by the form of the half-angle rule that is stable there. */
function aim(before: Front, after: Front): void {
  const sine = turnSine(before, after);
  const cosine = turnCosine(before, after);
  const sharp = Math.abs(sine) < 1 / FASTEST ? FASTEST : (1 - cosine) / sine;
  const slide = cosine > 0 ? sine / (1 + cosine) : clamp(sharp, -FASTEST, FASTEST);
  after.slide = slide;
  after.speedX = after.dx * slide - after.dz;
  after.speedZ = after.dz * slide + after.dx;
}

/** The time until a stretch shrinks to nothing, or an inner corner runs into one. */
function untilEvent(fronts: readonly Front[], tolerance: number): number {
  let wait = Number.POSITIVE_INFINITY;
  for (const { x, z, dx, dz, slide, next } of fronts) {
    const shrinking = slide + next.slide;
    if (shrinking > 1e-12) wait = Math.min(wait, Math.max((next.x - x) * dx + (next.z - z) * dz, 0) / shrinking);
  }
  for (const corner of fronts) {
    if (corner.slide > 1e-9) continue;
    for (const { x, z, dx, dz, slide, next } of fronts) {
      const closing = 1 - (corner.speedZ * dx - corner.speedX * dz);
      const time = ((corner.z - z) * dx - (corner.x - x) * dz) / closing;
      if (!(closing > 1e-12 && time > 0 && time < wait) || (corner.x === next.x && corner.z === next.z)) continue;
      const along = (corner.x + corner.speedX * time - x) * dx + (corner.z + corner.speedZ * time - z) * dz;
      const length = (next.x - x) * dx + (next.z - z) * dz;
      if (along >= slide * time - tolerance && along <= length - next.slide * time + tolerance) wait = time;
    }
  }
  return wait;
}
