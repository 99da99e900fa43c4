// A* over poses that are free to lie anywhere, of which each cell keeps the cheapest for each heading. So the way is
// made of arcs and has nothing of the lattice in it (Dolgov and others, "Practical search techniques in path planning
// for autonomous driving").

import { hypot } from '../../math/scalar.js';
import { MinHeap } from '../../path/min-heap.js';
import { CostMap, type Target } from './cost-map.js';
import { earthCost } from './costs.js';
import type { Effort } from './effort.js';
import type { Exit, Gate } from './gates.js';
import type { Step } from './step.js';
import { HEADINGS, MOST_TURN, Stepper, turned } from './stepper.js';
import type { Survey } from './survey.js';

/**
 * How many steps of one heading are followed from each band of the estimate. So the work grows only with the way's
 * length, and a hard stretch near the goal does not send the search back over all the country before it.
 */
const BREADTH = 4;
/** The other steps wait until none of those is left, and are then taken in haste, trusting the estimate much more. */
const HASTE = 3;
/** The width of a band, in strides. Within the last few the search is broader, to find arcs that finish. */
const BAND = 3;
const LAST_BANDS = 4;
/** The estimate knows nothing of bends, and so is low. */
const TRUST = 1.25;
/** What it will cost to turn by a radian toward the goal, in radii. Without it, turns are put off to the last. */
const TURN_AHEAD = 2;
/** From within so many strides, the search tries to finish with arcs that end exactly at the goal. */
const FINISH_STRIDES = 6;
/** Metres above or below the ground at which a road may end, and at which it may if no other way is found. */
const END_OFFSET = 4;
const MOST_END_OFFSET = 8;
/** Rise over run of a drop ahead that may be the side of a ravine. */
const BRINK = 0.4;

export interface Way {
  readonly end: Step;
  /** If not, it ends as near to the goal as it could get. */
  readonly arrived: boolean;
}

/** Where two arcs meet that lead from a step into an exit, against its heading. Their tangents are equally long. */
function biarcJoint(from: Step, exit: Exit): [x: number, z: number] {
  const [dx, dz] = [exit.x - from.x, exit.z - from.z];
  const along = dx * (from.dirX - exit.dirX) + dz * (from.dirZ - exit.dirZ);
  const bend = 2 * (1 + from.dirX * exit.dirX + from.dirZ * exit.dirZ);
  const squared = dx * dx + dz * dz;
  const tangent = squared / (along + Math.sqrt(along * along + bend * squared));
  return [
    (from.x + exit.x + tangent * (from.dirX + exit.dirX)) / 2,
    (from.z + exit.z + tangent * (from.dirZ + exit.dirZ)) / 2,
  ];
}

class Search {
  /** The step nearest to the goal at which a road could end. */
  nearest: Step | undefined;
  private nearness = Infinity;
  /** Of the ways that end at the goal but well off the ground, the least so. */
  private lastResort: Step | undefined;
  private readonly open = new MinHeap();
  private readonly waiting = new MinHeap();
  private readonly queued: Step[] = [];
  private readonly finished = new Set<Step>();
  /** For each cell and heading: the least cost so far, 0 before any, and -1 once it has been left. */
  private readonly best: Float32Array;
  /** For each band and heading: how many steps were followed. */
  private readonly taken: Uint32Array;
  private readonly cellSize: number;
  private readonly columns: number;

  constructor(
    private readonly survey: Survey,
    private readonly stepper: Stepper,
    private readonly map: CostMap,
    private readonly goal: Gate,
    private readonly patience: number,
  ) {
    this.taken = new Uint32Array((Math.floor(map.most / (BAND * survey.rules.stride)) + 1) * HEADINGS);
    // Small enough that a stride leaves its cell.
    this.cellSize = 0.7 * survey.rules.stride;
    this.columns = Math.ceil((survey.columns * survey.stepX) / this.cellSize);
    this.best = new Float32Array(this.columns * Math.ceil((survey.rows * survey.stepZ) / this.cellSize) * HEADINGS);
  }

  run(starts: readonly Step[]): Step | undefined {
    const { open, waiting, best, patience } = this;
    for (const start of starts) this.enter(start, Math.min(this.map.at(start.x, start.z), this.map.most));
    let [fruitless, nearestBand] = [0, Infinity];
    while (open.size > 0 || (waiting.size > 0 && fruitless < 2 * patience)) {
      const hasWaited = open.size === 0;
      const index = hasWaited ? waiting.pop() : open.pop();
      const step = this.queued[index];
      if (this.finished.has(step)) return step;
      const state = this.stateOf(step);
      if (best[state] < 0) continue;
      const band = Math.floor(Math.min(step.left, this.map.most) / (BAND * this.survey.rules.stride));
      const isFull = this.taken[band * HEADINGS + step.heading] >= (band < LAST_BANDS ? 4 * BREADTH : BREADTH);
      if (!hasWaited && (isFull || fruitless > patience)) {
        waiting.push(index, step.cost + HASTE * step.left);
        continue;
      }
      best[state] = step.meetsItself(this.survey.rules.gap) ? 0 : -1;
      if (best[state] === 0) continue;
      this.taken[band * HEADINGS + step.heading]++;
      fruitless = band < nearestBand ? 0 : fruitless + 1;
      nearestBand = Math.min(band, nearestBand);
      this.approach(step);
      this.expand(step);
    }
    return this.lastResort;
  }

  private queue(step: Step, priority: number): void {
    this.open.push(this.queued.push(step) - 1, priority);
  }

  private enter(step: Step, left: number): void {
    step.left = left;
    this.queue(step, step.cost + TRUST * left + TURN_AHEAD * this.survey.rules.radius * this.map.turnFrom(step));
  }

  private stateOf({ x, z, heading }: Step): number {
    const { positions } = this.survey;
    const row = Math.floor((z - positions.z[0]) / this.cellSize);
    return (row * this.columns + Math.floor((x - positions.x[0]) / this.cellSize)) * HEADINGS + heading;
  }

  /** What it will cost a step to get back to the ground. Without it, a cutting would seem to have climbed. */
  private debt({ offset }: Step): number {
    return (Math.abs(offset) / this.survey.rules.maxGrade) * (3 + earthCost(offset) / 8);
  }

  private offer(step: Step | undefined): void {
    if (!step) return;
    const state = this.stateOf(step);
    const debt = this.debt(step);
    if (this.best[state] !== 0 && this.best[state] <= step.cost + debt) return;
    const left = this.map.at(step.x, step.z);
    if (left === Infinity) return;
    this.best[state] = step.cost + debt;
    this.enter(step, left + debt);
  }

  private expand(from: Step): void {
    const { stepper } = this;
    const { stride, gap } = this.survey.rules;
    const ahead = stepper.turn(from, 0);
    this.offer(ahead);
    for (let turn = 1; turn <= MOST_TURN; turn++) {
      this.offer(stepper.turn(from, turn));
      this.offer(stepper.turn(from, -turn));
    }
    if (ahead && (ahead.offset - from.offset < BRINK * stride || from.offset > 3)) return;
    for (const level of ahead ? [true] : [false, true]) {
      const landing = stepper.leap(from, level);
      let step = landing;
      while (step && step !== from && !step.meetsItself(gap)) step = step.parent;
      if (step === from) this.offer(landing);
    }
  }

  private approach(from: Step): void {
    const { goal, stepper } = this;
    const reach = FINISH_STRIDES * this.survey.rules.stride;
    const distance = hypot(goal.x - from.x, goal.z - from.z);
    const nearness = distance + 8 * Math.abs(from.offset) + 0.002 * from.cost;
    if (nearness < this.nearness) [this.nearest, this.nearness] = [from, nearness];
    if (goal.radius) {
      if (distance <= goal.radius) this.finish(from, 0);
    } else if (goal.junction || goal.anyOf) {
      for (const gate of goal.anyOf ?? [goal]) if (gate.junction) this.join(from, gate.junction, reach);
    } else if (distance <= reach) {
      const end = stepper.arcTo(from, goal.x, goal.z);
      if (!end) return;
      const offset = Math.abs(end.offset);
      if (goal.onward || offset <= END_OFFSET)
        this.finish(end, (goal.onward ? 1 : 2) * this.debt(end) + this.onwardCost(end));
      else if (offset < Math.abs(this.lastResort?.offset ?? MOST_END_OFFSET)) this.lastResort = end;
    }
  }

  private join(from: Step, { y, exits }: NonNullable<Gate['junction']>, reach: number): void {
    const { stepper } = this;
    for (const exit of exits) {
      if (hypot(exit.x - from.x, exit.z - from.z) > reach) continue;
      const joint = stepper.arcTo(from, ...biarcJoint(from, exit));
      const lead = joint && stepper.arcTo(joint, exit.x, exit.z);
      if (lead && lead.dirX * exit.dirX + lead.dirZ * exit.dirZ < -0.999)
        this.finish(stepper.junction(lead, exit.length, y), exit.toll ?? 0);
    }
  }

  /** What a heading at a waypoint costs the next leg: a turn toward it, and much more if there is no room to go on. */
  private onwardCost(end: Step): number {
    const { onward } = this.goal;
    if (!onward) return 0;
    const { radius } = this.survey.rules;
    const [dx, dz] = [onward[0] - end.x, onward[1] - end.z];
    const toward = (dx * end.dirX + dz * end.dirZ) / hypot(dx, dz);
    const canTurn = (turn: number): boolean => {
      let step: Step | undefined = end;
      for (let stride = 0; step && stride < 5; stride++) step = this.stepper.turn(step, turn);
      return step !== undefined;
    };
    return radius * (6 * (1 - toward) + ([0, MOST_TURN, -MOST_TURN].some(canTurn) ? 0 : 40));
  }

  private finish(end: Step | undefined, extra: number): void {
    if (!end) return;
    this.finished.add(end);
    this.queue(end, end.cost + extra);
  }
}

/** The ways to set out from a gate. From open ground that is any heading, and one of them is straight at the goal. */
function startsAt(stepper: Stepper, from: Gate, goal: Gate): Step[] {
  const { x, z, junction, anyOf } = from;
  if (anyOf) return anyOf.flatMap((gate) => startsAt(stepper, gate, goal));
  if (junction) {
    const begin = (exit: Exit): Step =>
      Object.assign(stepper.begin({ ...exit, x, z }, junction.y), { cost: exit.toll ?? 0 });
    return junction.exits.flatMap((exit) => stepper.junction(begin(exit), exit.length, junction.y) ?? []);
  }
  const distance = hypot(goal.x - x, goal.z - z);
  const toward = distance > 0 ? { dirX: (goal.x - x) / distance, dirZ: (goal.z - z) / distance } : { dirX: 1, dirZ: 0 };
  return Array.from({ length: HEADINGS }, (_, heading) => {
    const [dirX, dirZ] = turned(toward, (2 * Math.PI * heading) / HEADINGS);
    return stepper.begin({ x, z, dirX, dirZ });
  });
}

/** A cheap way over a close survey, from a gate or on from a step. There is none if it cannot even set out. */
export function search(survey: Survey, from: Gate | Step, goal: Gate, effort: Effort): Way | undefined {
  const stepper = new Stepper(survey, effort);
  const starts = 'along' in from ? [from] : startsAt(stepper, from, goal);
  if (starts.length === 0) return undefined;
  const targets = (goal.anyOf ?? [goal]).flatMap((gate): readonly Target[] => gate.junction?.exits ?? [gate]);
  const map = new CostMap(survey, targets, 'anyOf' in from ? undefined : starts[0]);
  const attempt = new Search(survey, stepper, map, goal, effort.patience);
  const end = attempt.run(starts);
  return end ? { end, arrived: true } : attempt.nearest && { end: attempt.nearest, arrived: false };
}
