// Lays the courses of one band of a stretch: toothed into its neighbours, bonded at corners, and flush at steps.

import { hashInteger } from '../../math/hash.js';
import { DEGREE } from '../../math/trigonometry.js';
import type { OrientedBox } from '../../values/bricks.js';
import { type ChunkWriter, NO_CUTTERS } from '../bricks/chunk-writer.js';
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
  /** How much longer the band's outer edge is than its middle. */
  private readonly fanning: number;
  private readonly square: boolean;
  readonly mitre: number;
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
    this.mitre = mitre;
    this.outer = Math.max(mitre * left, mitre * right);
    this.inner = Math.min(mitre * left, mitre * right);
    this.depth = right - left;
    const middle = Math.max(stretch.length - ((left + right) / 2) * stretch.turn, 0.02);
    this.fanning = 1 + (this.depth * Math.abs(stretch.turn)) / (2 * middle);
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
    const tooth = (this.side === 1 ? 1 : -1) * toothOf(course, this.brickLength);
    // The next stretch's tooth runs straight on, so on a bend this one draws back less, or a wedge would open outside.
    return this.outer + (tooth < 0 ? tooth / this.fanning : tooth);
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

/** The rows of one band of one stretch. */
class Rows {
  private readonly left: number;
  private readonly right: number;
  private readonly endLeft: number;
  private readonly endRight: number;
  /** Of the band's own middle line. */
  readonly length: number;
  private readonly start: End;
  private readonly end: End;

  constructor(
    private readonly writer: ChunkWriter,
    private readonly coursing: Coursing,
  ) {
    const { span, index, band, before, after } = coursing;
    const { stretches, stonework } = span;
    const stretch = stretches[index];
    this.left = offsetOf(stretch, band.left, 0);
    this.right = offsetOf(stretch, band.right, 0);
    this.endLeft = offsetOf(stretch, band.left, 1);
    this.endRight = offsetOf(stretch, band.right, 1);
    this.length = stretch.length - ((this.left + this.right + this.endLeft + this.endRight) / 4) * stretch.turn;
    const last = index === stretches.length - 1;
    this.start = new End(index === 0 ? span.start : undefined, coursing, stretch, 0, before, stonework.brickLength);
    this.end = new End(last ? span.end : undefined, coursing, stretch, 1, after, stonework.brickLength);
    writer.next.form = 'brick';
    writer.next.height = stonework.course + 2 * OVERLAP;
  }

  /** One course, through some of the cells. */
  lay(course: number, first: number, last: number): void {
    const { coursing, start, end, length, writer } = this;
    const { cells } = coursing;
    const { brickLength, course: rise, color } = coursing.span.stonework;
    const dressing = coursing.dressing?.(course);
    const earliest = -start.reach(course) / length;
    const latest = 1 + end.reach(course) / length;
    // A mitre can take away whole cells on the inside of a corner.
    let from = first === 0 ? earliest : start.corner ? Math.max(cells[first - 1].to, earliest) : cells[first - 1].to;
    let to = last === cells.length - 1 ? latest : end.corner ? Math.min(cells[last].to, latest) : cells[last].to;
    const { next } = writer;
    next.y = (course + 0.5) * rise;
    next.cutters = coursing.cutters?.(course) ?? NO_CUTTERS;
    if (first === 0 && start.corner) from += this.layQuoin(start, course, from, to - from, dressing);
    if (last === cells.length - 1 && end.corner) to -= this.layQuoin(end, course, to, to - from, dressing);
    next.seed = hashInteger(coursing.seed + first, course);
    next.color = dressing?.color ?? color;
    next.from = from;
    next.to = to;
    next.pitch = 1 / Math.max(Math.round(length / brickLength), 1);
    next.phase = toothOf(course, brickLength) / length;
    this.write(dressing?.proud ?? 0, 0);
  }

  /** The corner stone of one end, from its tip. Gives the share of the row that it takes, which has `room`. */
  private layQuoin(end: End, course: number, tip: number, room: number, dressing: Dressing | undefined): number {
    const { brickLength, color, trimColor } = this.coursing.span.stonework;
    const wanted = end.quoin(course) / this.length;
    if (wanted === 0 || room <= 0) return 0;
    const size = room < wanted + (0.3 * brickLength) / this.length ? room : wanted;
    const proud = Math.max(end.dressed ? QUOIN_PROUD : 0, dressing?.proud ?? 0);
    const past = (proud * Math.min(Math.abs(end.mitre), 1)) / this.length;
    const { next } = this.writer;
    next.seed = end.seed(course);
    next.color = dressing?.color ?? (end.dressed ? trimColor : color);
    next.from = end === this.start ? tip - past : tip - size;
    next.to = end === this.start ? tip + size : tip + past;
    next.pitch = 0;
    this.write(proud, proud);
    return size;
  }

  /** With each face moved out by some metres. */
  private write(outLeft: number, outRight: number): void {
    const { next } = this.writer;
    next.offset = (this.left + this.right - outLeft + outRight) / 2;
    next.endOffset = (this.endLeft + this.endRight - outLeft + outRight) / 2;
    next.depth = this.right - this.left + outLeft + outRight;
    next.endDepth = this.endRight - this.endLeft + outLeft + outRight;
    this.writer.writeNext();
  }
}

export function layCourses(writer: ChunkWriter, coursing: Coursing): void {
  const { cells } = coursing;
  const rows = new Rows(writer, coursing);
  // The inside of a bend that is tighter than the wall is thick has no room for bricks.
  if (rows.length < 0.02) return;
  let lowest = cells[0].bottom;
  let highest = cells[0].top;
  for (const { bottom, top } of cells) {
    lowest = Math.min(lowest, bottom);
    highest = Math.max(highest, top);
  }
  for (let course = lowest; course < highest; course++) {
    for (let cell = 0, first = -1; cell <= cells.length; cell++) {
      const has = cell < cells.length && course >= cells[cell].bottom && course < cells[cell].top;
      if (has && first < 0) first = cell;
      if (has || first < 0) continue;
      rows.lay(course, first, cell - 1);
      first = -1;
    }
  }
}
