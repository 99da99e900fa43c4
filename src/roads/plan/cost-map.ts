// The cost from every sample of a survey to a goal, for a road that may turn as sharply as it likes. It says what can
// be reached, guides long roads, and tells the search how far it still has to go.

import { hypot } from '../../math/scalar.js';
import { MinHeap } from '../../path/min-heap.js';
import { BRIDGE_COST, BRIDGE_METRE, earthCost, metreCost, WALL_METRE } from './costs.js';
import { GRADE_SHARE } from './country.js';
import type { Pose } from './step.js';
import type { Survey } from './survey.js';

/** Sixteen directions. Bridges take the first eight. */
const MOVES_X = [1, 0, -1, 0, 1, -1, -1, 1, 2, 1, -1, -2, -2, -1, 1, 2];
const MOVES_Z = [0, 1, 0, -1, 1, 1, -1, -1, 1, 2, 2, 1, -1, -2, -2, -1];
/** What hairpins add to the length that a steep climb needs. */
const SWITCHBACKS = 2.2;
/** Metres by which ramps and cuttings can make up for banks of unequal height. */
export const BANK_MISMATCH = 6;

/** A disc to get to. */
export interface Target {
  readonly x: number;
  readonly z: number;
  readonly radius?: number;
  /** What it costs to arrive there. */
  readonly toll?: number;
}

export class CostMap {
  /** Infinity where the goal cannot be reached. */
  readonly costs: Float64Array;
  /** The next sample on the way, or -1. */
  readonly next: Int32Array;
  /** The greatest cost that it settled. */
  most = 0;
  private readonly firm: Uint8Array;
  private readonly lengths: number[];
  private readonly open = new MinHeap();

  /** With `from`, it leaves out what lies much farther from the goal than that. */
  constructor(
    readonly survey: Survey,
    targets: readonly Target[],
    from?: Target,
  ) {
    const count = survey.height.length;
    this.costs = new Float64Array(count).fill(Infinity);
    this.next = new Int32Array(count).fill(-1);
    this.firm = new Uint8Array(count).map((_, sample) => Number(survey.isFirm(sample)));
    this.lengths = MOVES_X.map((dx, move) => hypot(dx * survey.stepX, MOVES_Z[move] * survey.stepZ));
    for (const target of targets) this.seed(target);
    const [a, b, c, d] = from ? survey.corners(from.x, from.z) : [];
    const done = new Uint8Array(count);
    let limit = Infinity;
    while (this.open.size > 0) {
      const sample = this.open.pop();
      if (done[sample]) continue;
      done[sample] = 1;
      if (this.costs[sample] > limit) break;
      if (sample === a || sample === b || sample === c || sample === d)
        limit = 1.5 * this.costs[sample] + 100 * survey.rules.radius;
      this.most = this.costs[sample];
      this.spread(sample);
    }
  }

  /** The cost from a position. Beside ground that cannot be used, it is that of the dearest sample that can. */
  at(x: number, z: number): number {
    const { survey, costs } = this;
    survey.moveTo(x, z);
    const cost = survey.read(costs);
    if (Number.isFinite(cost)) return cost;
    let most = -1;
    for (const sample of survey.corners(x, z)) if (costs[sample] < Infinity) most = Math.max(most, costs[sample]);
    return most < 0 ? Infinity : most;
  }

  /** About the radians between a pose's heading and the way in which the cost falls fastest. */
  turnFrom({ x, z, dirX, dirZ }: Pose): number {
    const { survey, costs } = this;
    survey.moveTo(x, z);
    const [north, south] = [survey.cell, survey.cell + survey.columns];
    const fallX = (costs[north] + costs[south] - costs[north + 1] - costs[south + 1]) / survey.stepX;
    const fallZ = (costs[north] + costs[north + 1] - costs[south] - costs[south + 1]) / survey.stepZ;
    const cosine = (dirX * fallX + dirZ * fallZ) / hypot(fallX, fallZ);
    return Number.isNaN(cosine) ? 0.5 : Math.sqrt(Math.max(2 - 2 * cosine, 0));
  }

  private seed({ x, z, radius = 0, toll = 0 }: Target): void {
    const { positions } = this.survey;
    const distance = (sample: number): number => hypot(positions.x[sample] - x, positions.z[sample] - z);
    const corners = this.survey.corners(x, z);
    const firm = corners.filter((sample) => this.firm[sample]);
    for (const sample of firm.length > 0 ? firm : corners) this.offer(sample, -1, toll + distance(sample));
    for (let sample = 0; radius > 0 && sample < this.firm.length; sample++) {
      if (this.firm[sample] && distance(sample) <= radius) this.offer(sample, -1, distance(sample));
    }
  }

  private offer(sample: number, from: number, cost: number): void {
    if (cost >= this.costs[sample]) return;
    this.costs[sample] = cost;
    this.next[sample] = from;
    this.open.push(sample, cost);
  }

  private spread(sample: number): void {
    const { columns, rows, height, trend, slope, verge, toWall, rules } = this.survey;
    const column = sample % columns;
    const row = (sample - column) / columns;
    const grade = GRADE_SHARE * rules.maxGrade;
    for (let move = 0; move < MOVES_X.length; move++) {
      const toColumn = column + MOVES_X[move];
      const toRow = row + MOVES_Z[move];
      if (toColumn < 0 || toColumn >= columns || toRow < 0 || toRow >= rows) continue;
      const to = toRow * columns + toColumn;
      if (this.costs[to] <= this.costs[sample]) continue;
      if (!this.firm[to]) {
        if (move < 8) this.bridge(sample, move);
        continue;
      }
      const direct = this.lengths[move];
      const rise = Math.abs(trend[to] - trend[sample]);
      const length = direct + SWITCHBACKS * Math.max(rise / grade - direct, 0);
      const metre =
        metreCost(rules, Math.min(rise / direct, grade), (slope[to] + slope[sample]) / 2) +
        earthCost(height[to] - trend[to]) +
        (toWall[to] < 0 ? WALL_METRE : 0);
      this.offer(to, sample, this.costs[sample] + length * (verge[to] < 0 ? metre + 2 : metre));
    }
  }

  /** Goes straight on over water or a gorge to the next firm ground. */
  private bridge(sample: number, move: number): void {
    const { columns, rows, height, room, fence, rules } = this.survey;
    const longest = rules.maxSpan + 2 * (rules.berth + this.lengths[move]);
    let column = sample % columns;
    let row = (sample - column) / columns;
    for (let length = this.lengths[move]; length <= longest; length += this.lengths[move]) {
      column += MOVES_X[move];
      row += MOVES_Z[move];
      const to = row * columns + column;
      if (column < 0 || column >= columns || row < 0 || row >= rows || room[to] < 0 || fence[to] < 0) return;
      const rise = height[to] - height[sample];
      const allowed = rules.maxGrade * length + BANK_MISMATCH;
      if (rise > allowed) return;
      if (!this.firm[to] || -rise > allowed) continue;
      const climb = (2 * Math.abs(rise)) / rules.maxGrade;
      this.offer(to, sample, this.costs[sample] + BRIDGE_COST + BRIDGE_METRE * length + climb);
      return;
    }
  }
}
