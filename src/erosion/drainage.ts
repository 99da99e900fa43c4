// Where water goes. Directions are continuous (Tarboton 1997), so that channels do not follow the lattice.

import type { Lattice } from '../values/samples.js';
import { Basins } from './basins.js';
import { type Neighbours, neighboursOn } from './neighbours.js';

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
  private readonly neighbours: Neighbours;
  private readonly basins: Basins;
  /** Which neighbour is each sample's steepest way down. */
  private readonly steepest: Uint8Array;
  private readonly listed: Uint8Array;

  constructor(lattice: Lattice) {
    const { x, z } = lattice;
    const count = x.count * z.count;
    this.order = new Int32Array(count);
    this.first = new Int32Array(count);
    this.second = new Int32Array(count);
    this.share = new Float32Array(count);
    this.run = new Float32Array(count);
    this.neighbours = neighboursOn(lattice);
    this.basins = new Basins(this.neighbours);
    this.steepest = new Uint8Array(count);
    this.listed = new Uint8Array(count);
  }

  /** Water leaves over the edges, and wherever the ground is at or below `baseLevel`. */
  route(heights: Float64Array, baseLevel: number): void {
    this.descend(heights, baseLevel);
    this.basins.open(this.first, heights, baseLevel);
    this.divide(heights);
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

  private descend(heights: Float64Array, baseLevel: number): void {
    const { first, steepest } = this;
    const { offsets, sides, lengths } = this.neighbours;
    const perLength = lengths.map((length) => 1 / length);
    for (let at = 0; at < heights.length; at++) {
      const height = heights[at];
      const around = 8 * sides[at];
      let best = 0;
      let most = 0;
      for (let k = 0; k < 8; k++) {
        const slope = (height - heights[at + offsets[around + k]]) * perLength[k];
        if (slope <= most) continue;
        most = slope;
        best = k;
      }
      steepest[at] = best;
      first[at] = most > 0 && height > baseLevel ? at + offsets[around + best] : at;
    }
  }

  /** Water crosses the triangle between a straight neighbour and a diagonal one, and so is shared between them. */
  private divide(heights: Float64Array): void {
    const { first, second, share, run, steepest } = this;
    const { offsets, sides, lengths } = this.neighbours;
    const { labels } = this.basins;
    for (let at = 0; at < heights.length; at++) {
      const k = steepest[at];
      const around = 8 * sides[at];
      const before = at + offsets[around + ((k + 7) & 7)];
      const after = at + offsets[around + ((k + 1) & 7)];
      const turn = heights[before] < heights[after] ? 7 : 1;
      const beside = turn === 7 ? before : after;
      const drop = heights[at] - heights[first[at]];
      const dropBeside = heights[at] - heights[beside];
      const straight = k & 1 ? (k + turn) & 7 : k;
      const along = lengths[straight];
      const across = lengths[(straight + 2) & 7];
      const dropAlong = k & 1 ? dropBeside : drop;
      const dropAcross = k & 1 ? drop - dropBeside : dropBeside - drop;
      const diagonal = Math.min((dropAcross * along * along) / (dropAlong * across * across), 1);
      // Water that is led out of a hollow, or could stray into another basin, might come round again if it were shared.
      const free = first[at] === at + offsets[around + k] && labels[beside] === labels[at];
      if (free && drop > 0 && dropBeside > 0 && diagonal > 0) {
        second[at] = beside;
        share[at] = k & 1 ? 1 - diagonal : diagonal;
        run[at] = Math.sqrt(along * along + diagonal * diagonal * across * across);
      } else {
        second[at] = first[at];
        share[at] = 0;
        run[at] = lengths[k];
      }
    }
  }

  /**
   * Lists the samples row by row, each after whatever lies downstream of it. Unlike an order by height, this keeps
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
