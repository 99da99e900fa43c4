// The leaves on a clump. Most of a tree's time goes here, so numbers pass between functions in reused records, which
// unlike arguments need not be boxed.

import { scramble } from '../../math/hash.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { PlantSurface } from '../plant-surface.js';
import { type Host, type Palette, paintLeaf } from './canopy.js';
import { type Clump, type Clumps, clearanceOf, faceSoftly, lightOn, Spot } from './clumps.js';

export interface Coat {
  clump: Clump;
  /** Up to `count` leaves take those of `tries` places that are not hidden. */
  count: number;
  tries: number;
  length: number;
  /** How strongly leaves point down. */
  hang: number;
  /** The least and greatest distance from the clump's centre, in radii. */
  depths: readonly [number, number];
}

/** A leaf's width as a share of its length. */
export const BREADTH = 0.58;
/** Nearer than this to a neighbour's centre, in its radii, a leaf would be hidden. */
const HIDDEN = 0.9;
const GOLDEN_COS = /* @__PURE__ */ cosDegrees(137.5);
const GOLDEN_SIN = /* @__PURE__ */ sinDegrees(137.5);

/** Walks a golden-angle spiral, which spreads places evenly over a ball. */
class LeafSpot extends Spot {
  /** Four random bytes: for its depth, and for how it strays on each axis. */
  chance = 0;
  private cos = 1;
  private sin = 0;

  advance({ clump, tries, depths }: Pick<Coat, 'clump' | 'tries' | 'depths'>, { squash }: Clumps, place: number): void {
    const { cos, sin } = this;
    this.cos = cos * GOLDEN_COS - sin * GOLDEN_SIN;
    this.sin = sin * GOLDEN_COS + cos * GOLDEN_SIN;
    const up = 1 - (2 * place + 1) / tries;
    const level = Math.sqrt(1 - up * up);
    const depth = clump.radius * (depths[0] + ((depths[1] - depths[0]) * (this.chance & 255)) / 255);
    this.outX = cos * level;
    this.outY = up;
    this.outZ = sin * level;
    this.x = clump.centre[0] + this.outX * depth;
    this.y = clump.centre[1] + up * depth * squash * (up < 0 ? 0.8 : 1);
    this.z = clump.centre[2] + this.outZ * depth;
  }
}

/** The share of a clump's surface that lies inside no other, from a sample of places. Never 0. */
export function openShare(clumps: Clumps, clump: Clump): number {
  const sampling = { clump, tries: 48, depths: [1, 1] } as const;
  const spot = new LeafSpot();
  let open = 0;
  for (let place = 0; place < sampling.tries; place++) {
    spot.advance(sampling, clumps, place);
    if (spot.y > 0 && clearanceOf(spot, clump, clumps, HIDDEN) > 0) open++;
  }
  return Math.max(open, 1) / sampling.tries;
}

const corners = /* @__PURE__ */ new Float64Array(12);

/** Sets `corners` to a leaf that faces out of its clump, give or take, and points down and away. */
function shapeLeaf(spot: LeafSpot, coat: Coat): void {
  const { x, y, z, outX, outY, outZ, chance } = spot;
  const strayX = ((chance << 16) >> 24) / 128;
  const strayY = ((chance << 8) >> 24) / 128;
  const strayZ = (chance >> 24) / 128;
  const faceX = outX + 0.75 * strayX;
  const faceY = outY + 0.75 * strayY + 0.3;
  const faceZ = outZ + 0.75 * strayZ;
  const wayX = strayY + 0.5 * outX;
  const wayY = strayZ - coat.hang;
  const wayZ = strayX + 0.5 * outZ;
  const sideX = faceY * wayZ - faceZ * wayY;
  const sideY = faceZ * wayX - faceX * wayZ;
  const sideZ = faceX * wayY - faceY * wayX;
  const alongX = sideY * faceZ - sideZ * faceY;
  const alongY = sideZ * faceX - sideX * faceZ;
  const alongZ = sideX * faceY - sideY * faceX;
  const half = coat.length * (0.5 + 0.12 * strayZ);
  const long = half / Math.sqrt(alongX * alongX + alongY * alongY + alongZ * alongZ + 1e-18);
  const wide = (half * BREADTH) / Math.sqrt(sideX * sideX + sideY * sideY + sideZ * sideZ + 1e-18);
  const waist = 0.15 * long;
  corners[0] = x - alongX * long;
  corners[1] = y - alongY * long;
  corners[2] = z - alongZ * long;
  corners[3] = x - alongX * waist - sideX * wide;
  corners[4] = y - alongY * waist - sideY * wide;
  corners[5] = z - alongZ * waist - sideZ * wide;
  corners[6] = x - alongX * waist + sideX * wide;
  corners[7] = y - alongY * waist + sideY * wide;
  corners[8] = z - alongZ * waist + sideZ * wide;
  corners[9] = x + alongX * long;
  corners[10] = y + alongY * long;
  corners[11] = z + alongZ * long;
  // A little of its own tilt tells each leaf from the next.
  spot.outX += 0.22 * faceX;
  spot.outY += 0.22 * faceY;
  spot.outZ += 0.22 * faceZ;
}

/** Returns whether the spot was open, and so has a leaf. */
function addLeaf(surface: PlantSurface, palette: Palette, clumps: Clumps, coat: Coat, spot: LeafSpot): boolean {
  const clearance = clearanceOf(spot, coat.clump, clumps, HIDDEN);
  if (spot.y < 0 || clearance === 0) return false;
  const crease = 0.3 * Math.min(clearance - 1.2, 0);
  const own = (0.22 * (spot.chance & 255)) / 255 - 0.04;
  paintLeaf(surface, palette, lightOn(clumps, coat.clump, spot.y, spot.outY) + crease + own);
  shapeLeaf(spot, coat);
  faceSoftly(surface, clumps, spot);
  surface.kite(corners);
  return true;
}

export function addCoat(surface: PlantSurface, { random, palette }: Host, clumps: Clumps, coat: Coat): void {
  const spot = new LeafSpot();
  const seed = random.integer(0, 0x3fffffff);
  surface.blow(coat.clump.sway, 0.3);
  for (let place = 0, left = coat.count; place < coat.tries && left > 0; place++) {
    spot.chance = scramble(seed + place);
    spot.advance(coat, clumps, place);
    if (addLeaf(surface, palette, clumps, coat, spot)) left--;
  }
}
