// What a field's intervals prove about where its surface is not.

import { intervalOf } from '../values/intervals.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import type { Lattice } from '../values/samples.js';
import { perAxis } from '../values/vectors.js';
import type { DistanceField } from './distance-field.js';

/** A value nearer zero than this could be zero, and so air, as an f32. */
const LEAST_SOLID = -1e-30;
const WORLD = LIMITS.coordinate;

/** What a region is full of, or undefined if the surface may pass through it. With a lattice, only its samples count. */
export function fillOf(field: DistanceField, region: Extent, lattice?: Lattice): 'air' | 'solid' | undefined {
  const [low, high] = intervalOf(field, region, lattice);
  return low >= 0 ? 'air' : high < LEAST_SOLID ? 'solid' : undefined;
}

/** All of `within` that lies beyond a place on an axis, in a direction. */
export function beyond(within: Extent, axis: number, direction: number, place: number): Extent {
  const end = (ends: Extent['min'], sign: number): Extent['min'] =>
    perAxis((each) => (each === axis && sign !== direction ? place : Math.min(Math.max(ends[each], -WORLD), WORLD)));
  return { min: end(within.min, -1), max: end(within.max, 1) };
}

/** Whole cells that hold all the surface within a box, with one to spare. Infinite where nothing rules it out. */
export function extentOfSurface(field: DistanceField, within: Extent, cellSize: number): Extent {
  const edge = (axis: number, direction: number): number => {
    const isEmptyFrom = (cell: number): boolean =>
      fillOf(field, beyond(within, axis, direction, direction * cell * cellSize)) !== undefined;
    const ends = [within.min[axis], within.max[axis]].map((end) => direction * end);
    let inside = Math.floor(Math.max(Math.min(...ends), -WORLD) / cellSize);
    let outside = Math.floor(Math.min(Math.max(...ends), 0.999 * WORLD) / cellSize);
    if (!isEmptyFrom(outside)) return direction * Math.max(...ends);
    while (outside - inside > 1) {
      const middle = Math.floor((inside + outside) / 2);
      if (isEmptyFrom(middle)) outside = middle;
      else inside = middle;
    }
    return direction * Math.min((outside + 1) * cellSize, Math.max(...ends)) + 0;
  };
  return { min: perAxis((axis) => edge(axis, -1)), max: perAxis((axis) => edge(axis, 1)) };
}
