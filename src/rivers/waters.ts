// The plan of a world's rivers and lakes, as plain data, and the proportions that all its users share.

import { hypot } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';
import type { Lattice } from '../values/samples.js';
import type { Columns } from './line.js';

/** Metres by which ground beside the water stands above it at the least, so that its edge is hidden. */
export const TUCK = 0.02;

/**
 * A line with water to either side. Per station: the water's `level` and full `width`, and the metres of `bank` over
 * which the ground returns to what it was.
 */
export type WaterLine = Columns<'level' | 'width' | 'bank'>;

export interface River {
  /** The ground sample at its source, which names it. */
  readonly place: Vec2;
  readonly line: WaterLine;
  /** The height of the water's triangles at each station. */
  readonly surface: Float64Array;
  /** The lake that it leaves, unless it rises at a spring. */
  readonly fromLake?: number;
  /** Set if it comes in over the world's edge. */
  readonly fromEdge?: true;
  readonly end: 'river' | 'lake' | 'sea' | 'edge';
  /** The river or the lake that it ends in. */
  readonly into?: number;
  /** The square metres that drain to its last station. */
  readonly catchment: number;
}

export interface Lake {
  /** The ground sample at its outlet, which names it. */
  readonly place: Vec2;
  readonly level: number;
  /** Loops with the lake to their right: its outline, then its islands. */
  readonly shores: readonly WaterLine[];
}

export interface Waters {
  readonly bounds: Box;
  readonly cellSize: Vec2;
  /** -Infinity where there is no sea. */
  readonly seaLevel: number;
  /** The square metres that must drain to a stream for it to be a river. */
  readonly catchment: number;
  /** Each after the river that it joins. */
  readonly rivers: readonly River[];
  readonly lakes: readonly Lake[];
  /** In pairs: the number of a ground sample whose water stands lower than its river's line says, and its level. */
  readonly lowered: Float64Array;
  /** How much water gathers in the soil, from 0 to 255. */
  readonly damp: { readonly lattice: Lattice; readonly values: Uint8Array };
}

/** The longest edge of a ground triangle. */
export function diagonalOf(cellSize: Vec2): number {
  return hypot(cellSize[0], cellSize[1]);
}

/** A parabolic bed is wet all along its middle, however it lies on the triangles, if it is wider than their diagonal. */
export function leastWidth(cellSize: Vec2): number {
  return 1.2 * diagonalOf(cellSize);
}

export function depthFor(width: number): number {
  return Math.min(0.2 * width, 0.35 + 0.06 * width);
}

/** How far banks stand above the water. */
export function freeboardFor(width: number): number {
  return 0.7 * depthFor(width);
}

/**
 * The ground triangle at a position. Its corners are the samples east and south of (`column`, `row`), with those
 * weights, and the one `far` (0 or 1) samples from there along both axes.
 */
export function triangleAt(
  x: number,
  z: number,
  cellSize: Vec2,
): Record<'column' | 'row' | 'far' | 'east' | 'south', number> {
  const column = Math.floor(x / cellSize[0]);
  const row = Math.floor(z / cellSize[1]);
  const u = x / cellSize[0] - column;
  const v = z / cellSize[1] - row;
  return u + v > 1 ? { column, row, far: 1, east: 1 - v, south: 1 - u } : { column, row, far: 0, east: u, south: v };
}
