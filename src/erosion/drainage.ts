// Where water goes. The order is a least-cost search from the outlets (Ehlschlaeger 1989), which crosses each hollow by
// its lowest pass. Directions are continuous (Tarboton 1997), so that channels do not follow the lattice.

import { type Lattice, rangeOf } from '../values/samples.js';

const UNSEEN = 0;
const QUEUED = 1;
const DONE = 2;
/** The eight neighbours in turn around a sample. Even ones share a row or a column with it. */
const AROUND_X = [1, 1, 0, -1, -1, -1, 0, 1];
const AROUND_Z = [0, 1, 1, 1, 0, -1, -1, -1];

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
  private readonly state: Uint8Array;
  private readonly onEdge: Uint8Array;
  /** The queue: a ring of samples for each thin band of heights. `last` enters a ring, and `next` follows it. */
  private readonly last: Int32Array;
  private readonly next: Int32Array;
  private readonly columns: number;
  private readonly offsets: Int32Array;
  private readonly lengths: Float64Array;
  private readonly drops = new Float64Array(8);

  constructor({ x, z }: Lattice) {
    const count = x.count * z.count;
    this.columns = x.count;
    this.order = new Int32Array(count);
    this.first = new Int32Array(count);
    this.second = new Int32Array(count);
    this.share = new Float32Array(count);
    this.run = new Float32Array(count);
    this.state = new Uint8Array(count);
    this.next = new Int32Array(count);
    this.last = new Int32Array(Math.min(count, 65536));
    this.offsets = Int32Array.from(AROUND_X, (dx, k) => dx + AROUND_Z[k] * x.count);
    this.lengths = Float64Array.from(AROUND_X, (dx, k) =>
      Math.sqrt(dx * dx * x.step * x.step + AROUND_Z[k] * AROUND_Z[k] * z.step * z.step),
    );
    this.onEdge = new Uint8Array(count).fill(1);
    for (let row = 1; row < z.count - 1; row++) this.onEdge.fill(0, row * x.count + 1, (row + 1) * x.count - 1);
  }

  /** Water leaves over the edges, and wherever the ground is at or below `baseLevel`. */
  route(heights: Float64Array, baseLevel: number): void {
    const { order, first, second, share, run, state, onEdge, last, next, offsets, lengths, drops, columns } = this;
    const count = heights.length;
    const [low, high] = rangeOf(heights);
    const scale = high - low > 1e-9 ? (last.length - 1) / (high - low) : 0;
    let lowest = 0;
    const enqueue = (at: number, from: number): void => {
      const band = ((heights[at] - low) * scale) | 0;
      const tail = last[band];
      next[at] = tail < 0 ? at : next[tail];
      if (tail >= 0) next[tail] = at;
      last[band] = at;
      if (band < lowest) lowest = band;
      state[at] = QUEUED;
      first[at] = from;
    };
    last.fill(-1);
    state.fill(UNSEEN);
    for (let at = 0; at < count; at++) if (onEdge[at] || heights[at] <= baseLevel) enqueue(at, at);

    for (let done = 0; done < count; done++) {
      while (last[lowest] < 0) lowest++;
      const tail = last[lowest];
      const at = next[tail];
      if (at === tail) last[lowest] = -1;
      else next[tail] = next[at];
      order[done] = at;
      state[at] = DONE;

      const height = heights[at];
      const edge = onEdge[at];
      let steepest = -1;
      let slope = 0;
      for (let k = 0; k < 8; k++) {
        const other = at + offsets[k];
        drops[k] = 0;
        if (edge && (other < 0 || other >= count || other % columns !== (at % columns) + AROUND_X[k])) continue;
        if (state[other] === UNSEEN) enqueue(other, at);
        else if (state[other] === DONE) {
          const drop = height - heights[other];
          drops[k] = drop;
          if (drop > slope * lengths[k]) {
            slope = drop / lengths[k];
            steepest = k;
          }
        }
      }
      if (steepest < 0 || height <= baseLevel) {
        // In a hollow the water goes back the way the search came, which is uphill.
        second[at] = first[at];
        share[at] = 0;
        run[at] = lengths[0];
        continue;
      }

      // The water crosses the triangle between a straight neighbour and a diagonal one.
      const before = (steepest + 7) & 7;
      const after = (steepest + 1) & 7;
      const beside = drops[before] * lengths[after] > drops[after] * lengths[before] ? before : after;
      const straight = steepest & 1 ? beside : steepest;
      const diagonal = steepest & 1 ? steepest : beside;
      const along = lengths[straight];
      const across = lengths[(straight + 2) & 7];
      const turn = ((drops[diagonal] - drops[straight]) * along * along) / (drops[straight] * across * across);
      const part = drops[straight] > 0 ? Math.min(Math.max(turn, 0), 1) : 1;
      first[at] = at + offsets[part < 1 ? straight : diagonal];
      second[at] = at + offsets[part > 0 ? diagonal : straight];
      share[at] = part;
      run[at] = Math.sqrt(along * along + part * part * across * across);
    }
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
}
