// Impact craters of many sizes on a sphere. Each size has a lattice in space, whose cells near the sphere hold them.

import { hashInteger, hashSeed, type Seed, scramble, unitFloat } from '../math/hash.js';
import { hypot, smoothstep } from '../math/scalar.js';
import { checkCoordinates, checkCount, checkPositive, checkRange, checkSeed, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { type Samples, toPositions } from '../values/samples.js';
import { lazy } from '../values/value.js';

/** Options of `createCraters`. */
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
  readonly depthRatio?: number;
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
/** Cells in the radius of the largest sphere whose craters are all listed, to bound their heights closely. */
const MOST_LISTED = 11;
/** Along a cell of such a sphere. */
const BINS = 6;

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

/** In cells. Its place is on the sphere. */
interface Crater {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radius: number;
  readonly wear: number;
}

/** One size of crater. The sphere's radius is in cells. */
interface Size {
  readonly hash: number;
  readonly sphere: number;
  readonly density: number;
  readonly complex: number;
  /** What a height in cells comes to. */
  readonly metres: number;
  /** On a small sphere, the craters that reach each bin that has been sampled. */
  readonly bins?: Map<number, Crater[]>;
}

/** The craters of a cube of cells, `side` along each axis from the one given. */
function cratersIn({ hash, sphere, density }: Size, x: number, y: number, z: number, side: number): Crater[] {
  const craters: Crater[] = [];
  for (let around = 0; around < side * side * side; around++) {
    const cellX = x + (around % side);
    const cellY = y + (Math.floor(around / side) % side);
    const cellZ = z + Math.floor(around / (side * side));
    const cell = hashInteger(hashInteger(hashInteger(hash, cellX), cellY), cellZ);
    for (let slot = 0; slot < PER_CELL * density; slot++) {
      const bits = scramble(cell + slot);
      const siteX = cellX + (bits & 1023) / 1024;
      const siteY = cellY + ((bits >>> 10) & 1023) / 1024;
      const siteZ = cellZ + ((bits >>> 20) & 1023) / 1024;
      const length = hypot(siteX, siteY, siteZ);
      if (Math.abs(length - sphere) > BAND || slot + unitFloat(hashInteger(bits, 0)) >= PER_CELL * density) continue;
      const radius = WIDEST * (1 - 0.5 * unitFloat(hashInteger(bits, 1)));
      const onto = sphere / length;
      craters.push({
        x: siteX * onto,
        y: siteY * onto,
        z: siteZ * onto,
        radius,
        wear: unitFloat(hashInteger(bits, 2)),
      });
    }
  }
  return craters;
}

function depthOf({ radius, wear }: Crater): number {
  return 2 * radius * (1 - 0.65 * wear);
}

/** The craters that may reach a bin. Bins start half a cell on from the cells, and are whole cells on a large sphere. */
function cratersNear(size: Size, x: number, y: number, z: number): Crater[] {
  if (!size.bins) return cratersIn(size, x, y, z, 2);
  const name = (x * 256 + y) * 256 + z;
  let near = size.bins.get(name);
  if (near) return near;
  const [atX, atY, atZ] = [x, y, z].map((bin) => (bin + 0.5) / BINS + 0.5);
  near = cratersIn(size, Math.floor(x / BINS), Math.floor(y / BINS), Math.floor(z / BINS), 2).filter(
    (crater) => hypot(crater.x - atX, crater.y - atY, crater.z - atZ) < APRON * crater.radius + 0.87 / BINS,
  );
  size.bins.set(name, near);
  return near;
}

/** Adds one size of crater to the heights in some directions. Samples in a row mostly share their craters. */
function addHeights(heights: Float64Array, directions: Float64Array, size: Size): void {
  const { sphere, complex, metres } = size;
  let near: Crater[] = [];
  let [lastX, lastY, lastZ] = [Number.NaN, 0, 0];
  const perCell = size.bins ? BINS : 1;
  for (let row = 0; row < heights.length; row++) {
    const x = directions[3 * row] * sphere;
    const y = directions[3 * row + 1] * sphere;
    const z = directions[3 * row + 2] * sphere;
    if (Number.isNaN(x)) continue;
    const binX = Math.floor((x - 0.5) * perCell);
    const binY = Math.floor((y - 0.5) * perCell);
    const binZ = Math.floor((z - 0.5) * perCell);
    if (binX !== lastX || binY !== lastY || binZ !== lastZ) near = cratersNear(size, binX, binY, binZ);
    lastX = binX;
    lastY = binY;
    lastZ = binZ;
    for (const crater of near) {
      const squared =
        (crater.x - x) * (crater.x - x) + (crater.y - y) * (crater.y - y) + (crater.z - z) * (crater.z - z);
      if (squared < APRON * APRON * crater.radius * crater.radius)
        heights[row] += metres * depthOf(crater) * profile(Math.sqrt(squared) / crater.radius, crater.wear, complex);
    }
  }
}

/** The most that craters which meet at one place can be deep in all, in cells, if each reaches so many radii. */
function mostStacked(size: Size, reach: number): number {
  if (size.sphere > MOST_LISTED) return 8 * Math.ceil(PER_CELL * size.density) * 2 * WIDEST;
  const half = Math.ceil(size.sphere + BAND);
  const craters = cratersIn(size, -half, -half, -half, 2 * half);
  const meet = (a: Crater, b: Crater): boolean =>
    hypot(a.x - b.x, a.y - b.y, a.z - b.z) <= reach * (a.radius + b.radius);
  // Of those at any place, one is the smallest, and all the rest meet it.
  const stack = (a: Crater): number =>
    craters.reduce((sum, b) => (b.radius >= a.radius && meet(a, b) ? sum + depthOf(b) : sum), 0);
  return craters.reduce((most, crater) => Math.max(most, stack(crater)), 0);
}

/** Samples craters, and bounds them. */
export interface Craters {
  (samples: Samples): Float64Array;
  /** A least and a greatest height that they never pass. */
  interval(): Vec2;
}

/**
 * Craters as heights in metres: negative in bowls, positive on rims. They depend only on the direction from the centre,
 * so they can be added to a planet's heights or taken from an asteroid's signed distance.
 *
 * @example
 * const moon = new Planet({ radius: 400, height: createCraters({ radius: 400, seed: 3 }) });
 */
export function createCraters(options: CraterOptions): Craters {
  checkKeys(options ?? {}, 'radius center size octaves density depthRatio seed');
  checkPositive('radius', options?.radius);
  const {
    radius,
    center = [0, 0, 0],
    size = 0.6 * radius,
    octaves = 5,
    density = 0.5,
    depthRatio = 0.16,
    seed = 0,
  } = options;
  if (center?.length !== 3) refuse('center', center, 'three numbers as [x, y, z]');
  checkCoordinates('center', center);
  checkRange('size', size, 1e-6 * radius, radius);
  checkCount('octaves', octaves, 1, 24);
  checkRange('density', density, 0, 1);
  checkRange('depthRatio', depthRatio, 0, 0.5);
  checkSeed(seed);
  const sizes: Size[] = [];
  for (let octave = 0, width = size; octave < octaves; octave++, width /= 2) {
    const cell = width / (2 * WIDEST);
    const complex = smoothstep(COMPLEX / 2, 3 * COMPLEX, width);
    const metres = depthRatio * cell * (0.1 + 0.9 / Math.sqrt(1 + width / COMPLEX));
    const bins = radius / cell <= MOST_LISTED ? new Map() : undefined;
    sizes.push({ hash: hashSeed(seed, `craters ${octave}`), sphere: radius / cell, density, complex, metres, bins });
  }
  const sample = (samples: Samples): Float64Array => {
    const { x, y, z } = toPositions(samples);
    const directions = new Float64Array(3 * x.length);
    for (let row = 0; row < x.length; row++) {
      const awayX = x[row] - center[0];
      const awayY = (y ? y[row] : 0) - center[1];
      const awayZ = z[row] - center[2];
      const length = hypot(awayX, awayY, awayZ);
      directions[3 * row] = awayX / length;
      directions[3 * row + 1] = awayY / length;
      directions[3 * row + 2] = awayZ / length;
    }
    const heights = new Float64Array(x.length);
    for (const each of sizes) addHeights(heights, directions, each);
    return heights;
  };
  // A profile is below 0 only within 1.2 radii, and lies from -1 to 0.3.
  const total = (reach: number): number => sizes.reduce((sum, each) => sum + each.metres * mostStacked(each, reach), 0);
  return Object.assign(sample, { interval: lazy((): Vec2 => [-total(1.2), 0.3 * total(APRON)]) });
}
