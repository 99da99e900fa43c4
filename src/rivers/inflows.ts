// Rivers that come in over the world's edge, with water from land that lies beyond it.

import { clamp } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';
import { type Drainage, OUTLET } from './drainage.js';
import type { Relief } from './relief.js';

/** The share of a side, either way from where an inflow is asked for, in which its lowest place is sought. */
const LEEWAY = 0.05;

/** A river that comes in over the edge of the bounds. */
export interface Inflow {
  /** It enters by the edge that is nearest to this place. */
  readonly at: Vec2;
  /** Metres across it there. Default: four times a spring's. */
  readonly width?: number;
}

export interface Inlet {
  /** The node on the edge, and its neighbour within. */
  readonly edge: number;
  readonly source: number;
}

/** The nodes of the side nearest to a place, the step from them inward, and which of them is nearest. */
function sideNear({ lattice }: Relief, bounds: Box, at: Vec2): { nodes: number[]; inward: number; nearest: number } {
  const [columns, rows] = [lattice.x.count, lattice.z.count];
  const gaps = [at[0] - bounds[0], at[1] - bounds[1], bounds[2] - at[0], bounds[3] - at[1]];
  const side = gaps.indexOf(Math.min(...gaps));
  const first = [0, 0, columns - 1, columns * (rows - 1)][side];
  const [axis, stride, place] = side % 2 === 0 ? [lattice.z, columns, at[1]] : [lattice.x, 1, at[0]];
  return {
    nodes: Array.from({ length: axis.count }, (_, along) => first + along * stride),
    inward: [1, columns, -1, -columns][side],
    nearest: clamp(Math.round(place / axis.step) - axis.start, 1, axis.count - 2),
  };
}

/**
 * Water leaves by any edge, so that of an inflow would turn straight back. This raises the edge to either side, in the
 * relief alone, to `rim` metres above the inlet: as far as the corner, or a place that lies well below. Undefined if the
 * inlet is in the sea, or the world too narrow for one.
 */
export function openInlet(relief: Relief, bounds: Box, { at }: Inflow, rim: number): Inlet | undefined {
  const { lattice, heights, seaLevel } = relief;
  if (Math.min(lattice.x.count, lattice.z.count) < 4) return undefined;
  const { nodes, inward, nearest } = sideNear(relief, bounds, at);
  const leeway = Math.ceil(LEEWAY * nodes.length);
  const within = (along: number): number => heights[nodes[along] + inward];
  let lowest = nearest;
  for (let along = Math.max(nearest - leeway, 1); along <= Math.min(nearest + leeway, nodes.length - 2); along++)
    if (within(along) < within(lowest)) lowest = along;
  const floor = within(lowest);
  if (floor <= seaLevel) return undefined;
  const isClosed = (node: number | undefined): node is number =>
    node !== undefined && heights[node] > Math.max(floor - rim, seaLevel);
  for (const way of [-1, 1])
    for (let along = lowest; along === lowest || isClosed(nodes[along]); along += way)
      heights[nodes[along]] = Math.max(heights[nodes[along]], floor + rim);
  return { edge: nodes[lowest], source: nodes[lowest] + inward };
}

/** Adds square metres to what drains through a node, and through all below it. */
export function pour(areas: Float64Array, { receivers }: Drainage, from: number, area: number): void {
  for (let node = from; node !== OUTLET; node = receivers[node]) areas[node] += area;
}
