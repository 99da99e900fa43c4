// Where water goes: a priority flood (Barnes, Lehman and Mulla 2014) that takes the lowest ground first inside
// depressions too (Metz, Mitasova and Harmon 2011), so that paths follow their floors and leave by their lowest pass.

import { hashInteger, unitFloat } from '../math/hash.js';
import { hypot } from '../math/scalar.js';
import { MinHeap } from '../path/min-heap.js';
import type { Relief } from './relief.js';

/** The receiver of a node in the sea or on the world's edge. */
export const OUTLET = -1;
const QUEUED = 1;
const DRAINED = 2;
const AROUND_X = [1, 1, 0, -1, -1, -1, 0, 1];
const AROUND_Z = [0, 1, 1, 1, 0, -1, -1, -1];
const NODES_PER_STEP = 65_536;

export interface Drainage {
  /** The node that each one drains to. */
  readonly receivers: Int32Array;
  /** Every node, each after its receiver. */
  readonly order: Int32Array;
  /** The height to which water must rise at each node to get away. */
  readonly spills: Float64Array;
}

/** Yields how far it is, from 0 to 1. */
export function* drain({ lattice, heights, seaLevel }: Relief, hash: number): Generator<number, Drainage, void> {
  const [columns, rows] = [lattice.x.count, lattice.z.count];
  const count = heights.length;
  const receivers = new Int32Array(count).fill(OUTLET);
  const order = new Int32Array(count);
  const spills = new Float64Array(count);
  const states = new Uint8Array(count);
  const closeness = AROUND_X.map((x, way) => 1 / hypot(x * lattice.x.step, AROUND_Z[way] * lattice.z.step));
  const queue = new MinHeap();
  const isOutlet = (node: number, column: number, row: number): boolean =>
    column === 0 || row === 0 || column === columns - 1 || row === rows - 1 || heights[node] <= seaLevel;

  let spill = -Infinity;
  const visit = (node: number): void => {
    const column = node % columns;
    const row = (node - column) / columns;
    const height = heights[node];
    // Slopes are weighted by chance, or an even hillside would drain along the lattice's eight directions alone.
    const diagonalWeight = 0.75 + 0.5 * unitFloat(hashInteger(hash, node));
    let steepest = -Infinity;
    let receiver = OUTLET;
    for (let way = 0; way < 8; way++) {
      const x = column + AROUND_X[way];
      const z = row + AROUND_Z[way];
      if (x < 0 || z < 0 || x === columns || z === rows) continue;
      const next = z * columns + x;
      if (states[next] === DRAINED) {
        const fall = height - heights[next];
        const slope = fall > 0 ? fall * closeness[way] * (way & 1 ? diagonalWeight : 1) : fall;
        if (slope <= steepest) continue;
        steepest = slope;
        receiver = next;
      } else if (states[next] !== QUEUED) {
        states[next] = QUEUED;
        queue.push(next, heights[next]);
      }
    }
    if (!isOutlet(node, column, row)) receivers[node] = receiver;
    states[node] = DRAINED;
    spill = Math.max(spill, height);
    spills[node] = spill;
  };

  const sea: number[] = [];
  for (let node = 0; node < count; node++) {
    if (!isOutlet(node, node % columns, Math.floor(node / columns))) continue;
    states[node] = QUEUED;
    if (heights[node] <= seaLevel) sea.push(node);
    else queue.push(node, heights[node]);
  }
  for (let done = 0; done < count; done++) {
    order[done] = done < sea.length ? sea[done] : queue.pop();
    visit(order[done]);
    if ((done + 1) % NODES_PER_STEP === 0) yield done / count;
  }
  return { receivers, order, spills };
}

/** The square metres that drain through each node, its own cell included. */
export function accumulate({ lattice }: Relief, { receivers, order }: Drainage): Float64Array {
  const areas = new Float64Array(order.length).fill(lattice.x.step * lattice.z.step);
  for (let at = order.length - 1; at >= 0; at--) {
    const node = order[at];
    if (receivers[node] !== OUTLET) areas[receivers[node]] += areas[node];
  }
  return areas;
}
