import type { Seed } from '../math/hash.js';
import { clamp, lerp } from '../math/scalar.js';
import { sampleNoise } from '../noise/index.js';
import type { Box, Vec2 } from '../values/box.js';
import type { Ground } from '../values/land.js';
import type { Axis, Lattice } from '../values/samples.js';

/** About the most samples that water is routed over, however large the world. */
const MAX_SAMPLES = 1_000_000;
/** Metres. A finer lattice finds the same valleys, only more slowly. */
const USUAL_STEP = 4;
const MIN_SAMPLES_ACROSS = 128;
/** Metres by which ground is made to fall toward the world's edge, and to undulate, so that a plain drains too. */
const FALL = 0.5;
const UNDULATION = 0.12;

/** The ground on the lattice that water is routed over. */
export interface Relief {
  readonly lattice: Lattice;
  /** Never above the true ground. Sea lies at `seaLevel` exactly. */
  readonly heights: Float64Array;
  /** -Infinity where there is no sea. */
  readonly seaLevel: number;
  /** The longer side of a cell, in metres. */
  readonly step: number;
}

function axisWithin(low: number, high: number, cell: number, wanted: number): Axis {
  const least = Math.ceil((high - low) / cell / MAX_SAMPLES);
  const step = cell * Math.max(Math.round(wanted / cell), least, 1);
  const start = Math.ceil(low / step) + 0;
  return { start, count: Math.max(Math.floor(high / step) - start + 1, 1), step };
}

export function sampleRelief(ground: Ground, bounds: Box, seaLevel: number, seed: Seed): Relief {
  const [width, depth] = [bounds[2] - bounds[0], bounds[3] - bounds[1]];
  const side = Math.sqrt(width * depth);
  const wanted = Math.max(Math.min(USUAL_STEP, side / MIN_SAMPLES_ACROSS), side / Math.sqrt(MAX_SAMPLES));
  const x = axisWithin(bounds[0], bounds[2], ground.cellSize[0], wanted);
  const z = axisWithin(bounds[1], bounds[3], ground.cellSize[1], wanted);
  const lattice = { x, z };
  const step = Math.max(x.step, z.step);
  const heights = ground.heights(lattice);
  const waves = sampleNoise(lattice, { seed, wavelength: 40 * step, octaves: 3, amplitude: 1 });
  const scale = Math.min(step / USUAL_STEP, 1);
  for (let row = 0, node = 0; row < z.count; row++) {
    for (let column = 0; column < x.count; column++, node++) {
      const u = (2 * column) / x.count - 1;
      const v = (2 * row) / z.count - 1;
      const drop = scale * ((FALL * (u * u + v * v)) / 2 + UNDULATION * (1 + waves[node]));
      const aboveSea = heights[node] - seaLevel;
      heights[node] = aboveSea <= 0 ? seaLevel : heights[node] - drop * Math.min(aboveSea / 2, 1);
    }
  }
  return { lattice, heights, seaLevel, step };
}

export function nodeX({ x }: Lattice, node: number): number {
  return (x.start + (node % x.count)) * x.step;
}

export function nodeZ({ x, z }: Lattice, node: number): number {
  return (z.start + Math.floor(node / x.count)) * z.step;
}

/** Interpolates a lattice's values; beyond its edges they go on unchanged. */
export function valueAt(lattice: Lattice, values: ArrayLike<number>, x: number, z: number): number {
  const columns = lattice.x.count;
  const u = clamp(x / lattice.x.step - lattice.x.start, 0, columns - 1);
  const v = clamp(z / lattice.z.step - lattice.z.start, 0, lattice.z.count - 1);
  const west = Math.floor(u);
  const east = Math.ceil(u);
  const north = Math.floor(v) * columns;
  const south = Math.ceil(v) * columns;
  return lerp(
    lerp(values[north + west], values[north + east], u - west),
    lerp(values[south + west], values[south + east], u - west),
    v - Math.floor(v),
  );
}

/** The ground sample that a node is. */
export function placeOf(lattice: Lattice, node: number, cellSize: Vec2): Vec2 {
  return [Math.round(nodeX(lattice, node) / cellSize[0]) + 0, Math.round(nodeZ(lattice, node) / cellSize[1]) + 0];
}
