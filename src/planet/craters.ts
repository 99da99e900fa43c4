// Impact craters of many sizes on a sphere. Each size has a lattice in space, whose cells near the sphere hold them.

import { hashInteger, hashSeed, type Seed, scramble, unitFloat } from '../math/hash.js';
import { hypot, smoothstep } from '../math/scalar.js';
import { checkCoordinates, checkCount, checkPositive, checkRange, checkSeed, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { type Samples, toPositions } from '../values/samples.js';

export interface CraterOptions {
  /** Of the sphere on which their sizes are measured, in metres. */
  readonly radius: number;
  /** Default: the origin. */
  readonly center?: Vec3;
  /** Metres across the widest, up to the radius. Default: 0.6 of the radius. */
  readonly size?: number;
  /** How many sizes there are, each half the last: 1 to 24. Default 5. */
  readonly octaves?: number;
  /** From 0 to 1, where each size covers about a fifth of the ground. Default 0.5. */
  readonly density?: number;
  /** Of a fresh bowl, over its width. Default 0.16. Craters kilometres wide are shallower, and have a central peak. */
  readonly depth?: number;
  readonly seed?: Seed;
}

const PER_CELL = 8;
/** In cells: a crater's greatest radius, and how far off the sphere its site may lie. With its apron, it spans half a cell. */
const WIDEST = 0.19;
const BAND = 0.12;
/** In radii. */
const APRON = 2;
/** Metres across which a crater's floor slumps flat. */
const COMPLEX = 12_000;

/** The height, in depths, at a distance in radii. A worn crater has a lower, rounder rim. */
function profile(distance: number, wear: number, complex: number): number {
  const rim = 0.3 * (1 - 0.6 * wear);
  const floor = 0.55 * complex;
  const wall = Math.max((distance - floor) / (1 - floor), 0);
  const peak = 0.55 * complex * (1 - smoothstep(0, 0.28, distance));
  const bowl = wall * wall - 1 + rim + peak;
  const left = (APRON - distance) / (APRON - 1);
  const apron = rim * left * left * left;
  const rounding = 0.12 + 0.5 * wear;
  const shared = Math.max(rounding - Math.abs(bowl - apron), 0);
  return Math.min(bowl, apron) - (shared * shared) / (4 * rounding);
}

/** The heights, in cells, that one size of crater gives a place on a sphere. All is in cells. */
function heightInCells(
  hash: number,
  x: number,
  y: number,
  z: number,
  sphere: number,
  density: number,
  complex: number,
): number {
  let height = 0;
  for (let around = 0; around < 8; around++) {
    const cellX = Math.floor(x - 0.5) + (around & 1);
    const cellY = Math.floor(y - 0.5) + ((around >> 1) & 1);
    const cellZ = Math.floor(z - 0.5) + (around >> 2);
    const cell = hashInteger(hashInteger(hashInteger(hash, cellX), cellY), cellZ);
    for (let slot = 0; slot < PER_CELL * density; slot++) {
      const bits = scramble(cell + slot);
      const siteX = cellX + (bits & 1023) / 1024;
      const siteY = cellY + ((bits >>> 10) & 1023) / 1024;
      const siteZ = cellZ + ((bits >>> 20) & 1023) / 1024;
      if (Math.abs(siteX - x) > 0.5 || Math.abs(siteY - y) > 0.5 || Math.abs(siteZ - z) > 0.5) continue;
      const length = hypot(siteX, siteY, siteZ);
      if (Math.abs(length - sphere) > BAND || slot + unitFloat(hashInteger(bits, 0)) >= PER_CELL * density) continue;
      const radius = WIDEST * (1 - 0.5 * unitFloat(hashInteger(bits, 1)));
      const onto = sphere / length;
      const distance = hypot(siteX * onto - x, siteY * onto - y, siteZ * onto - z) / radius;
      if (distance >= APRON) continue;
      const wear = unitFloat(hashInteger(bits, 2));
      height += 2 * radius * (1 - 0.65 * wear) * profile(distance, wear, complex);
    }
  }
  return height;
}

/**
 * Craters as heights in metres: negative in bowls, positive on rims. They depend only on the direction from the centre,
 * so they can be added to a planet's heights or taken from an asteroid's signed distance.
 *
 * @example
 * const moon = new Planet({ radius: 400, height: createCraters({ radius: 400, seed: 3 }) });
 */
export function createCraters(options: CraterOptions): (samples: Samples) => Float64Array {
  checkPositive('radius', options?.radius);
  const {
    radius,
    center = [0, 0, 0],
    size = 0.6 * radius,
    octaves = 5,
    density = 0.5,
    depth = 0.16,
    seed = 0,
  } = options;
  if (center?.length !== 3) refuse('center', center, 'three numbers as [x, y, z]');
  checkCoordinates('center', center);
  checkRange('size', size, 1e-6 * radius, radius);
  checkCount('octaves', octaves, 1, 24);
  checkRange('density', density, 0, 1);
  checkRange('depth', depth, 0, 0.5);
  checkSeed(seed);
  return (samples) => {
    const { x, y, z } = toPositions(samples);
    const heights = new Float64Array(x.length);
    for (let octave = 0, width = size; octave < octaves; octave++, width /= 2) {
      const hash = hashSeed(seed, `craters ${octave}`);
      const cell = width / (2 * WIDEST);
      const sphere = radius / cell;
      const complex = smoothstep(COMPLEX / 2, 3 * COMPLEX, width);
      const metres = (depth * cell) / Math.sqrt(1 + width / COMPLEX);
      for (let row = 0; row < heights.length; row++) {
        const awayX = x[row] - center[0];
        const awayY = (y ? y[row] : 0) - center[1];
        const awayZ = z[row] - center[2];
        const onto = sphere / hypot(awayX, awayY, awayZ);
        if (onto < Infinity)
          heights[row] +=
            metres * heightInCells(hash, awayX * onto, awayY * onto, awayZ * onto, sphere, density, complex);
      }
    }
    return heights;
  };
}
