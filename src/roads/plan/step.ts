import { hypot } from '../../math/scalar.js';

/** A position with a unit heading. */
export interface Pose {
  readonly x: number;
  readonly z: number;
  readonly dirX: number;
  readonly dirZ: number;
}

/** Metres that two legs keep apart for each metre between their heights, so that a bank fits. */
const BANK_RUN = 0.7;
/** Two places are on different legs if the road between them is this much longer than the straight line. */
const DETOUR = 1.75;

/** The end of a way so far: a pose, joined to the one before by an arc. */
export class Step implements Pose {
  /** The height of the road, as far as the search can tell, and how far that is above the ground's trend. */
  y = 0.5;
  offset = 0.5;
  cost = 0.5;
  /** The lowest and highest that the road could be here, given the junctions behind it. */
  lowest = -Infinity;
  highest = Infinity;
  /** Metres by which smoothing may move it. */
  leeway = 0.5;
  /** Which of the search's headings it has. */
  heading = 0;
  /** The estimate of what the rest of the way costs. */
  left = 0.5;
  /** Whether it lies within a bridge or a junction, where no way can end. */
  midway = false;
  readonly along: number;
  readonly depth: number;
  /** An earlier step, chosen so that any other is a few jumps away (Myers, "An applicative random-access stack"). */
  private readonly jump: Step;

  constructor(
    readonly x: number,
    readonly z: number,
    readonly dirX: number,
    readonly dirZ: number,
    readonly parent: Step | undefined,
    length: number,
  ) {
    this.along = (parent?.along ?? 0) + length;
    this.depth = parent ? parent.depth + 1 : 0;
    const far = parent?.jump;
    const even = parent && far && parent.depth - far.depth === far.depth - far.jump.depth;
    this.jump = even ? far.jump : (parent ?? this);
  }

  /** Whether it comes too near an earlier leg of its own way. `gap` is the least distance at one height. */
  meetsItself(gap: number): boolean {
    for (let other = this.parent; other; ) {
      const distance = hypot(other.x - this.x, other.z - this.z);
      const spare = distance - gap - BANK_RUN * Math.abs(other.y - this.y);
      if (spare < 0 && this.along - other.along > DETOUR * distance) return true;
      // Heights change by well under a metre in a metre, so nothing within half of what is to spare can be too near.
      other = other.jump !== other && 2 * (other.along - other.jump.along) < spare ? other.jump : other.parent;
    }
    return false;
  }

  /** Every step from the first to this one. */
  trail(): Step[] {
    const steps: Step[] = [];
    for (let step: Step | undefined = this; step; step = step.parent) steps.push(step);
    return steps.reverse();
  }
}
