// How wet and how warm the ground is, which decides its biomes.

import { clamp, smoothstep } from '../math/scalar.js';
import type { Ground, GroundPatch, Land } from '../values/land.js';
import { type Lattice, padLattice, toPositions } from '../values/samples.js';
import { distancesToWorks } from './land-queries.js';

export interface ClimateOptions {
  /** From 0 to 1, before hollows and water add to it. */
  wetness: (lattice: Lattice) => Float64Array;
  /** How much wetter a hollow is than a level place, and a ridge drier. */
  hollows: number;
  /** Metres from a river or lake within which the ground is wetter. */
  waterReach: number;
  /** Degrees Celsius at height zero. */
  temperature: (lattice: Lattice) => Float64Array;
  /** Degrees lost for each kilometre of height. */
  lapse: number;
  /** Degrees gained by a wall that faces south, and lost by one that faces north. */
  aspect: number;
}

/** A place is compared with the ground this far around it, in metres, within these numbers of cells. */
const HOLLOW_RADIUS = 40;
const HOLLOW_CELLS = [2, 20];
/** A hollow has half its effect when it is this share of that radius deep. */
const HALF_DEPTH = 0.03;

function hollowRadius({ cellSize }: Ground): number {
  const cell = Math.max(...cellSize);
  return clamp(HOLLOW_RADIUS, HOLLOW_CELLS[0] * cell, HOLLOW_CELLS[1] * cell);
}

/** How far beyond a place the land decides its climate. */
export function climateReach(ground: Ground, waterReach: number): number {
  return Math.max(hollowRadius(ground), waterReach) + 2 * Math.max(...ground.cellSize);
}

/** Means along the rows, weighted to the middle, written as columns: done twice, it blurs both ways. */
function blurAndTurn(values: Float64Array, columns: number, radius: number): Float64Array {
  const rows = values.length / columns;
  const turned = new Float64Array(rows * (columns - 2 * radius));
  const total = (radius + 1) * (radius + 1);
  for (let row = 0; row < rows; row++) {
    for (let column = radius; column < columns - radius; column++) {
      // Summed afresh, since a running sum would round differently in each tile.
      const at = row * columns + column;
      let sum = (radius + 1) * values[at];
      for (let away = 1; away <= radius; away++) sum += (radius + 1 - away) * (values[at - away] + values[at + away]);
      turned[(column - radius) * rows + row] = sum / total;
    }
  }
  return turned;
}

function addHollows(wetness: Float64Array, ground: Ground, { lattice, heights }: GroundPatch, amount: number): void {
  const metres = hollowRadius(ground);
  const radius = Math.floor(metres / Math.max(lattice.x.step, lattice.z.step));
  if (radius === 0 || amount === 0) return;
  const padded = padLattice(lattice, radius);
  const around = blurAndTurn(blurAndTurn(ground.heights(padded), padded.x.count, radius), padded.z.count, radius);
  for (let at = 0; at < wetness.length; at++) {
    const depth = around[at] - heights[at];
    wetness[at] += (amount * depth) / (Math.abs(depth) + HALF_DEPTH * metres);
  }
}

/** From 0 to 1 for each sample. */
export function wetnessOf(land: Land, patch: GroundPatch, options: ClimateOptions): Float64Array {
  const { waterReach } = options;
  const wetness = options.wetness(patch.lattice);
  addHollows(wetness, land.surface, patch, options.hollows);
  const waters = waterReach > 0 ? land.works.filter(({ role }) => role === 'water') : [];
  const distances = waters.length > 0 ? distancesToWorks(waters, toPositions(patch.lattice), waterReach) : undefined;
  for (let at = 0; at < wetness.length; at++) {
    const own = clamp(wetness[at], 0, 1);
    const nearness = distances ? 1 - smoothstep(0, waterReach, distances[at]) : 0;
    wetness[at] = own + (1 - own) * nearness * nearness;
  }
  return wetness;
}

/** Degrees Celsius for each sample. */
export function temperatureOf({ lattice, heights, normals }: GroundPatch, options: ClimateOptions): Float64Array {
  const temperatures = options.temperature(lattice);
  for (let at = 0; at < heights.length; at++) {
    temperatures[at] += options.aspect * normals[3 * at + 2] - (options.lapse * heights[at]) / 1000;
  }
  return temperatures;
}
