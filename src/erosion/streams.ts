// What running water does to the ground. Incision follows the stream-power law and is solved implicitly from the
// outlets upward (Braun and Willett 2013), so it is stable at any strength and digs no pits.

import { hashInteger } from '../math/hash.js';
import { Drainage } from './drainage.js';
import { randomValues } from './refine.js';
import { positive, type Relief } from './relief.js';
import type { Stage } from './schedule.js';

/** A stream's power levels off at a catchment of this many cells: larger ones belong to coarser stages. */
const FULL_CATCHMENT = 400;
/** How much the rock's hardness varies from sample to sample. */
const HARDNESS = 0.3;
/** Beyond an edge, the ground is taken to go on falling for this many cells. */
const FALL_BEYOND_EDGE = 1.1;
/** A cut through a sill falls at this share of the usual slope. */
const BREACH_GRADE = 0.01;
/** A floor rises in one pass by at most this many times the mean depth worn from its catchment. */
const MOST_SETTLED = 1.5;

/** The streams of one stage. Call `route`, and then the other steps in their order here. */
export class Streams {
  /** Square metres that drain through each sample. */
  readonly catchment: Float32Array;
  private readonly drainage: Drainage;
  private readonly softness: Float32Array;
  /** Cubic metres of worn ground in the water. */
  private readonly load: Float32Array;
  private readonly initial: Float64Array;

  /** `rain` is the catchment that starts at each sample. */
  constructor(
    private readonly relief: Relief,
    private readonly stage: Stage,
    private readonly rain: Float32Array,
  ) {
    this.drainage = new Drainage(relief.lattice);
    this.catchment = new Float32Array(rain.length);
    this.load = new Float32Array(rain.length);
    this.softness = randomValues(relief.lattice, hashInteger(stage.hash, 3));
    this.initial = relief.heights.slice();
  }

  route(): void {
    this.drainage.route(this.relief.heights, this.stage.baseLevel);
    this.catchment.set(this.rain);
    this.drainage.accumulate(this.catchment);
  }

  /** Silts up each hollow part of the way, and cuts its sill down to meet it. */
  drainHollows(levels: Float64Array): void {
    const { heights, sediment, steepness } = this.relief;
    const { order, first } = this.drainage;
    const { cellSize, baseLevel, silting } = this.stage;
    const fall = BREACH_GRADE * Math.min(...cellSize);
    const effort = Math.min(this.stage.strength, 1);
    for (let rank = 0; rank < order.length; rank++) {
      const at = order[rank];
      levels[at] = first[at] === at ? heights[at] : Math.max(heights[at], levels[first[at]]);
    }
    for (let at = 0; at < heights.length; at++) {
      const silt = effort * silting * (levels[at] - heights[at]);
      heights[at] += silt;
      sediment[at] += silt;
    }
    for (let rank = order.length - 1; rank >= 0; rank--) {
      const at = order[rank];
      const to = first[at];
      if (to === at || heights[to] < heights[at]) continue;
      const bed = Math.max(heights[at] - fall * steepness[at], baseLevel);
      if (bed < heights[to]) heights[to] += effort * (bed - heights[to]);
    }
  }

  incise(): void {
    const { heights, sediment, steepness } = this.relief;
    const { order, first, second, share, run } = this.drainage;
    const { catchment, load, rain, softness, initial } = this;
    const { cell, baseLevel, threshold } = this.stage;
    const fall = FALL_BEYOND_EDGE * Math.min(...this.stage.cellSize);
    const rate = this.stage.incision / this.stage.passes;
    // The share of its drop that each sample loses. The sweep below waits on each result, so it is kept short.
    for (let at = 0; at < load.length; at++) {
      const retreat = rate * (1 + HARDNESS * softness[at]) * positive(powerOf(catchment[at], cell) - threshold * cell);
      load[at] = retreat / (retreat + run[at]);
    }
    for (let rank = 0; rank < order.length; rank++) {
      const at = order[rank];
      const next =
        first[at] === at
          ? initial[at] - fall * steepness[at]
          : heights[first[at]] + share[at] * (heights[second[at]] - heights[first[at]]);
      const cut = load[at] * positive(heights[at] - Math.max(next, baseLevel));
      heights[at] -= cut;
      sediment[at] = positive(sediment[at] - cut);
      load[at] = cut * rain[at];
    }
  }

  /** Raises the ground where it is too gentle for the water to carry its load: steeply for a brook, as a fan. */
  deposit(rises: Float64Array): void {
    const { heights, sediment } = this.relief;
    const { order, first, second, share, run } = this.drainage;
    const { catchment, load } = this;
    const { cell, settling, incision, passes } = this.stage;
    if (settling === 0 || incision === 0) return;
    this.drainage.accumulate(load);
    const steepening = (settling * passes) / incision;
    for (let at = 0; at < load.length; at++) {
      const worn = first[at] === at ? 0 : load[at] / catchment[at];
      rises[at] = (run[at] * steepening * worn) / Math.sqrt(powerOf(catchment[at], cell) * cell);
      load[at] = MOST_SETTLED * worn;
    }
    for (let rank = 0; rank < order.length; rank++) {
      const at = order[rank];
      const next = heights[first[at]] + share[at] * (heights[second[at]] - heights[first[at]]);
      const wanted = positive(next + rises[at] - heights[at]);
      const laid = wanted - positive(wanted - load[at]);
      heights[at] += laid;
      sediment[at] += laid;
    }
  }
}

/** The square root of a catchment, levelled off. */
function powerOf(catchment: number, cell: number): number {
  const full = FULL_CATCHMENT * cell * cell;
  return Math.sqrt((catchment * full) / (catchment + full));
}
