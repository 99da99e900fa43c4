// Lays the courses of one band of a stretch: toothed into its neighbours, bonded at corners, and flush at steps.

import { hashInteger } from '../../math/hash.js';
import { DEGREE } from '../../math/trigonometry.js';
import type { OrientedBox } from '../../values/bricks.js';
import type { ChunkWriter } from '../bricks/chunk-writer.js';
import { type Band, type Joint, mitreOf, OVERLAP, offsetOf, SHARPEST, type Span, type Stretch } from './span.js';

/** The courses that a length of a band has: from `bottom` up to but not including `top`. */
export interface Courses {
  readonly bottom: number;
  readonly top: number;
}

/** It reaches to a share of its stretch, from where the one before it ends. */
export interface Cell extends Courses {
  readonly to: number;
}

/** How one course differs from the plain ones. */
export interface Dressing {
  readonly color: number;
  /** Metres by which it stands out from the left face. */
  readonly proud: number;
}

export interface Coursing {
  readonly span: Span;
  readonly index: number;
  readonly band: Band;
  readonly seed: number;
  readonly cells: readonly Cell[];
  /** What lies beyond each end of the stretch. */
  readonly before: Courses;
  readonly after: Courses;
  /** Whether each edge of the band is in the open. */
  readonly exposed: readonly [left: boolean, right: boolean];
  dressing?(course: number): Dressing | undefined;
  cutters?(course: number): readonly OrientedBox[] | undefined;
}

/** A gentler joint is toothed as if it were straight. */
const SMOOTH = 5 * DEGREE;
/** A gentler corner has plain stones. */
const DRESSED = 30 * DEGREE;
const QUOIN_PROUD = 0.022;

/** How a band meets one end of its stretch, in metres past that end. */
class End {
  private readonly outer: number;
  private readonly inner: number;
  private readonly depth: number;
  private readonly square: boolean;
  readonly corner: boolean;
  readonly dressed: boolean;
  private readonly quoined: boolean;

  constructor(
    private readonly joint: Joint | undefined,
    { band, exposed }: Coursing,
    stretch: Stretch,
    private readonly side: 0 | 1,
    private readonly beyond: Courses,
    private readonly brickLength: number,
  ) {
    const [left, right] = [offsetOf(stretch, band.left, side), offsetOf(stretch, band.right, side)];
    const mitre = joint ? mitreOf(joint) : 0;
    const turn = Math.abs(joint?.turn ?? 0);
    this.outer = Math.max(mitre * left, mitre * right);
    this.inner = Math.min(mitre * left, mitre * right);
    this.depth = right - left;
    this.corner = turn > SMOOTH;
    this.square = Math.abs(turn - 90 * DEGREE) < 2 * DEGREE && joint?.matched === true;
    this.quoined = this.corner && turn <= SHARPEST && exposed[mitre < 0 ? 0 : 1];
    this.dressed = this.quoined && turn > DRESSED;
  }

  private leads(course: number): boolean {
    return (course & 1) === this.side;
  }

  reach(course: number): number {
    if (this.joint && this.joint.turn === undefined) return 0;
    if (this.corner) return this.square && !this.leads(course) ? this.inner : this.outer;
    if (course < this.beyond.bottom || course >= this.beyond.top) return this.outer;
    return this.outer + (this.side === 1 ? 1 : -1) * toothOf(course, this.brickLength);
  }

  /** The length of the corner stone, which is long and short by turns; 0 if there is none on this side. */
  quoin(course: number): number {
    if (!this.quoined || (this.square && !this.leads(course))) return 0;
    const short = this.square ? this.depth : Math.max(this.outer - this.inner, 0.45 * this.brickLength);
    return this.leads(course) ? short + 0.5 * this.brickLength : short;
  }

  seed(course: number): number {
    return hashInteger(this.joint?.seed ?? 0, course);
  }
}

/** How far a course's joints are shifted along the wall. */
function toothOf(course: number, brickLength: number): number {
  return (course & 1 ? 0.25 : -0.25) * brickLength;
}

export function layCourses(writer: ChunkWriter, coursing: Coursing): void {
  const { span, index, band, cells } = coursing;
  const { stretches, stonework } = span;
  const { brickLength, course: rise } = stonework;
  const stretch = stretches[index];
  const [left, right] = [offsetOf(stretch, band.left, 0), offsetOf(stretch, band.right, 0)];
  const [endLeft, endRight] = [offsetOf(stretch, band.left, 1), offsetOf(stretch, band.right, 1)];
  const length = stretch.length - ((left + right + endLeft + endRight) / 4) * stretch.turn;
  // The inside of a bend that is tighter than the wall is thick has no room for bricks.
  if (length < 0.02) return;
  const pitch = 1 / Math.max(Math.round(length / brickLength), 1);
  const start = new End(index === 0 ? span.start : undefined, coursing, stretch, 0, coursing.before, brickLength);
  const end = new End(
    index === stretches.length - 1 ? span.end : undefined,
    coursing,
    stretch,
    1,
    coursing.after,
    brickLength,
  );

  const lay = (
    course: number,
    from: number,
    to: number,
    seed: number,
    color: number,
    proud: number,
    bothSides: boolean,
    single: boolean,
  ): void => {
    const shift = bothSides ? 0 : proud / 2;
    const growth = bothSides ? 2 * proud : proud;
    writer.row({
      seed,
      color,
      form: 'brick',
      from,
      to,
      pitch: single ? undefined : pitch,
      phase: toothOf(course, brickLength) / length,
      y: (course + 0.5) * rise,
      height: rise + 2 * OVERLAP,
      offset: (left + right) / 2 - shift,
      endOffset: (endLeft + endRight) / 2 - shift,
      depth: right - left + growth,
      endDepth: endRight - endLeft + growth,
      cutters: coursing.cutters?.(course),
    });
  };

  const layBetween = (course: number, first: number, last: number): void => {
    const dressing = coursing.dressing?.(course);
    const [color, proud] = [dressing?.color ?? stonework.color, dressing?.proud ?? 0];
    const [opens, closes] = [first === 0, last === cells.length - 1];
    const [earliest, latest] = [-start.reach(course) / length, 1 + end.reach(course) / length];
    // A mitre can take away whole cells on the inside of a corner.
    let from = opens ? earliest : start.corner ? Math.max(cells[first - 1].to, earliest) : cells[first - 1].to;
    let to = closes ? latest : end.corner ? Math.min(cells[last].to, latest) : cells[last].to;
    const quoin = (own: End, direction: number): number => {
      const wanted = own.quoin(course) / length;
      if (wanted === 0 || to <= from) return 0;
      const size = to - from < wanted + (0.3 * brickLength) / length ? to - from : wanted;
      const extra = Math.max(own.dressed ? QUOIN_PROUD : 0, proud);
      const tip = direction > 0 ? from : to;
      const ends = [
        tip - (direction * extra * Math.min(Math.abs(mitreOf(direction > 0 ? span.start : span.end)), 1)) / length,
        tip + direction * size,
      ];
      const tint = own.dressed && !dressing ? stonework.trimColor : color;
      lay(course, Math.min(...ends), Math.max(...ends), own.seed(course), tint, extra, true, true);
      return size;
    };
    if (opens && start.corner) from += quoin(start, 1);
    if (closes && end.corner) to -= quoin(end, -1);
    lay(course, from, to, hashInteger(coursing.seed + first, course), color, proud, false, false);
  };

  let [lowest, highest] = [Infinity, -Infinity];
  for (const { bottom, top } of cells) {
    lowest = Math.min(lowest, bottom);
    highest = Math.max(highest, top);
  }
  for (let course = lowest; course < highest; course++) {
    for (let cell = 0, first = -1; cell <= cells.length; cell++) {
      const has = cell < cells.length && course >= cells[cell].bottom && course < cells[cell].top;
      if (has && first < 0) first = cell;
      if (has || first < 0) continue;
      layBetween(course, first, cell - 1);
      first = -1;
    }
  }
}
