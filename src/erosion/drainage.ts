// Where water goes. Directions are continuous (Tarboton 1997), so that channels do not follow the lattice.

import { hypot } from '../math/scalar.js';
import type { Lattice } from '../values/samples.js';
import { AROUND_X, AROUND_Z, Flood, START } from './flood.js';

/** The flow over one lattice. Its arrays are reused each time that it is routed. */
export class Drainage {
  /** Every sample, after those that it drains to. */
  readonly order: Int32Array;
  /** The two neighbours that each sample drains to. An outlet drains to itself. */
  readonly first: Int32Array;
  readonly second: Int32Array;
  /** The share of the water that goes to `second`. */
  readonly share: Float32Array;
  /** Metres to where the water lands. */
  readonly run: Float32Array;
  private readonly flood: Flood;
  /** Metres to each neighbour. */
  private readonly lengths: Float64Array;
  private readonly listed: Uint8Array;

  constructor(lattice: Lattice) {
    const { x, z } = lattice;
    const count = x.count * z.count;
    this.order = new Int32Array(count);
    this.first = new Int32Array(count);
    this.second = new Int32Array(count);
    this.share = new Float32Array(count);
    this.run = new Float32Array(count);
    this.flood = new Flood(lattice);
    this.lengths = Float64Array.from(AROUND_X, (dx, k) => hypot(dx * x.step, AROUND_Z[k] * z.step));
    this.listed = new Uint8Array(count);
  }

  /** Water leaves over the edges, and wherever the ground is at or below `baseLevel`. */
  route(heights: Float64Array, baseLevel: number): void {
    this.flood.search(heights, baseLevel);
    this.aim(heights, baseLevel);
    this.sort();
  }

  /** Adds each sample's amount to all that lie downstream of it. */
  accumulate(amounts: Float32Array): void {
    const { order, first, second, share } = this;
    for (let rank = order.length - 1; rank >= 0; rank--) {
      const at = order[rank];
      if (first[at] === at) continue;
      const aside = amounts[at] * share[at];
      amounts[first[at]] += amounts[at] - aside;
      amounts[second[at]] += aside;
    }
  }

  private aim(heights: Float64Array, baseLevel: number): void {
    const { first, second, share, run, flood, lengths } = this;
    const { offsets, earlier } = flood;
    const perLength = lengths.map((length) => 1 / length);
    const slopes = new Float64Array(8);
    for (let at = 0; at < heights.length; at++) {
      const height = heights[at];
      const open = height > baseLevel ? earlier[at] : 0;
      let steepest = -1;
      let most = 0;
      for (let k = 0; k < 8; k++) {
        // A neighbour that is not open is read as the sample itself.
        const slope = (height - heights[at + (offsets[k] & -((open >> k) & 1))]) * perLength[k];
        slopes[k] = slope;
        if (slope <= most) continue;
        most = slope;
        steepest = k;
      }
      if (steepest < 0) {
        // In a hollow the water goes back the way the search came, which is uphill.
        const back = flood.cameFrom(at);
        first[at] = back === START ? at : at + offsets[back];
        second[at] = first[at];
        share[at] = 0;
        run[at] = lengths[back & 7];
        continue;
      }

      // The water crosses the triangle between a straight neighbour and a diagonal one.
      const before = (steepest + 7) & 7;
      const after = (steepest + 1) & 7;
      const beside = slopes[before] > slopes[after] ? before : after;
      const straight = steepest & 1 ? beside : steepest;
      const diagonal = steepest & 1 ? steepest : beside;
      const along = lengths[straight];
      const across = lengths[(straight + 2) & 7];
      const aside = slopes[diagonal] * lengths[diagonal] - slopes[straight] * along;
      const turn = (aside * along) / (slopes[straight] * across * across);
      const part = slopes[straight] > 0 ? Math.min(Math.max(turn, 0), 1) : 1;
      first[at] = at + offsets[part < 1 ? straight : diagonal];
      second[at] = at + offsets[part > 0 ? diagonal : straight];
      share[at] = part;
      run[at] = Math.sqrt(along * along + part * part * across * across);
    }
  }

  /**
   * Lists the samples row by row, each after whatever lies downstream of it. Unlike the order of the search, this keeps
   * to nearby memory. The far end of the list serves as the stack.
   */
  private sort(): void {
    const { order, first, second, listed } = this;
    const count = order.length;
    listed.fill(0);
    for (let start = 0, done = 0, top = count; start < count; start++) {
      if (!listed[start]) order[--top] = start;
      while (top < count) {
        const at = order[top];
        if (first[at] !== at && !listed[first[at]]) order[--top] = first[at];
        else if (second[at] !== at && !listed[second[at]]) order[--top] = second[at];
        else {
          top++;
          listed[at] = 1;
          order[done++] = at;
        }
      }
    }
  }
}
