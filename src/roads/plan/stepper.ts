// The moves of the search: an arc over the ground, and a straight leap over water, a ravine or an earlier road.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import { asin, atan2, cos, sin } from '../../math/trigonometry.js';
import { BANK_MISMATCH } from './cost-map.js';
import { BRIDGE_COST, BRIDGE_METRE, bendCost, CROSSING_COST, earthCost, metreCost, SKEW_METRE } from './costs.js';
import { CLIFF, GRADE_SHARE, innerShare, type Rules } from './country.js';
import type { Effort } from './effort.js';
import type { RoadPlace } from './road-lines.js';
import { RAVINE_DEPTH } from './spans.js';
import { type Pose, Step } from './step.js';
import type { Survey } from './survey.js';

export const HEADINGS = 24;
/** The most headings by which one stride turns. */
export const MOST_TURN = 2;
const TURN = (2 * Math.PI) / HEADINGS;
/**
 * The search's road only falls behind the ground, where the final profile also begins to climb early. So this share of
 * how far it is behind becomes cut or fill, and that is at most so many metres, or this share of a hairpin's radius.
 */
const LAG_SHARE = 0.6;
const MOST_OFFSET = 12;
const OFFSET_PER_RADIUS = 0.45;
/** Metres of height at which a ramp counts as over. */
const LEAST_RAMP = 2;
/** The cosine of the sharpest angle at which roads cross. */
const MOST_SKEW = 0.4;
/** Metres by which smoothing may move a step on open, level ground, and one of a bridge or a junction. */
const LEEWAY = 3;
const HELD = 0.1;
/** Metres of its berth that the last arcs may use, so that a waypoint with little room around it can be hit. */
const SQUEEZE = 1;

function headingOf({ dirX, dirZ }: Pose): number {
  return (Math.round(atan2(dirZ, dirX) / TURN) + HEADINGS) % HEADINGS;
}

/** Whether a road is carried above the ground at this place. */
export function isAloft(survey: Survey, place: RoadPlace): boolean {
  survey.moveTo(place.x, place.z);
  return survey.read(survey.shore) < 0 || place.y - survey.read(survey.height) > RAVINE_DEPTH / 2;
}

export class Stepper {
  private readonly rules: Rules;
  private readonly grade: number;
  private readonly mostOffset: number;
  private readonly mostLag: number;
  /** Metres by which ramps and cuttings may make up for unequal heights at the ends of a leap. */
  private readonly mismatch: number;
  private readonly junctionMismatch: number;
  /** For each turn: how far it goes ahead and aside, and the cosine and sine of its angle. */
  private readonly turns: { ahead: number; aside: number; cosine: number; sine: number }[] = [];

  constructor(
    private readonly survey: Survey,
    { earthworks, junctionMismatch }: Effort,
  ) {
    this.rules = survey.rules;
    this.grade = GRADE_SHARE * this.rules.maxGrade;
    const { stride, radius: tightest } = this.rules;
    const usualOffset = Math.max(MOST_OFFSET, OFFSET_PER_RADIUS * tightest);
    this.mostOffset = earthworks * usualOffset;
    this.mostLag = usualOffset / LAG_SHARE;
    this.mismatch = earthworks * BANK_MISMATCH;
    this.junctionMismatch = junctionMismatch;
    for (let turn = -MOST_TURN; turn <= MOST_TURN; turn++) {
      const [cosine, sine, radius] = [cos(turn * TURN), sin(turn * TURN), stride / (turn * TURN)];
      this.turns.push({ ahead: turn ? radius * sine : stride, aside: turn ? radius * (1 - cosine) : 0, cosine, sine });
    }
  }

  /** The first step of a way. With a height, the road must begin at it. */
  begin(pose: Pose, y?: number): Step {
    const step = new Step(pose.x, pose.z, pose.dirX, pose.dirZ, undefined, 0);
    this.survey.moveTo(pose.x, pose.z);
    step.y = y ?? this.survey.read(this.survey.trend);
    step.lowest = y ?? -Infinity;
    step.highest = y ?? Infinity;
    step.offset = step.cost = step.leeway = 0;
    step.heading = headingOf(pose);
    return step;
  }

  /** One stride, turning by so many headings. */
  turn(from: Step, turn: number): Step | undefined {
    const { ahead, aside, cosine, sine } = this.turns[turn + MOST_TURN];
    const { dirX, dirZ } = from;
    const [x, z] = [from.x + ahead * dirX - aside * dirZ, from.z + ahead * dirZ + aside * dirX];
    const step = new Step(x, z, cosine * dirX - sine * dirZ, cosine * dirZ + sine * dirX, from, this.rules.stride);
    step.heading = (from.heading + turn + HEADINGS) % HEADINGS;
    return this.lay(from, step, turn / MOST_TURN) ? step : undefined;
  }

  /** The arc that ends exactly at a position, if it is neither too tight nor more than a quarter turn. */
  arcTo(from: Step, x: number, z: number): Step | undefined {
    const chord = hypot(x - from.x, z - from.z);
    if (chord < 1e-6) return from;
    const sine = (from.dirX * (z - from.z) - from.dirZ * (x - from.x)) / chord;
    const tightness = (2 * sine * this.rules.radius) / chord;
    const cosine = (from.dirX * (x - from.x) + from.dirZ * (z - from.z)) / chord;
    if (cosine < Math.SQRT1_2 || Math.abs(tightness) > 1) return undefined;
    const half = asin(sine);
    const straight = Math.abs(half) < 1e-9;
    const length = straight ? chord : (chord * half) / sine;
    const count = Math.ceil(length / this.rules.stride);
    let last = from;
    for (let part = 1; part <= count; part++) {
      const angle = (half * part) / count;
      const reach = straight ? (chord * part) / count : (chord * sin(angle)) / sine;
      const [toX, toZ] = turned(from, angle);
      const [atX, atZ] = part < count ? [from.x + reach * toX, from.z + reach * toZ] : [x, z];
      const step = new Step(atX, atZ, ...turned(from, 2 * angle), last, length / count);
      if (!this.lay(last, step, tightness, SQUEEZE) || step.meetsItself(this.rules.gap)) return undefined;
      step.heading = headingOf(step);
      last = step;
    }
    return last;
  }

  /** Goes straight on, whatever lies beneath, to a height. `climbs` is the share of the way that need not be level. */
  straight(from: Step, length: number, y: number, climbs: number): Step {
    const count = Math.ceil(length / this.rules.stride);
    const rise = (climbs * this.grade * length) / count;
    let last = from;
    for (let part = 1; part <= count; part++) {
      const reach = (length * part) / count;
      const { dirX, dirZ } = from;
      const step = new Step(from.x + reach * dirX, from.z + reach * dirZ, dirX, dirZ, last, length / count);
      step.y = lerp(from.y, y, part / count);
      step.lowest = last.lowest - rise;
      step.highest = last.highest + rise;
      step.cost = from.cost + reach;
      step.heading = from.heading;
      step.leeway = HELD;
      step.midway = part < count;
      last = step;
    }
    this.survey.moveTo(last.x, last.z);
    last.offset = y - this.survey.read(this.survey.trend);
    return last;
  }

  /** Goes straight and level through a junction at a height, if the road can get to that height. */
  junction(from: Step, length: number, y: number): Step | undefined {
    if (y < from.lowest || y > from.highest || Math.abs(y - from.y) > this.junctionMismatch) return undefined;
    const ramp = Math.abs(y - from.y) > BANK_MISMATCH ? this.rampCost(from, y) : 0;
    if (ramp === Infinity) return undefined;
    const step = this.straight(from, length, y, 0);
    step.cost += ramp;
    step.lowest = step.highest = y;
    step.cost +=
      (Math.abs(y - from.y) / this.grade) * (2 + earthCost(y - from.y)) + length * earthCost(step.offset / 2);
    return step;
  }

  /** Of the long ramp that brings a way to a height. Infinity if that is too tall, or would lift its start off the ground. */
  private rampCost(end: Step, y: number): number {
    const sign = Math.sign(y - end.y);
    let cost = 0;
    for (let step = end; ; step = step.parent) {
      const lift = sign * (y - step.y) - this.grade * (end.along - step.along);
      if (lift < LEAST_RAMP) return cost;
      const earth = step.offset + sign * lift;
      if (!step.parent || Math.abs(earth) > this.mostOffset) return Infinity;
      cost += (step.along - step.parent.along) * earthCost(earth);
    }
  }

  /** Leaps to the first open ground ahead, or with `level` to the first that is about as high as the road. */
  leap(from: Step, level: boolean): Step | undefined {
    const { survey, rules } = this;
    const pace = rules.sampling / 2;
    let [bridged, deepest, skew] = [false, 0, 0];
    let road: RoadPlace | undefined;
    for (let length = pace; length <= rules.maxSpan + 2 * (rules.berth + rules.stride); length += pace) {
      const [x, z] = [from.x + length * from.dirX, from.z + length * from.dirZ];
      if (!survey.moveTo(x, z) || survey.read(survey.room) < 0 || survey.read(survey.fence) < 0) return undefined;
      const ground = survey.read(survey.height);
      const drop = (road?.y ?? from.y) - ground;
      const reach = this.grade * length;
      if (-drop > reach + this.mismatch) return undefined;
      deepest = Math.max(deepest, drop - reach);
      bridged ||= survey.read(survey.shore) < 0 || deepest > RAVINE_DEPTH;
      if (survey.read(survey.shore) < 0) skew += pace * this.skewAt(x, z, from);
      if (survey.read(survey.verge) < 0) {
        road = survey.roads.nearest(x, z, 2 * rules.gap);
        if (!road || Math.abs(road.dirX * from.dirX + road.dirZ * from.dirZ) > MOST_SKEW) return undefined;
        if (level || isAloft(survey, road)) return undefined;
      } else if (survey.read(survey.shore) >= 0 && survey.read(survey.slope) <= CLIFF) {
        if (road) return bridged ? undefined : this.withWalls(from, this.cross(from, length, road));
        if (drop - reach > (level ? 1 : this.mismatch)) continue;
        if (bridged)
          return this.withWalls(from, this.bridge(from, length, clamp(ground, from.y - reach, from.y + reach), skew));
        if (length > 2 * rules.stride) return undefined;
      }
    }
    return undefined;
  }

  /** The squared sine of the angle by which a heading is not square to the shore. The survey is left at the position. */
  private skewAt(x: number, z: number, { dirX, dirZ }: Pose): number {
    const { survey } = this;
    survey.moveTo(x - dirZ, z + dirX);
    const aside = survey.read(survey.shore);
    survey.moveTo(x, z);
    const sine = aside - survey.read(survey.shore);
    return Math.min(sine * sine, 1);
  }

  private cross(from: Step, length: number, road: RoadPlace): Step | undefined {
    const step = this.junction(from, length, road.y);
    if (step) step.cost += CROSSING_COST;
    return step;
  }

  private bridge(from: Step, length: number, y: number, skew: number): Step {
    const step = this.straight(from, length, y, 1);
    step.cost = from.cost + BRIDGE_COST + SKEW_METRE * skew + length * (BRIDGE_METRE + earthCost(step.offset) / 2);
    return step;
  }

  private withWalls(from: Step, step: Step | undefined): Step | undefined {
    if (step) step.cost += this.survey.walls.pass(from, step).cost;
    return step;
  }

  /** What walls add to the cost of a stride. Near one, smoothing must leave the step where it is. */
  private passWalls(from: Step, step: Step): number {
    const { survey, rules } = this;
    if (survey.walls.lines.length === 0 || survey.read(survey.toWall) > 1.9 * rules.sampling) return 0;
    const { cost, spare } = survey.walls.pass(from, step);
    step.leeway = Math.min(step.leeway, Math.max(spare, HELD));
    return cost;
  }

  /** Gives a step its height and cost. The road follows the ground as closely as its grade allows. */
  private lay(from: Step, step: Step, tightness: number, squeeze = 0): boolean {
    const { survey, rules } = this;
    const length = step.along - from.along;
    const count = Math.max(Math.round(length / rules.sampling), 1);
    const run = length / count;
    const rise = this.grade * run * innerShare(rules.width, tightness / rules.radius);
    let { y, cost } = from;
    for (let part = 1; part <= count; part++) {
      if (!survey.moveTo(lerp(from.x, step.x, part / count), lerp(from.z, step.z, part / count))) return false;
      const clear = survey.read(survey.clear);
      const slope = survey.read(survey.slope);
      const ground = survey.read(survey.height);
      const trend = survey.read(survey.trend);
      const change = clamp(trend - y, -rise, rise);
      y += change;
      step.offset = y - trend;
      const earth = LAG_SHARE * step.offset + trend - ground;
      if (clear < -squeeze || slope > CLIFF || Math.abs(earth) > this.mostOffset) return false;
      cost +=
        run *
        (metreCost(rules, change / run, slope) + earthCost(earth) + 0.4 * Math.abs(step.offset) + bendCost(tightness));
      step.leeway = Math.min(clear + 0.5, LEEWAY / (1 + 4 * slope));
    }
    step.y = y;
    step.cost = cost + this.passWalls(from, step);
    step.lowest = from.lowest - count * rise;
    step.highest = from.highest + count * rise;
    // Out of a junction the road cannot begin to climb early, so all that it falls behind is cut or fill.
    const trend = y - step.offset;
    return Math.max(step.lowest - trend, trend - step.highest) <= this.mostLag;
  }
}

/** A pose's heading, turned by an angle in radians. */
export function turned({ dirX, dirZ }: Pick<Pose, 'dirX' | 'dirZ'>, angle: number): [dirX: number, dirZ: number] {
  const [cosine, sine] = [cos(angle), sin(angle)];
  return [cosine * dirX - sine * dirZ, cosine * dirZ + sine * dirX];
}
