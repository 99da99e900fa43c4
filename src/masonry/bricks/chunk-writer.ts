// Turns rows of bricks into chunks. Every count is fixed here, so that a generator's rounding cannot change one.

import { hashInteger } from '../../math/hash.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import type { BrickChunk, OrientedBox, Rotation } from '../../values/bricks.js';
import { composed, rotated } from '../../values/rotations.js';
import { between } from '../../values/vectors.js';
import { axesOf, inverse, UPRIGHT } from '../rotations.js';
import * as layout from './layout.js';
import { type Form, toFixed } from './layout.js';
import { Reach } from './reach.js';

// V8 folds a module's own constants into its code, but not imported ones.
const { CHUNK, CUTTER, FORMS, MOST_BRICKS, MOST_RUNS, RUN, SPARES } = layout;

/** The x and z of a, b and c in a t + b t² + c t³. It must keep a steady speed and turn by 45 degrees at most. */
export type Curve = readonly [number, number, number, number, number, number];

/** A frame in the world, and what the rows in it share. Rows lie in planes of constant y of that frame. */
export interface Bed {
  readonly id: string;
  readonly origin: Vec3;
  readonly rotation?: Rotation;
  /** The y that rows give for the height of the origin. Default 0. */
  readonly level?: number;
  /** Rows follow this, from the origin. Without it each is a straight line of its own. */
  readonly curve?: Curve;
  /** Degrees by which each brick is turned about its length. A positive roll lowers its right side, which is its +Z. */
  readonly roll?: number;
  /** Metres added at each end of a brick, so that bevels leave no hole. */
  readonly overlap?: number;
  /** A joint strays by up to half this share of the pitch. Keep it under 0.5, and staggered joints never meet. */
  readonly unevenness?: number;
  /** Metres by which each end of a brick may stray along the brick's Z. */
  readonly relief?: number;
  /** Metres by which a brick may stray along its Y. */
  readonly wobble?: number;
  /** In place of the writer's own. */
  readonly cutters?: readonly OrientedBox[];
}

export interface Row {
  readonly seed: number;
  /** From 0 to 15. */
  readonly color: number;
  readonly form: Form;
  /** On a curve, shares of the row's own length along it, which may pass 0 and 1. Otherwise the x of its ends. */
  readonly from: number;
  readonly to: number;
  /** The step between joints: on a curve in those shares, and otherwise in metres. Without it the row is one brick. */
  readonly pitch?: number;
  /** Where one joint would lie: on a curve as a share, and otherwise in metres past the row's start. Default 0. */
  readonly phase?: number;
  /** Of the bricks' centres. */
  readonly y: number;
  readonly height: number;
  /** Of the bricks' centres: metres to the right of the curve at its start, or else the z of the row's start. */
  readonly offset: number;
  readonly endOffset?: number;
  readonly depth: number;
  readonly endDepth?: number;
  /** Besides those of the bed. */
  readonly cutters?: readonly OrientedBox[];
}

/** No joint lies within this share of the pitch from a row's end. */
const END_MARGIN = 0.45;
export const NO_CUTTERS: readonly OrientedBox[] = [];

/** A row that is changed in place, so that its numbers are not boxed. A `pitch` of 0 makes it one brick. */
class NextRow implements Required<Row> {
  seed = 0;
  color = 0;
  form: Form = 'brick';
  from = 0.5;
  to = 0.5;
  pitch = 0.5;
  phase = 0.5;
  y = 0.5;
  height = 0.5;
  offset = 0.5;
  endOffset = 0.5;
  depth = 0.5;
  endDepth = 0.5;
  cutters = NO_CUTTERS;
}

const scratch = /* @__PURE__ */ new Uint32Array(CHUNK.words + MOST_RUNS * RUN.words);
const scratchFloats = /* @__PURE__ */ new Float32Array(scratch.buffer);

/** A buffer is dear to make and to collect, so a few chunks share each. */
const SLAB_WORDS = 8192;
let slab = /* @__PURE__ */ new ArrayBuffer(0);
let slabUsed = 0;

function takeWords(count: number): Uint32Array {
  // A slab that was transferred to another thread has no length left, and is replaced too.
  if (slabUsed + 4 * count > slab.byteLength) {
    slab = new ArrayBuffer(4 * Math.max(count, SLAB_WORDS));
    slabUsed = 0;
  }
  slabUsed += 4 * count;
  return new Uint32Array(slab, slabUsed - 4 * count, count);
}

let planning = 0;

/** Runs `plan` even in the midst of another's writing, as when a ground stands on the parts of a second `Masonry`. */
export function withScratch<Result>(plan: () => Result): Result {
  const outer = planning++ > 0 ? scratch.slice() : undefined;
  try {
    return plan();
  } finally {
    planning--;
    if (outer) scratch.set(outer);
  }
}

/** Only one may be writing at a time, since they share their working memory. */
export class ChunkWriter {
  /** For many like rows: set it, and call `writeNext`. */
  readonly next = new NextRow();
  private readonly chunks: BrickChunk[] = [];
  private bed: Bed = { id: '', origin: [0, 0, 0] };
  private curved = false;
  private level = 0;
  /** As shares of the row: where a run starts and ends, its first joint, and the step to each next one. */
  private readonly cuts = new Float64Array(4);
  private sequel = 0;
  private runs = 0;
  private slots = 0;
  private cutters: OrientedBox[] = [];
  private cutterLists: number[] = [];
  private readonly reach = new Reach();

  /** `openings` are boxes in the world that cut every row that reaches them. */
  constructor(private readonly openings: readonly OrientedBox[] = NO_CUTTERS) {}

  /** Starts on another bed. Its id must be new to this writer. */
  begin(bed: Bed): void {
    this.close();
    this.bed = bed;
    this.curved = bed.curve !== undefined;
    this.level = bed.level ?? 0;
    this.reach.begin(bed, bed.cutters ?? this.openings);
    this.sequel = 0;
  }

  row(row: Row): void {
    const { next } = this;
    next.seed = row.seed;
    next.color = row.color;
    next.form = row.form;
    next.from = row.from;
    next.to = row.to;
    next.pitch = row.pitch ?? 0;
    next.phase = row.phase ?? 0;
    next.y = row.y;
    next.height = row.height;
    next.offset = row.offset;
    next.endOffset = row.endOffset ?? next.offset;
    next.depth = row.depth;
    next.endDepth = row.endDepth ?? next.depth;
    next.cutters = row.cutters ?? NO_CUTTERS;
    this.writeNext();
  }

  /** Writes `next`, and leaves it as it is. */
  writeNext(): void {
    const { from, to, offset, endOffset, pitch, phase, height, seed } = this.next;
    const { curved, cuts } = this;
    const length = curved
      ? to - from
      : Math.sqrt((to - from) * (to - from) + (endOffset - offset) * (endOffset - offset));
    if (!(length > 1e-4 && height > 1e-3)) return;
    const step = pitch === 0 ? 1 : pitch / length;
    const origin = (curved ? phase - from : phase) / length;
    const first = pitch === 0 ? 1 : origin + step * Math.ceil(END_MARGIN - origin / step);
    const count = Math.max(Math.floor((1 - first) / step - END_MARGIN) + 2, 1);
    for (let done = 0; done < count; done += MOST_BRICKS) {
      const bricks = Math.min(count - done, MOST_BRICKS);
      cuts[0] = done === 0 ? 0 : first + (done - 1) * step;
      cuts[1] = done + bricks === count ? 1 : first + (done + bricks - 1) * step;
      cuts[2] = first + done * step;
      cuts[3] = step;
      this.run(bricks, done === 0 ? seed : hashInteger(seed, done));
    }
  }

  finish(): BrickChunk[] {
    this.close();
    return this.chunks;
  }

  /** The part of `next` that `cuts` tells. */
  private run(count: number, seed: number): void {
    if (this.runs === MOST_RUNS) this.close();
    const { next, cuts, curved } = this;
    const { from, to, offset, endOffset, depth, endDepth } = next;
    const start = cuts[0];
    const end = cuts[1];
    const at = CHUNK.words + RUN.words * this.runs++;
    scratch[at + RUN.slot] = this.slots;
    scratch[at + RUN.count] = count;
    scratch[at + RUN.seed] = seed;
    scratch[at + RUN.style] = next.color | (next.form === 'brick' ? 0 : FORMS.indexOf(next.form) << 4);
    scratch[at + RUN.cutterList] = this.cutterLists.length;
    scratchFloats[at + RUN.from] = from + (to - from) * start;
    scratchFloats[at + RUN.to] = from + (to - from) * end;
    scratchFloats[at + RUN.first] = (cuts[2] - start) / (end - start);
    scratchFloats[at + RUN.pitch] = cuts[3] / (end - start);
    scratchFloats[at + RUN.y] = next.y - this.level;
    scratchFloats[at + RUN.height] = next.height;
    // On a curve these belong to the curve's ends, and not to the run's.
    const low = curved ? 0 : start;
    const high = curved ? 1 : end;
    scratchFloats[at + RUN.offset] = offset + (endOffset - offset) * low;
    scratchFloats[at + RUN.offset + 1] = offset + (endOffset - offset) * high;
    scratchFloats[at + RUN.depth] = depth + (endDepth - depth) * low;
    scratchFloats[at + RUN.depth + 1] = depth + (endDepth - depth) * high;
    const reached = this.reach.add(scratchFloats, at);
    const cutters = reached.length + next.cutters.length;
    scratch[at + RUN.cutters] = cutters;
    for (let cutter = 0; cutter < cutters; cutter++) {
      const box = cutter < reached.length ? reached[cutter] : next.cutters[cutter - reached.length];
      const known = this.cutters.indexOf(box);
      this.cutterLists.push(known < 0 ? this.cutters.push(box) - 1 : known);
    }
    this.slots += count + SPARES * cutters;
  }

  private close(): void {
    const { bed, runs, slots, cutters, cutterLists } = this;
    if (runs === 0) return;
    this.writeHeader();
    const lists = CHUNK.words + RUN.words * runs;
    const boxes = lists + cutterLists.length;
    for (let at = CHUNK.words; at < lists; at += RUN.words)
      scratch[at + RUN.cutterList] = scratch[at + RUN.cutters] === 0 ? 0 : scratch[at + RUN.cutterList] + lists;
    const words = takeWords(boxes + CUTTER.words * cutters.length);
    words.set(scratch.subarray(0, lists));
    if (cutters.length > 0) {
      for (const [row, cutter] of cutterLists.entries()) words[lists + row] = boxes + CUTTER.words * cutter;
      const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
      for (const [row, cutter] of cutters.entries()) floats.set(inBed(bed, cutter), boxes + CUTTER.words * row);
      this.cutters = [];
      this.cutterLists = [];
    }
    const id = this.sequel === 0 ? bed.id : `${bed.id}+${this.sequel}`;
    this.chunks.push({ id, origin: bed.origin, extent: this.reach.takeExtent(), slots, words });
    this.sequel++;
    this.runs = 0;
    this.slots = 0;
  }

  private writeHeader(): void {
    const { origin, rotation = UPRIGHT, curve, roll = 0 } = this.bed;
    const { overlap = 0, unevenness = 0, relief = 0, wobble = 0 } = this.bed;
    for (let axis = 0; axis < 3; axis++) scratch[CHUNK.anchor + axis] = toFixed(origin[axis]);
    scratch[CHUNK.curved] = curve ? 1 : 0;
    scratch[CHUNK.runs] = this.runs;
    scratch[CHUNK.slots] = this.slots;
    for (let part = 0; part < 4; part++) scratchFloats[CHUNK.rotation + part] = rotation[part];
    for (let part = 0; part < 6; part++) scratchFloats[CHUNK.curve + part] = curve ? curve[part] : 0;
    scratchFloats[CHUNK.roll] = roll === 0 ? 1 : cosDegrees(roll / 2);
    scratchFloats[CHUNK.roll + 1] = roll === 0 ? 0 : sinDegrees(roll / 2);
    scratchFloats[CHUNK.overlap] = overlap;
    scratchFloats[CHUNK.unevenness] = unevenness;
    scratchFloats[CHUNK.relief] = relief;
    scratchFloats[CHUNK.wobble] = wobble;
  }
}

function inBed({ origin, rotation = UPRIGHT }: Bed, box: OrientedBox): number[] {
  const back = inverse(rotation);
  const [x, y, z] = axesOf(composed(back, box.rotation));
  return [...rotated(back, between(origin, box.center)), ...x, ...y, ...z, ...box.halfExtents];
}
