// Tunnels are planned from above, as a maze on a jittered grid, and vaulted over one floor. So junctions have no steps.

import { hashInteger, hashSeed, type Seed, unitFloat } from '../math/hash.js';
import { clamp, hypot, lerp } from '../math/scalar.js';
import { checkPositive, checkRange, checkSeed } from '../mesh/check-options.js';
import { createNoise, type Noise } from '../noise/index.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { constantField } from '../values/field.js';
import { LIMITS } from '../values/limits.js';
import { type Samples, toPositions } from '../values/samples.js';
import { heightsUnder } from './compose.js';
import { checkField, type DistanceField, planOf, sampleColumns, smoothMax, smoothMin } from './distance-field.js';

/** Options of `tunnelField`. */
export interface TunnelOptions {
  readonly seed?: Seed;
  /** Metres between junctions, roughly. Default 48. */
  readonly spacing?: number;
  /** Of a tunnel at its narrowest and lowest, in metres; they swell by up to half. The width is at most a third of the spacing. Default 5 and 4.5. */
  readonly width?: number;
  readonly height?: number;
  /** The heights of the floor. Default 0. */
  readonly floor?: DistanceField;
  /** The most metres by which the floor rises and falls about that. Default: a twentieth of the spacing. */
  readonly undulation?: number;
  /** The chance of each link beyond those that join everything up. Default 0.35. */
  readonly loops?: number;
  /** The share of junctions that are chambers. Default 0.4. */
  readonly chambers?: number;
  /** Of the greatest chamber, in metres; the width is at most the spacing. Default: 0.7 and 0.3 of the spacing. */
  readonly chamberWidth?: number;
  readonly chamberHeight?: number;
}

/** A vault is an ellipse that is widest at this share of its height. */
const WAIST = 0.3;
/** The most by which a tunnel swells, and a chamber's roof sags. */
const SWELL = 1.5;
/** The share of a cell, at each side, in which no junction lies. */
const INSET = 0.2;
/** In radii: a chamber is at least this far from any cell but the nine around it, so distances stop here. */
const FARTHEST = 2 * (1 + INSET);
/** In spacings: likewise for links, of which farther ones are left out. */
const LINK_REACH = 0.5;
const MOST_KNOWN = 1024;
const BLEND = 0.4;

/** In units of the spacing: links as x, z, run in x and run in z; chambers as x, z and one over the radius squared. */
interface Neighbourhood {
  readonly links: number[];
  readonly rooms: number[];
}

function neighbourhoodOf(
  hash: number,
  x: number,
  z: number,
  loops: number,
  share: number,
  radius: number,
): Neighbourhood {
  const draw = (column: number, row: number, purpose: number): number =>
    unitFloat(hashInteger(hashInteger(hashInteger(hash, x + column), z + row), purpose));
  const junction = (column: number, row: number): Vec2 => [
    column + lerp(INSET, 1 - INSET, draw(column, row, 0)),
    row + lerp(INSET, 1 - INSET, draw(column, row, 1)),
  ];
  const near: Neighbourhood = { links: [], rooms: [] };
  for (let row = -2; row <= 1; row++) {
    for (let column = -2; column <= 1; column++) {
      const from = junction(column, row);
      // Every junction leads on east or south, so any two ways meet in the end.
      const east = draw(column, row, 2) < 0.5;
      for (const eastward of draw(column, row, 3) < loops ? [true, false] : [east]) {
        const to = eastward ? junction(column + 1, row) : junction(column, row + 1);
        const gap = (axis: number): number =>
          Math.max(Math.min(from[axis], to[axis]) - 1, -Math.max(from[axis], to[axis]), 0);
        if (hypot(gap(0), gap(1)) < LINK_REACH) near.links.push(from[0], from[1], to[0] - from[0], to[1] - from[1]);
      }
      const size = radius * lerp(0.6, 1, draw(column, row, 5));
      if (column > -2 && row > -2 && draw(column, row, 4) < share) near.rooms.push(from[0], from[1], 1 / (size * size));
    }
  }
  return near;
}

function toLinks(links: readonly number[], x: number, z: number): number {
  let least = LINK_REACH * LINK_REACH;
  for (let at = 0; at < links.length; at += 4) {
    const toX = x - links[at];
    const toZ = z - links[at + 1];
    const runX = links[at + 2];
    const runZ = links[at + 3];
    const along = clamp((toX * runX + toZ * runZ) / (runX * runX + runZ * runZ), 0, 1);
    least = Math.min(least, (toX - along * runX) * (toX - along * runX) + (toZ - along * runZ) * (toZ - along * runZ));
  }
  return Math.sqrt(least);
}

function toRooms(rooms: readonly number[], x: number, z: number): number {
  let least = FARTHEST * FARTHEST;
  for (let at = 0; at < rooms.length; at += 3)
    least = Math.min(
      least,
      ((x - rooms[at]) * (x - rooms[at]) + (z - rooms[at + 1]) * (z - rooms[at + 1])) * rooms[at + 2],
    );
  return Math.sqrt(least);
}

/**
 * An endless network of winding tunnels and chambers with level floors, negative inside. Cut it out of the ground.
 *
 * @example
 * const caves = combineFields({ operation: 'difference', fields: [hill, tunnelField({ seed: 7 })], blend: 2 });
 */
export function tunnelField(options: TunnelOptions = {}): DistanceField {
  checkKeys(options, 'seed spacing width height floor undulation loops chambers chamberWidth chamberHeight');
  const { seed = 0, spacing = 48, width = 5, height = 4.5, floor = constantField(0), loops = 0.35 } = options;
  const { undulation = spacing / 20, chambers = 0.4, chamberWidth = 0.7 * spacing } = options;
  const { chamberHeight = 0.3 * spacing } = options;
  checkSeed(seed);
  checkField('floor', floor);
  for (const [name, value] of Object.entries({ spacing, width, height, chamberWidth, chamberHeight }))
    checkPositive(name, value);
  checkRange('width', width, 0, spacing / 3);
  checkRange('chamberWidth', chamberWidth, 0, spacing);
  for (const [name, value] of Object.entries({ loops, chambers })) checkRange(name, value, 0, 1);
  checkRange('undulation', undulation, 0, LIMITS.coordinate);
  const hash = hashSeed(seed, 'tunnels');
  const noise = (name: string, wavelength: number): Noise =>
    createNoise({ seed: `${name} ${seed}`, wavelength: wavelength * spacing });
  const noises = [noise('x', 1.1), noise('z', 1.1), noise('swell', 0.6), noise('floor', 2.5)];
  const tunnelScale = Math.min(width / 2, (1 - WAIST) * height);
  const roomScale = Math.min(0.4 * chamberWidth, (1 - WAIST) * chamberHeight);

  const known = new Map<string, Neighbourhood>();

  /** `across` and `room` are the way from the middle to the wall, and `rise` is metres above the floor. */
  const valueAt = (across: number, room: number, swell: number, rise: number): number => {
    const tunnel = (hypot(across, Math.max(rise / (height * swell) - WAIST, 0) / (1 - WAIST)) - 1) * tunnelScale;
    const roof = (chamberHeight * swell) / SWELL;
    const chamber = (hypot(room, Math.max(rise / roof - WAIST, 0) / (1 - WAIST)) - 1) * roomScale;
    return smoothMax(smoothMin(tunnel, chamber, tunnelScale), -rise, BLEND * tunnelScale);
  };

  function sample(samples: Samples): Float64Array {
    const plan = planOf(samples);
    const { x, z } = toPositions(plan);
    const [bendX, bendZ, swells, waves] = noises.map((each) => each.sample(plan));
    const floors = floor.sample(plan);
    const across = new Float64Array(x.length);
    const room = new Float64Array(x.length);
    let near: Neighbourhood = { links: [], rooms: [] };
    for (let row = 0, lastX = Number.NaN, lastZ = Number.NaN; row < x.length; row++) {
      const atX = x[row] / spacing + 0.1 * bendX[row];
      const atZ = z[row] / spacing + 0.1 * bendZ[row];
      const cellX = Math.floor(atX);
      const cellZ = Math.floor(atZ);
      if (cellX !== lastX || cellZ !== lastZ) {
        const name = `${cellX},${cellZ}`;
        near = known.get(name) ?? neighbourhoodOf(hash, cellX, cellZ, loops, chambers, chamberWidth / 2 / spacing);
        if (known.size > MOST_KNOWN) known.clear();
        known.set(name, near);
        lastX = cellX;
        lastZ = cellZ;
      }
      swells[row] = lerp(1, SWELL, (swells[row] + 1) / 2);
      across[row] = (toLinks(near.links, atX - cellX, atZ - cellZ) * spacing) / ((width / 2) * swells[row]);
      room[row] = toRooms(near.rooms, atX - cellX, atZ - cellZ);
      floors[row] += undulation * waves[row];
    }
    return sampleColumns(samples, (y, at) => valueAt(across[at], room[at], swells[at], y - floors[at]));
  }

  return {
    sample,
    interval(region, lattice) {
      const [lowest, highest] = heightsUnder(floor, region, lattice);
      const above = region.min[1] - highest - undulation;
      const below = lowest - undulation - region.max[1];
      // Above the floor, the value is least in the middle of the greatest vault.
      const least = above > 0 ? valueAt(0, 0, SWELL, above) : -tunnelScale - roomScale;
      return [
        (below > 0 ? below : Math.min(least, above > 0 ? least : 0) - BLEND * tunnelScale) * (1 - 1e-9),
        Infinity,
      ];
    },
  };
}
