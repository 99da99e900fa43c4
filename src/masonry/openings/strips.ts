// The strips of wall that lie between a hole's outline and the sides of its box.

import { clamp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { OVERLAP } from '../walls/span.js';
import type { Placed } from './place.js';
import { outlineOf } from './shapes.js';

/** In the hole's plane, about the middle of its foot. */
export interface Strip {
  /** Courses above the first. */
  readonly above: number;
  readonly low: number;
  readonly high: number;
  readonly from: number;
  readonly to: number;
}

/** Metres that a strip keeps from the hole, and that the ring must reach over it. */
const MARGIN = 0.035;
/** A course is cut if its line is nearer than this to the hole. */
export const CUT_REACH = OVERLAP + 0.004;
const MOST_REMEMBERED = 500;

/** A house has many windows of one size, and is planned again on every frame of a drag. */
const remembered = /* @__PURE__ */ new Map<string, Strip[]>();

/** The least and greatest x of a convex outline between two heights; undefined if it has none there. */
function widthBetween(outline: readonly Vec2[], low: number, high: number): Vec2 | undefined {
  let [least, greatest] = [Infinity, -Infinity];
  for (let at = 0; at < outline.length; at++) {
    const from = outline[at];
    const to = outline[(at + 1) % outline.length];
    if (Math.max(from[1], to[1]) < low || Math.min(from[1], to[1]) > high) continue;
    for (const [x, y] of [from, to]) {
      const rise = clamp(y, low, high) - from[1];
      const place = from[1] === to[1] ? x : from[0] + ((to[0] - from[0]) * rise) / (to[1] - from[1]);
      least = Math.min(least, place);
      greatest = Math.max(greatest, place);
    }
  }
  return least <= greatest ? [least, greatest] : undefined;
}

function findStrips({ shape, width, height, ring, foot, span }: Placed, wound: number, base: number): Strip[] {
  const { course } = span.stonework;
  const hole = outlineOf(shape, width, height).map(([x, y]): Vec2 => [x, foot !== undefined && y === 0 ? base - 1 : y]);
  const strips: Strip[] = [];
  const fill = (above: number, low: number, high: number): void => {
    const taken = widthBetween(hole, low - MARGIN, high + MARGIN);
    if (!taken) {
      strips.push({ above, low, high, from: -wound, to: wound });
      return;
    }
    // The ring hides a step only as large as itself, so a course that it would not hide is laid in thinner strips.
    const ends = [low, high].map((level) => widthBetween(hole, level, level));
    const step = Math.max(...ends.map((end) => (end ? Math.max(end[0] - taken[0], taken[1] - end[1]) : Infinity)));
    if (Math.min(step, high - low) >= ring - 2 * MARGIN) {
      fill(above, low, (low + high + OVERLAP) / 2);
      fill(above, (low + high - OVERLAP) / 2, high);
      return;
    }
    const [from, to] = [taken[1] + MARGIN, taken[0] - MARGIN];
    if (to > -wound && ends.some((end) => (end?.[0] ?? 0) + wound > ring - MARGIN))
      strips.push({ above, low, high, from: -wound, to });
    if (from < wound && ends.some((end) => wound - (end?.[1] ?? 0) > ring - MARGIN))
      strips.push({ above, low, high, from, to: wound });
  };
  for (let above = 0; base + above * course < height + CUT_REACH; above++)
    fill(above, base + above * course - OVERLAP, base + (above + 1) * course + OVERLAP);
  return strips;
}

/** `base` is the height, above the hole's foot, of the first course that it cuts. */
export function stripsOf(placed: Placed, base: number): readonly Strip[] {
  const { shape, width, height, foot, span } = placed;
  const [wound, level] = [Math.ceil(placed.wound * 200 - 0.01), Math.round(base * 1e4)];
  const key = `${shape} ${width} ${height} ${foot === undefined} ${span.stonework.course} ${wound} ${level}`;
  const strips = remembered.get(key) ?? findStrips(placed, wound / 200, level / 1e4);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, strips);
  return strips;
}
