// The generator: a chunk's runs become packed bricks. lay.wgsl.ts is its twin, and they change together.

import { scramble } from '../../math/hash.js';
import type { BrickChunk } from '../../values/bricks.js';
import { checkChunks } from '../check-planned.js';
import { findCut } from './cut.js';
import * as layout from './layout.js';
import { Trace } from './trace.js';

// V8 folds a module's own constants into its code, but not imported ones.
const { BRICK, CHUNK, CLEARANCE, CUTTER, JOINT_WORDS, POSITION_STEPS, RUN, SIZE_STEPS, SLIVER, SPARES } = layout;

/** In the chunk's frame. Its axes are filled in only for cutting. */
const box = /* @__PURE__ */ new Float64Array(CUTTER.words);
const turn = /* @__PURE__ */ new Float64Array(4);
const stretch = /* @__PURE__ */ new Float64Array(2);

/** Holds the brick in hand in typed arrays, since numbers passed between functions would be boxed. */
class Layer {
  private readonly trace = new Trace();
  private words: Uint32Array = new Uint32Array(0);
  private floats: Float32Array = new Float32Array(0);
  private out: Uint32Array = new Uint32Array(0);
  private spare = 0;

  chunk({ words, slots }: BrickChunk, out: Uint32Array, firstSlot: number): void {
    this.words = words;
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    this.out = out;
    if (words.length > CHUNK.words + RUN.words * words[CHUNK.runs])
      out.fill(0, BRICK.words * firstSlot, BRICK.words * (firstSlot + slots));
    for (let index = 0; index < words[CHUNK.runs]; index++) this.run(index, firstSlot);
  }

  private run(index: number, firstSlot: number): void {
    const { words, floats, trace } = this;
    const { joints, shapes } = trace;
    const run = CHUNK.words + RUN.words * index;
    const count = words[run + RUN.count];
    const slot = firstSlot + words[run + RUN.slot];
    const uncut = words[run + RUN.cutters] === 0;
    const height = floats[run + RUN.height];
    const y = floats[run + RUN.y];
    const overlap = floats[CHUNK.overlap];
    const relief = floats[CHUNK.relief];
    const mostWobble = floats[CHUNK.wobble];
    const rollW = floats[CHUNK.roll];
    const rollX = floats[CHUNK.roll + 1];
    const rollCos = rollW * rollW - rollX * rollX;
    const rollSin = 2 * rollW * rollX;
    this.spare = slot + count;
    trace.find(words, floats, run);
    for (let brick = 0, from = 0; brick < count; brick++, from += JOINT_WORDS) {
      // The chord between two joints, made long enough to close the wedge on the outside of a bend.
      const to = from + JOINT_WORDS;
      const chordX = joints[to] - joints[from];
      const chordZ = joints[to + 1] - joints[from + 1];
      const chord = Math.max(Math.sqrt(chordX * chordX + chordZ * chordZ), 1e-6);
      const alongX = chordX / chord;
      const alongZ = chordZ / chord;
      const depth = (joints[from + 4] + joints[to + 4]) / 2;
      const across = Math.abs(depth * rollCos) + Math.abs(height * rollSin);
      const bend = Math.abs(joints[from + 2] * joints[to + 3] - joints[from + 3] * joints[to + 2]);
      box[CUTTER.half] = chord / 2 + (across * bend) / 4 + overlap;
      box[CUTTER.half + 1] = height / 2;
      box[CUTTER.half + 2] = depth / 2;

      const shape = shapes[brick];
      const nearRelief = (((shape >>> 8) & 255) * (1 / 127.5) - 1) * relief;
      const farRelief = (((shape >>> 16) & 255) * (1 / 127.5) - 1) * relief;
      const proud = 0.75 * nearRelief + 0.25 * farRelief;
      const wobble = ((shape >>> 24) * (1 / 127.5) - 1) * mostWobble;
      const right = proud * rollCos + wobble * rollSin;
      box[0] = joints[from] + chordX / 2 - alongZ * right;
      box[1] = y + wobble * rollCos - proud * rollSin;
      box[2] = joints[from + 1] + chordZ / 2 + alongX * right;

      // Its heading, its roll and the slight skew of its relief, as one quaternion.
      const yawY = alongX > 0 ? -alongZ : 1 - alongX;
      const yawW = alongX > 0 ? 1 + alongX : -alongZ;
      const skew = (nearRelief - farRelief) / (4 * Math.max(chord, depth, 0.1));
      const scale = 1 / Math.sqrt((yawY * yawY + yawW * yawW) * (1 + skew * skew));
      turn[0] = rollX * (yawW + yawY * skew) * scale;
      turn[1] = rollW * (yawY + yawW * skew) * scale;
      turn[2] = rollX * (yawW * skew - yawY) * scale;
      turn[3] = rollW * (yawW - yawY * skew) * scale;

      const style = words[run + RUN.style] | (scramble((shape + 1) | 0) & 0xffc0);
      const id = brick | (index << 26);
      if (uncut || !this.nearCutter(run)) this.pack(slot + brick, style, id);
      else this.cut(run, slot + brick, style, id);
    }
  }

  /** Most bricks of a cut run are far from every cutter, which the sphere around each shows cheaply. */
  private nearCutter(run: number): boolean {
    const { words, floats } = this;
    const half = CUTTER.half;
    const radius = Math.sqrt(box[half] * box[half] + box[half + 1] * box[half + 1] + box[half + 2] * box[half + 2]);
    const list = words[run + RUN.cutterList];
    for (let cutter = 0; cutter < words[run + RUN.cutters]; cutter++) {
      const at = words[list + cutter];
      const x = floats[at] - box[0];
      const y = floats[at + 1] - box[1];
      const z = floats[at + 2] - box[2];
      let near = true;
      for (let axis = 0; near && axis < 3; axis++) {
        const from = at + CUTTER.axes + 3 * axis;
        const apart = Math.abs(x * floats[from] + y * floats[from + 1] + z * floats[from + 2]);
        near = apart < floats[at + half + axis] + radius + 2 * CLEARANCE;
      }
      if (near) return true;
    }
    return false;
  }

  /** Packs what the run's cutters leave of the brick in hand: the first piece in its own slot, and others in spares. */
  private cut(run: number, slot: number, style: number, id: number): void {
    const { words, floats } = this;
    const cutters = words[run + RUN.cutters];
    const spareEnd = slot - (id & 1023) + words[run + RUN.count] + SPARES * cutters;
    const x = box[0];
    const y = box[1];
    const z = box[2];
    const end = box[CUTTER.half];
    this.findAxes();
    let start = -end;
    let splitter = 0;
    let placed = false;
    while (start < end) {
      box[0] = x;
      box[1] = y;
      box[2] = z;
      let stop = end;
      let resume = end;
      let next = 0;
      for (let cutter = 0; cutter < cutters; cutter++) {
        if (!findCut(box, floats, words[words[run + RUN.cutterList] + cutter], stretch)) continue;
        if (stretch[1] <= start || stretch[0] >= stop) continue;
        stop = stretch[0];
        resume = stretch[1];
        next = cutter + 1;
      }
      const whole = start === -end && next === 0;
      if ((whole || stop - start >= SLIVER) && !(placed && this.spare === spareEnd)) {
        for (let axis = 0; axis < 3; axis++) box[axis] += (box[CUTTER.axes + axis] * (start + stop)) / 2;
        box[CUTTER.half] = (stop - start) / 2;
        this.pack(placed ? this.spare++ : slot, style, placed ? id | (splitter << 10) : id);
        placed = true;
      }
      start = resume;
      splitter = next;
    }
  }

  private findAxes(): void {
    const x = turn[0];
    const y = turn[1];
    const z = turn[2];
    const w = turn[3];
    box[CUTTER.axes] = 1 - 2 * (y * y + z * z);
    box[CUTTER.axes + 1] = 2 * (x * y + z * w);
    box[CUTTER.axes + 2] = 2 * (x * z - y * w);
    box[CUTTER.axes + 3] = 2 * (x * y - z * w);
    box[CUTTER.axes + 4] = 1 - 2 * (x * x + z * z);
    box[CUTTER.axes + 5] = 2 * (y * z + x * w);
    box[CUTTER.axes + 6] = 2 * (x * z + y * w);
    box[CUTTER.axes + 7] = 2 * (y * z - x * w);
    box[CUTTER.axes + 8] = 1 - 2 * (x * x + y * y);
  }

  /** Takes the brick in hand from the chunk's frame to the world, and writes it. */
  private pack(slot: number, style: number, id: number): void {
    const { words, floats, out } = this;
    const x = floats[CHUNK.rotation];
    const y = floats[CHUNK.rotation + 1];
    const z = floats[CHUNK.rotation + 2];
    const w = floats[CHUNK.rotation + 3];
    const tx = 2 * (y * box[2] - z * box[1]);
    const ty = 2 * (z * box[0] - x * box[2]);
    const tz = 2 * (x * box[1] - y * box[0]);
    const at = BRICK.words * slot;
    out[at] = (words[0] | 0) + nearest((box[0] + w * tx + y * tz - z * ty) * POSITION_STEPS);
    out[at + 1] = (words[1] | 0) + nearest((box[1] + w * ty + z * tx - x * tz) * POSITION_STEPS);
    out[at + 2] = (words[2] | 0) + nearest((box[2] + w * tz + x * ty - y * tx) * POSITION_STEPS);
    const qx = nearest(32767 * (w * turn[0] + x * turn[3] + y * turn[2] - z * turn[1]));
    const qy = nearest(32767 * (w * turn[1] - x * turn[2] + y * turn[3] + z * turn[0]));
    const qz = nearest(32767 * (w * turn[2] + x * turn[1] - y * turn[0] + z * turn[3]));
    const qw = nearest(32767 * (w * turn[3] - x * turn[0] - y * turn[1] - z * turn[2]));
    out[at + BRICK.rotation] = (qx & 0xffff) | (qy << 16);
    out[at + BRICK.rotation + 1] = (qz & 0xffff) | (qw << 16);
    out[at + BRICK.size] = sizeCode(box[CUTTER.half]) | (sizeCode(box[CUTTER.half + 1]) << 16);
    out[at + BRICK.size + 1] = sizeCode(box[CUTTER.half + 2]) | (style << 16);
    out[at + BRICK.id] = id;
  }
}

function nearest(value: number): number {
  return Math.floor(value + 0.5) | 0;
}

function sizeCode(half: number): number {
  return Math.min(Math.max(nearest(2 * SIZE_STEPS * half), 1), 0xffff);
}

const layer = /* @__PURE__ */ new Layer();

/** Writes all of a chunk's slots, from `firstSlot` on. */
function layChunk(chunk: BrickChunk, out: Uint32Array, firstSlot: number): void {
  layer.chunk(chunk, out, firstSlot);
}

export function countSlots(chunks: readonly BrickChunk[]): number {
  return chunks.reduce((sum, { slots }) => sum + slots, 0);
}

/** The packed bricks of the chunks, one chunk after another: eight words to a slot. */
export function layBricks(chunks: readonly BrickChunk[]): Uint32Array {
  checkChunks(chunks);
  const out = new Uint32Array(BRICK.words * countSlots(chunks));
  let slot = 0;
  for (const chunk of chunks) {
    layChunk(chunk, out, slot);
    slot += chunk.slots;
  }
  return out;
}
