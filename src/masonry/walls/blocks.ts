// Boxes that stand for a band of bricks, for colliders and the distant form.

import { hypot } from '../../math/scalar.js';
import { DEGREE } from '../../math/trigonometry.js';
import type { Block, OrientedBox } from '../../values/bricks.js';
import { between, move } from '../../values/vectors.js';
import { findCut } from '../bricks/cut.js';
import { CUTTER } from '../bricks/layout.js';
import { axesOf, heading, rotated } from '../rotations.js';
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
/** The cosine of the slant past which a block is cut in slices, and the metres of their thickness. */
const SQUARE = 0.8;
const THICKEST_SLICE = 0.75;

const own = /* @__PURE__ */ new Float64Array(CUTTER.words);
const other = /* @__PURE__ */ new Float32Array(CUTTER.words);
const cut = /* @__PURE__ */ new Float64Array(2);

/** What an upright box leaves of an upright block: the parts before, after, below and above it. */
function subtract(block: Block, box: OrientedBox): Block[] {
  const { center, rotation, halfExtents: half } = block;
  const apart = between(center, box.center);
  const reach = half[0] + half[2] + box.halfExtents[0] + box.halfExtents[2];
  if (Math.abs(apart[1]) >= half[1] + box.halfExtents[1] || hypot(apart[0], apart[2]) > reach) return [block];
  own.set([0, 0, 0, ...axesOf(rotation).flat(), ...half]);
  other.set([...apart, ...axesOf(box.rotation).flat(), ...box.halfExtents]);
  if (!findCut(own, other, 0, cut) || cut[0] >= half[0] || cut[1] <= -half[0]) return [block];
  // A box on a slant may miss one side of a thick wall for a long way, so each side is cut by itself.
  const square = Math.abs(own[CUTTER.axes] * other[CUTTER.axes] + own[CUTTER.axes + 2] * other[CUTTER.axes + 2]);
  if (square < SQUARE && half[2] > THICKEST_SLICE / 2) {
    return [-1, 1].flatMap((side) =>
      subtract(
        {
          ...block,
          center: move(center, rotated(rotation, [0, 0, (side * half[2]) / 2])),
          halfExtents: [half[0], half[1], half[2] / 2],
        },
        box,
      ),
    );
  }
  const [start, end] = [Math.max(cut[0], -half[0]), Math.min(cut[1], half[0])];
  const parts = [
    [-half[0], start, -half[1], half[1]],
    [end, half[0], -half[1], half[1]],
    [start, end, -half[1], apart[1] - box.halfExtents[1]],
    [start, end, apart[1] + box.halfExtents[1], half[1]],
  ];
  return parts
    .filter(([left, right, low, high]) => right - left > THINNEST && high - low > THINNEST)
    .map(([left, right, low, high]) => ({
      ...block,
      center: move(center, rotated(rotation, [(left + right) / 2, (low + high) / 2, 0])),
      halfExtents: [(right - left) / 2, (high - low) / 2, half[2]],
    }));
}

export function cutBlocks(blocks: Block[], boxes: readonly OrientedBox[]): Block[] {
  return boxes.reduce((left, box) => left.flatMap((block) => subtract(block, box)), blocks);
}

/** Neighbours with one top become one, as deep as the deeper. */
export function joinSlabs(slabs: readonly Slab[]): Slab[] {
  const joined: Slab[] = [];
  for (const slab of slabs) {
    const last = joined.at(-1);
    if (last?.top !== slab.top || last.to !== slab.from) joined.push(slab);
    else joined[joined.length - 1] = { ...last, to: slab.to, bottom: Math.min(last.bottom, slab.bottom) };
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
      const [low, high] = [from + ((to - from) * part) / count, from + ((to - from) * (part + 1)) / count];
      const [a, b, mid] = [edgeAt(stretch, middle, low), edgeAt(stretch, middle, high), (low + high) / 2];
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
