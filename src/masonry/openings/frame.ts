// Fills an opening's box: a ring of stones around the hole, and courses between that and the cut wall.

import { hashInteger } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import type { Block, OrientedBox } from '../../values/bricks.js';
import { composed } from '../../values/rotations.js';
import type { ChunkWriter } from '../bricks/chunk-writer.js';
import { checkDrop } from '../check-stonework.js';
import { about } from '../rotations.js';
import { beside } from '../walls/arc.js';
import { cutBlocks } from '../walls/blocks.js';
import { OVERLAP } from '../walls/span.js';
import { type Finish, STONE } from '../walls/work.js';
import { layFitting } from './fittings.js';
import type { Placed } from './place.js';
import { outlineOf } from './shapes.js';
import { CUT_REACH, stripsOf } from './strips.js';

/** Metres by which the ring stands out from the wall. */
const PROUD = 0.055;
/** Metres that stones keep from the hole, which is more than packing can move them. */
const CLEAR = 0.002;
const DEEPEST_STONE = 0.95;
/** A sill or a lintel up to this long is one stone. */
const LONGEST_LINTEL = 2.2;
const UPENDED = /* @__PURE__ */ about([1, 0, 0], -90);

/** The tangent of half the turn between two edges of a convex outline. */
function mitre(before: Vec2, corner: Vec2, after: Vec2): number {
  const [ax, ay, bx, by] = [corner[0] - before[0], corner[1] - before[1], after[0] - corner[0], after[1] - corner[1]];
  return (ax * by - ay * bx) / (hypot(ax, ay) * hypot(bx, by) + ax * bx + ay * by);
}

/** Rows in the plane of the hole: x runs along the wall, `offset` up, and `depth` through. */
function layRing(writer: ChunkWriter, placed: Placed, outline: readonly Vec2[], seed: number): void {
  const { ring, sill, foot, depth, height, span } = placed;
  const { trimColor: color, course } = span.stonework;
  const corners = outline.map(([x, y]): Vec2 => [x, foot !== undefined && y === 0 ? foot - sill : y]);
  const count = corners.length;
  const layers = Math.ceil(depth / DEEPEST_STONE);
  for (let edge = 0; edge < count; edge++) {
    const before = corners[(edge + count - 1) % count];
    const from = corners[edge];
    const to = corners[(edge + 1) % count];
    const after = corners[(edge + 2) % count];
    const length = hypot(to[0] - from[0], to[1] - from[1]);
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const level = Math.abs(dy) < 1e-6;
    if (foot !== undefined && level && dx > 0) continue;
    // At a square corner the level stone passes, and the upright one stands on it.
    const reach = (tangent: number): number =>
      tangent < 0.7 ? ring * tangent : level ? ring + 0.04 : Math.abs(tangent - 1) < 0.01 ? 0 : ring * 0.7;
    const [back, ahead] = [reach(mitre(before, from, to)), reach(mitre(from, to, after))];
    const keystone = level && from[1] > height / 2 && length < placed.width / 2;
    const width = keystone ? 1.3 * ring : ring;
    // Neighbours overlap where they turn, so they stand out by different amounts.
    const proud = PROUD + (level && dx > 0 && length > placed.width / 2 ? 0.06 : keystone ? 0.04 : 0.014 * (edge % 2));
    const out = width / 2 + CLEAR;
    const total = length + back + ahead;
    const stone = level ? LONGEST_LINTEL : 1.25 * course;
    const pitch =
      length > 1.5 * stone || total > LONGEST_LINTEL
        ? total / Math.max(Math.round(total / Math.min(stone, 0.9)), 1)
        : undefined;
    for (let layer = 0; layer < layers; layer++) {
      const near = layer === 0 ? -depth / 2 - proud : depth * (layer / layers - 0.5) - OVERLAP;
      const far = layer === layers - 1 ? depth / 2 + proud : depth * ((layer + 1) / layers - 0.5) + OVERLAP;
      writer.row({
        seed: hashInteger(hashInteger(seed, edge), layer),
        color,
        form: 'brick',
        from: from[0] - dx * back + dy * out,
        offset: from[1] - dy * back - dx * out,
        to: to[0] + dx * ahead + dy * out,
        endOffset: to[1] + dy * ahead - dx * out,
        pitch,
        y: (near + far) / 2,
        height: width,
        depth: far - near,
      });
    }
  }
}

/** Carries the wall's cut courses on to the ring, which hides their stepped ends. */
function laySpandrels(writer: ChunkWriter, placed: Placed, seed: number): void {
  const { sill, foot, depth, span } = placed;
  const { color, course, brickLength } = span.stonework;
  const { datum } = span.profile();
  const layers = Math.ceil(depth / DEEPEST_STONE);
  const first = Math.floor(((foot ?? sill - CUT_REACH) - datum) / course);
  for (const [at, { above, low, high, from, to }] of stripsOf(placed, datum + first * course - sill).entries()) {
    for (let layer = 0; layer < layers; layer++) {
      writer.row({
        seed: hashInteger(hashInteger(seed, at), layer),
        color,
        form: 'brick',
        from,
        to,
        pitch: brickLength,
        phase: ((first + above) & 1 ? 0.5 * brickLength : 0) - from,
        y: (low + high) / 2,
        height: high - low,
        offset: depth * ((layer + 0.5) / layers - 0.5),
        depth: depth / layers + (layers > 1 ? OVERLAP : 0),
      });
    }
  }
}

/** Its cheap form: what closes it, and on a curve the jambs that fill the wedges left by cutting boxes. */
function blocksOf(
  { box, pose, sill, foot, width, height, wound, ring, depth, fitting, span }: Placed,
  closer: number,
): Block[] {
  const bottom = foot ?? sill;
  const block = (along: number, half: number, thickness: number, color: number): Block => {
    const { x, z } = beside(pose, 0, along);
    const halfExtents = [half, (sill + height - bottom) / 2, thickness / 2] as const;
    return { center: [x, (bottom + sill + height) / 2, z], rotation: box.rotation, halfExtents, color };
  };
  const side = Math.max(wound, width / 2 + ring) - width / 2;
  const slanted = wound > width / 2 + 0.04;
  const jambs = slanted
    ? [-1, 1].map((way) => block((way * (width + side + CLEAR)) / 2, side / 2, depth, span.stonework.trimColor))
    : [];
  return fitting !== 'none' && fitting !== 'portcullis'
    ? [...jambs, { ...block(0, width / 2, 0.06, closer), passable: true }]
    : jambs;
}

/** `others` are the boxes of the openings near it, which cut its frame as they cut any brick. */
export function layFrame(writer: ChunkWriter, placed: Placed, seed: number, others: readonly OrientedBox[]): Block[] {
  const { id, pose, sill, box } = placed;
  checkDrop(2 * box.halfExtents[1], pose);
  const outline = outlineOf(placed.shape, placed.width, placed.height);
  const begin = (name: string, upended: boolean, { overlap, unevenness, relief }: Finish): void => {
    const [rotation, roll] = upended ? [composed(box.rotation, UPENDED), 90] : [box.rotation, 0];
    writer.begin({
      id: `${id}/${name}`,
      origin: [pose.x, sill, pose.z],
      rotation,
      roll,
      overlap,
      unevenness,
      relief,
      cutters: others,
    });
  };
  begin('ring', true, { overlap: OVERLAP, unevenness: 0.3, relief: 0.004 });
  layRing(writer, placed, outline, hashInteger(seed, 1));
  begin('fill', false, STONE);
  laySpandrels(writer, placed, hashInteger(seed, 2));
  begin('fitting', true, { relief: 0.002 });
  return cutBlocks(blocksOf(placed, layFitting(writer, placed, hashInteger(seed, 3))), others);
}
