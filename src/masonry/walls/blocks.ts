// Boxes that stand for a band of bricks, for colliders and the distant form.

import { hypot } from '../../math/scalar.js';
import { DEGREE } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import type { Block, OrientedBox } from '../../values/bricks.js';
import { rotated } from '../../values/rotations.js';
import { move } from '../../values/vectors.js';
import { findCut } from '../bricks/cut.js';
import { CUTTER } from '../bricks/layout.js';
import { heading } from '../rotations.js';
import { type Band, edgeAt, mitreOf, offsetOf, type Span } from './span.js';

/** A length of a stretch, as shares of it, between two heights. */
export interface Slab {
  readonly from: number;
  readonly to: number;
  readonly bottom: number;
  readonly top: number;
}

const MOST_TURN = 23 * DEGREE;
/** Metres that a box may stray from a curve. */
const MOST_SAG = 0.1;
const THINNEST = 0.03;
/** Metres by which a cut that is square to a block may draw back from a slanting box, before the block is sliced. */
const MOST_DRAWBACK = 0.6;
const THINNEST_SLICE = 0.3;

const own = /* @__PURE__ */ new Float64Array(CUTTER.words);
const other = /* @__PURE__ */ new Float32Array(CUTTER.words);
const cut = /* @__PURE__ */ new Float64Array(2);

/** Writes an upright box as a cutter, about a place. */
function describe(
  words: Float32Array | Float64Array,
  { center, rotation, halfExtents }: OrientedBox,
  about: Vec3,
): void {
  for (let axis = 0; axis < 3; axis++) {
    words[CUTTER.center + axis] = center[axis] - about[axis];
    words[CUTTER.half + axis] = halfExtents[axis];
  }
  words[CUTTER.axes] = 1 - 2 * rotation[1] * rotation[1];
  words[CUTTER.axes + 2] = -2 * rotation[1] * rotation[3];
  words[CUTTER.axes + 4] = 1;
  words[CUTTER.axes + 6] = -words[CUTTER.axes + 2];
  words[CUTTER.axes + 8] = words[CUTTER.axes];
}

/** The part of a block between two places of its own space. */
function partOf({ center, rotation, color, passable }: Block, low: Vec3, high: Vec3): Block {
  const middle = move(
    center,
    rotated(rotation, [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2]),
  );
  const halfExtents: Vec3 = [(high[0] - low[0]) / 2, (high[1] - low[1]) / 2, (high[2] - low[2]) / 2];
  return passable
    ? { center: middle, rotation, halfExtents, color, passable }
    : { center: middle, rotation, halfExtents, color };
}

/** Adds what an upright box leaves of an upright block: the parts before, after, below and above it. */
function subtract(block: Block, box: OrientedBox, left: Block[]): void {
  const { center, halfExtents } = block;
  const [x, y, z] = [halfExtents[0], halfExtents[1], halfExtents[2]];
  const rise = box.center[1] - center[1];
  let meets = Math.abs(rise) < y + box.halfExtents[1];
  meets &&=
    hypot(box.center[0] - center[0], box.center[2] - center[2]) < x + z + box.halfExtents[0] + box.halfExtents[2];
  if (meets) {
    describe(own, block, center);
    describe(other, box, center);
    meets = findCut(own, other, 0, cut) && cut[0] < x && cut[1] > -x;
  }
  if (!meets) {
    left.push(block);
    return;
  }
  const slant = Math.abs(own[CUTTER.axes] * other[CUTTER.axes + 2] - own[CUTTER.axes + 2] * other[CUTTER.axes]);
  if (z >= THINNEST_SLICE && 2 * z * slant > MOST_DRAWBACK * Math.sqrt(Math.max(1 - slant * slant, 0))) {
    subtract(partOf(block, [-x, -y, -z], [x, y, 0]), box, left);
    subtract(partOf(block, [-x, -y, 0], [x, y, z]), box, left);
    return;
  }
  const keep = (from: number, to: number, low: number, high: number): void => {
    if (to - from > THINNEST && high - low > THINNEST) left.push(partOf(block, [from, low, -z], [to, high, z]));
  };
  const [start, end] = [Math.max(cut[0], -x), Math.min(cut[1], x)];
  keep(-x, start, -y, y);
  keep(end, x, -y, y);
  keep(start, end, -y, rise - box.halfExtents[1]);
  keep(start, end, rise + box.halfExtents[1], y);
}

export function cutBlocks(blocks: Block[], boxes: readonly OrientedBox[]): Block[] {
  return boxes.reduce((before, box) => {
    const left: Block[] = [];
    for (const block of before) subtract(block, box, left);
    return left;
  }, blocks);
}

/** Neighbours with one top become one, as deep as the deeper. */
export function joinSlabs(slabs: readonly Slab[]): Slab[] {
  const joined: Slab[] = [];
  for (const slab of slabs) {
    const last = joined.at(-1);
    if (last?.top !== slab.top || last.to !== slab.from) joined.push(slab);
    else
      joined[joined.length - 1] = {
        from: last.from,
        to: slab.to,
        top: last.top,
        bottom: Math.min(last.bottom, slab.bottom),
      };
  }
  return joined;
}

export function blocksOf(span: Span, index: number, band: Band, slabs: readonly Slab[]): Block[] {
  const stretch = span.stretches[index];
  const middle = [(band.left[0] + band.right[0]) / 2, (band.left[1] + band.right[1]) / 2] as const;
  const mitred = (side: 0 | 1): number => {
    const joint = side === 0 ? span.start : span.end;
    if (index !== (side === 0 ? 0 : span.stretches.length - 1)) return 0;
    const [left, right] = [offsetOf(stretch, band.left, side), offsetOf(stretch, band.right, side)];
    const mitre = mitreOf(joint);
    return Math.max(mitre * left, mitre * right) / stretch.length;
  };
  const blocks: Block[] = [];
  for (const slab of slabs) {
    const from = slab.from === 0 ? -mitred(0) : slab.from;
    const to = slab.to === 1 ? 1 + mitred(1) : slab.to;
    if (to <= from) continue;
    const turn = Math.abs(stretch.turn) * (slab.to - slab.from);
    const sag = (turn * stretch.length * (slab.to - slab.from)) / 8;
    const count = Math.max(Math.ceil(turn / MOST_TURN), Math.ceil(Math.sqrt(sag / MOST_SAG)), 1);
    for (let part = 0; part < count; part++) {
      const low = from + ((to - from) * part) / count;
      const high = from + ((to - from) * (part + 1)) / count;
      const a = edgeAt(stretch, middle, low);
      const b = edgeAt(stretch, middle, high);
      const mid = (low + high) / 2;
      const length = hypot(b.x - a.x, b.z - a.z);
      const half = (offsetOf(stretch, band.right, mid) - offsetOf(stretch, band.left, mid)) / 2;
      if (length < 1e-3) continue;
      blocks.push({
        center: [(a.x + b.x) / 2, (slab.bottom + slab.top) / 2, (a.z + b.z) / 2],
        rotation: heading((b.x - a.x) / length, (b.z - a.z) / length),
        halfExtents: [length / 2 + (half * turn) / (2 * count), (slab.top - slab.bottom) / 2, half],
        color: span.stonework.color,
      });
    }
  }
  return blocks;
}
