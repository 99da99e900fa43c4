// Leads the water out of every hollow by its lowest pass. The search runs over whole basins, which are far fewer than
// samples (Cordonnier, Bovy and Braun 2019).

import { MinHeap } from '../path/min-heap.js';
import type { Neighbours } from './neighbours.js';

/** The label of all ground that drains to an outlet by itself. */
const OPEN = 0;
const UNLABELLED = -1;

/** The lowest way out that has been found for each closed basin. */
class Passes {
  readonly heights: Float64Array;
  /** The samples on its own side of the pass and on the far side: the same one, where water spills over an edge. */
  readonly inner: Int32Array;
  readonly outer: Int32Array;
  readonly queue = new MinHeap();

  constructor(basins: number) {
    this.heights = new Float64Array(basins).fill(Infinity);
    this.inner = new Int32Array(basins);
    this.outer = new Int32Array(basins);
  }

  offer(basin: number, height: number, inner: number, outer: number): void {
    if (height >= this.heights[basin]) return;
    this.heights[basin] = height;
    this.inner[basin] = inner;
    this.outer[basin] = outer;
    this.queue.push(basin, height);
  }
}

export class Basins {
  /** For each sample, the basin that it lay in before any was opened. */
  readonly labels: Int32Array;
  /** Links the samples on the rim of each basin. */
  private readonly next: Int32Array;

  constructor(private readonly neighbours: Neighbours) {
    this.labels = new Int32Array(neighbours.sides.length);
    this.next = new Int32Array(neighbours.sides.length);
  }

  /** `receivers` holds each sample's steepest way down, or itself. From each pit to its pass, they are turned uphill. */
  open(receivers: Int32Array, heights: Float64Array, baseLevel: number): void {
    const { labels, next } = this;
    const { offsets, sides } = this.neighbours;
    const basins = this.label(receivers, heights, baseLevel);
    const passes = new Passes(basins);
    const rims = this.findRims(heights, passes);
    passes.queue.push(OPEN, -Infinity);
    while (passes.queue.size > 0) {
      const basin = passes.queue.pop();
      if (passes.heights[basin] === -Infinity) continue;
      passes.heights[basin] = -Infinity;
      if (basin !== OPEN) turnAround(receivers, passes.inner[basin], passes.outer[basin]);
      for (let at = rims[basin]; at >= 0; at = next[at]) {
        for (let k = 0; k < 8; k++) {
          const other = at + offsets[8 * sides[at] + k];
          if (labels[other] !== basin) passes.offer(labels[other], Math.max(heights[at], heights[other]), other, at);
        }
      }
    }
  }

  /** Returns how many labels there are. */
  private label(receivers: Int32Array, heights: Float64Array, baseLevel: number): number {
    const { labels } = this;
    const { sides } = this.neighbours;
    let basins = OPEN + 1;
    labels.fill(UNLABELLED);
    for (let start = 0; start < labels.length; start++) {
      let end = start;
      while (labels[end] === UNLABELLED && receivers[end] !== end) end = receivers[end];
      if (labels[end] === UNLABELLED) labels[end] = sides[end] || heights[end] <= baseLevel ? OPEN : basins++;
      for (let at = start; at !== end; at = receivers[at]) labels[at] = labels[end];
    }
    return basins;
  }

  /** The first sample of each basin's rim. A rim on an edge is a way out. */
  private findRims(heights: Float64Array, passes: Passes): Int32Array {
    const { labels, next } = this;
    const { sides, columns } = this.neighbours;
    const rims = new Int32Array(passes.heights.length).fill(-1);
    for (let at = 0; at < labels.length; at++) {
      const own = labels[at];
      if (sides[at]) {
        if (own !== OPEN) passes.offer(own, heights[at], at, at);
      } else {
        const up = at - columns;
        const down = at + columns;
        const above = (labels[up - 1] ^ own) | (labels[up] ^ own) | (labels[up + 1] ^ own);
        const below = (labels[down - 1] ^ own) | (labels[down] ^ own) | (labels[down + 1] ^ own);
        if ((above | below | (labels[at - 1] ^ own) | (labels[at + 1] ^ own)) === 0) continue;
      }
      next[at] = rims[own];
      rims[own] = at;
    }
    return rims;
  }
}

/** Reverses the way from `inner` down to its pit, and leads it on to `outer`. */
function turnAround(receivers: Int32Array, inner: number, outer: number): void {
  for (let at = inner, to = outer; ; ) {
    const below = receivers[at];
    receivers[at] = to;
    if (below === at) return;
    to = at;
    at = below;
  }
}
