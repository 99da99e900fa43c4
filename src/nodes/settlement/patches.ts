// Pieces of ground that a settlement claims or coats.

import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import { createShapes, type Shapes } from '../../values/features.js';
import { type Axis, boxOfSamples, type Lattice, type Positions } from '../../values/samples.js';
import { distancesToClaims } from '../masonry/lots.js';

export interface Patch {
  readonly shape: Shapes;
  /** Metres beyond the shape. */
  readonly reach: number;
  readonly box: Box;
}

export function patchOf(geometry: Shapes['geometry'], corners: readonly Vec2[], reach: number): Patch {
  const shape = createShapes(geometry, [corners]);
  return { shape, reach, box: padBox(boxOfSamples(shape), reach) };
}

/** As `Works.distances`. `patchesIn` gives at least those that touch a box. */
export function distancesToPatches(
  patchesIn: (box: Box) => readonly Patch[],
  positions: Positions,
  maxDistance: number,
): Float64Array {
  if (positions.x.length === 0) return new Float64Array(0);
  const around = padBox(boxOfSamples(positions), maxDistance);
  const near = patchesIn(around).filter(({ box }) => boxesTouch(box, around));
  return distancesToClaims(near, positions, maxDistance);
}

/** At least the samples of a lattice that lie in a box. */
export function samplesIn({ x, z }: Lattice, box: Box): number[] {
  const span = ({ start, count, step }: Axis, low: number, high: number): Vec2 => [
    Math.max(Math.floor(low / step) - start, 0),
    Math.min(Math.ceil(high / step) - start, count - 1),
  ];
  const [[west, east], [north, south]] = [span(x, box[0], box[2]), span(z, box[1], box[3])];
  const samples: number[] = [];
  for (let row = north; row <= south; row++)
    for (let column = west; column <= east; column++) samples.push(row * x.count + column);
  return samples;
}
