import { cosDegrees, sinDegrees } from '../math/trigonometry.js';

/** One bit of a mask for each. */
const ARC_CANDIDATES = 32;
export const SHADOW_CELLS_PER_SPACING = 16;
/** The table reaches four spacings each way: as far as any gathered neighbour can be. */
export const SHADOW_CELLS = 8 * SHADOW_CELLS_PER_SPACING;
/** Half a table cell's diagonal, and a little for candidates that rounding has moved. */
const SLACK = 0.75;

/** Consecutive candidates on the circle one spacing from a point. */
export interface Arc {
  /** x and z of a unit vector for each candidate. */
  readonly directions: Float64Array;
  /** For each cell of a square table centred on the point, the candidates that a neighbour anywhere in it blocks. */
  readonly shadows: Int32Array;
  /** The mask of every candidate. */
  readonly all: number;
}

let last: { candidates: number; rim: readonly Arc[] } | undefined;

function castShadow(shadows: Int32Array, x: number, z: number, bit: number): void {
  const radius = SHADOW_CELLS_PER_SPACING - SLACK;
  for (let row = Math.floor(z - radius); row < z + radius; row++) {
    for (let column = Math.floor(x - radius); column < x + radius; column++) {
      const dx = column + 0.5 - x;
      const dz = row + 0.5 - z;
      if (dx * dx + dz * dz < radius * radius) shadows[row * SHADOW_CELLS + column] |= bit;
    }
  }
}

function makeArc(first: number, total: number): Arc {
  const count = Math.min(ARC_CANDIDATES, total - first);
  const directions = new Float64Array(2 * count);
  const shadows = new Int32Array(SHADOW_CELLS * SHADOW_CELLS);
  const centre = SHADOW_CELLS / 2;
  for (let index = 0; index < count; index++) {
    const x = cosDegrees(((first + index) * 360) / total);
    const z = sinDegrees(((first + index) * 360) / total);
    directions.set([x, z], 2 * index);
    castShadow(shadows, centre + x * SHADOW_CELLS_PER_SPACING, centre + z * SHADOW_CELLS_PER_SPACING, 1 << index);
  }
  return { directions, shadows, all: (-1 >>> (ARC_CANDIDATES - count)) | 0 };
}

/** The arcs of a circle of evenly spread candidates. The last one made is kept, since callers rarely vary it. */
export function rimOf(candidates: number): readonly Arc[] {
  if (last?.candidates !== candidates) {
    const length = Math.ceil(candidates / ARC_CANDIDATES);
    last = { candidates, rim: Array.from({ length }, (_, arc) => makeArc(arc * ARC_CANDIDATES, candidates)) };
  }
  return last.rim;
}
