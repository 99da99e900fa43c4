// A least-cost search from the outlets (Ehlschlaeger 1989), which enters each hollow by its lowest pass.

import { type Lattice, rangeOf } from '../values/samples.js';

/** The eight neighbours in turn around a sample. Even ones share a row or a column with it. */
export const AROUND_X = [1, 1, 0, -1, -1, -1, 0, 1];
export const AROUND_Z = [0, 1, 1, 1, 0, -1, -1, -1];
/** In place of a neighbour: the search began here. */
export const START = 8;

const QUEUED = 16;
const DONE = 32;
const ON_EDGE = 64;
const MOST_BANDS = 65536;

export class Flood {
  /** How far each neighbour lies in the arrays. */
  readonly offsets: Int32Array;
  /** For each sample, a bit for each neighbour that was reached before it. Water may go only to those. */
  readonly earlier: Uint8Array;
  /** Flags, over the neighbour from which the sample was reached. */
  private readonly state: Uint8Array;
  /** The queue is a ring of samples for each thin band of heights. `last` enters a ring, and `next` follows it. */
  private readonly last: Int32Array;
  private readonly next: Int32Array;
  /** Each sample's band. */
  private readonly bands: Uint16Array;
  private readonly columns: number;
  private lowest = 0;

  constructor({ x, z }: Lattice) {
    const count = x.count * z.count;
    this.columns = x.count;
    this.offsets = Int32Array.from(AROUND_X, (dx, k) => dx + AROUND_Z[k] * x.count);
    this.earlier = new Uint8Array(count);
    this.state = new Uint8Array(count);
    this.last = new Int32Array(Math.min(count, MOST_BANDS));
    this.next = new Int32Array(count);
    this.bands = new Uint16Array(count);
  }

  /** The neighbour from which a sample was reached, or START. */
  cameFrom(at: number): number {
    return this.state[at] & (QUEUED - 1);
  }

  /** Starts from the edges, and from wherever the ground is at or below `baseLevel`. */
  search(heights: Float64Array, baseLevel: number): void {
    const { earlier, state, last, next, offsets, columns } = this;
    const count = heights.length;
    this.begin(heights, baseLevel);
    for (let done = 0; done < count; done++) {
      while (last[this.lowest] < 0) this.lowest++;
      const tail = last[this.lowest];
      const at = next[tail];
      if (at === tail) last[this.lowest] = -1;
      else next[tail] = next[at];
      state[at] |= DONE;

      const edge = state[at] & ON_EDGE;
      let before = 0;
      for (let k = 0; k < 8; k++) {
        const other = at + offsets[k];
        if (edge && (other < 0 || other >= count || other % columns !== (at % columns) + AROUND_X[k])) continue;
        if (state[other] === 0) this.enqueue(other, (k + 4) & 7);
        before |= ((state[other] & DONE) >> 5) << k;
      }
      earlier[at] = before;
    }
  }

  private begin(heights: Float64Array, baseLevel: number): void {
    const { state, last, bands, columns } = this;
    const [low, high] = rangeOf(heights);
    const scale = high - low > 1e-9 ? (last.length - 1) / (high - low) : 0;
    last.fill(-1);
    state.fill(ON_EDGE);
    for (let from = columns; from + columns < state.length; from += columns)
      state.fill(0, from + 1, from + columns - 1);
    this.lowest = 0;
    for (let at = 0; at < heights.length; at++) {
      bands[at] = (heights[at] - low) * scale;
      if (state[at] || heights[at] <= baseLevel) this.enqueue(at, START);
    }
  }

  private enqueue(at: number, from: number): void {
    const { last, next } = this;
    const band = this.bands[at];
    const tail = last[band];
    next[at] = tail < 0 ? at : next[tail];
    if (tail >= 0) next[tail] = at;
    last[band] = at;
    if (band < this.lowest) this.lowest = band;
    this.state[at] |= QUEUED | from;
  }
}
