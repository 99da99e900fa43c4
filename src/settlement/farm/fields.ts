// Divides a farm into convex fields: first along its roads and around its yard, then in halves.

import { clamp, hypot } from '../../math/scalar.js';
import { convexHull } from '../../mesh/convex-hull.js';
import type { Box, Vec2 } from '../../values/box.js';
import { areaOf, boxAround, distance, type Line, middleOf, toWorld, wrapDegrees } from '../../values/flat.js';
import type { Dice } from '../dice.js';
import type { Draft } from '../draft.js';
import { clipOutline, contourYaw, toLocal } from '../plot/plot.js';
import type { Spine } from '../plot/spine.js';

/** A side road: where it leaves the spine, and the sign of the frame's X towards which it runs. */
export interface Access {
  readonly at: Vec2;
  readonly z: number;
  readonly side: number;
  readonly width: number;
}

export interface Field {
  readonly number: number;
  readonly outline: Line;
  /** Its rows run along the +X of this yaw. */
  readonly yaw: number;
}

/** Metres of grass from a field to a road or the boundary, and between two fields. */
export const HEADLAND = 1;
const BALK = 1.2;
const FIELDS_WANTED = 7;
/** Length over width from which a field is long, and from which it is a useless strip. */
const [LONG, STRIP] = [1.7, 12];
/** Square metres. */
const [LEAST_FIELD, SMALL_FIELD, LARGE_FIELD] = [10, 110, 2600];
/** Rise over run from which rows take the nearer side to the contour, and from which they leave the sides for it. */
const [SLOPING, STEEP] = [0.05, 0.27];

/** What lies below and above a place on an axis, with a gap between. */
function cut(outline: Line, axis: 0 | 1, at: number, gap: number): [Line, Line] {
  const way = (sign: number): Vec2 => (axis === 0 ? [sign, 0] : [0, sign]);
  return [clipOutline(outline, way(1), at - gap / 2), clipOutline(outline, way(-1), -at - gap / 2)];
}

function isField(outline: Line): boolean {
  return outline.length > 2 && areaOf(outline) > LEAST_FIELD;
}

/** The convex parts of an outline around a box. */
function around(outline: Line, box: Box): Line[] {
  const [before, rest] = cut(outline, 1, box[1], 0);
  const [level, after] = cut(rest, 1, box[3], 0);
  const [left, others] = cut(level, 0, box[0], 0);
  const [within, right] = cut(others, 0, box[2], 0);
  return isField(within) ? [before, after, left, right].filter(isField) : [outline];
}

function halve(outline: Line, area: number, dice: Dice): Line[] {
  if (!isField(outline)) return [];
  const box = boxAround(outline);
  const length = Math.max(box[2] - box[0], box[3] - box[1]);
  if (areaOf(outline) < area * dice.roll('area', 1.1, 1.9))
    return length * length < STRIP * areaOf(outline) ? [outline] : [];
  const axis = box[2] - box[0] > (box[3] - box[1]) * dice.roll('shape', 0.7, 1.4) ? 0 : 1;
  const at = box[axis] + (box[axis + 2] - box[axis]) * dice.roll('share', 0.38, 0.62);
  return cut(outline, axis, at, BALK).flatMap((half, which) => halve(half, area, dice.at(which)));
}

/** The boundary's hull, a headland smaller all round. */
function tillable(boundary: Line): Line {
  const hull = convexHull(boundary);
  return hull.reduce<Line>((rest, a, at) => {
    const b = hull[(at + 1) % hull.length];
    const outward: Vec2 = [(b[1] - a[1]) / distance(a, b), (a[0] - b[0]) / distance(a, b)];
    return clipOutline(rest, outward, a[0] * outward[0] + a[1] * outward[1] - 1.05 * HEADLAND);
  }, hull);
}

/** On level ground a long field is ploughed along its length, and others crosswise to their neighbours. */
function rowYaw(draft: Draft, outline: Line, along: number, number: number): number {
  const [minX, minZ, maxX, maxZ] = boxAround(toLocal(outline, { at: outline[0], yaw: along }));
  const shape = (maxZ - minZ) / (maxX - minX);
  const gradient = draft.survey.heights.gradient(middleOf(outline), Math.sqrt(areaOf(outline)) / 3);
  const slope = hypot(...gradient);
  if (slope < SLOPING) return along + 90 * (shape > LONG ? 1 : shape < 1 / LONG ? 0 : number % 2);
  const level = contourYaw(gradient) + 90;
  const square = along + 90 * Math.round(wrapDegrees(level - along) / 90);
  return slope > STEEP && Math.abs(wrapDegrees(level - square)) > 20 ? level : square;
}

export function divideFields(draft: Draft, spine: Spine, roads: readonly Access[], grounds: readonly Line[]): Field[] {
  const whole = tillable(toLocal(draft.boundary, spine));
  if (!isField(whole)) return [];
  const verges = 2.1 * HEADLAND;
  const { points = [], width = 0 } = spine.street ?? {};
  const [served, beyond] = cut(whole, 1, boxAround(toLocal(points, spine))[3] + HEADLAND, BALK);
  const sides = cut(served, 0, 0, width + verges);
  let blocks = sides.flatMap((half, which) =>
    roads
      .filter(({ side }) => side === 2 * which - 1)
      .reduce(
        (parts, { z, width }) => parts.flatMap((part) => cut(part, 1, z, width + verges)).filter(isField),
        [half],
      ),
  );
  blocks = spine.street ? [...blocks, beyond] : [whole];
  for (const taken of grounds) blocks = blocks.flatMap((block) => around(block, boxAround(toLocal(taken, spine))));
  const area = clamp(areaOf(whole) / FIELDS_WANTED, SMALL_FIELD, LARGE_FIELD);
  return blocks
    .flatMap((block, number) => halve(block, area, draft.dice('fields').at(number)))
    .map((local, number) => {
      const outline = toWorld(local, spine.at, spine.yaw);
      return { number, outline, yaw: rowYaw(draft, outline, spine.yaw, number) };
    });
}
