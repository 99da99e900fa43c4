// Farms and cemeteries are surveyed, not grown: they have straight sides, and a frame that their parts line up with.

import { hypot } from '../../math/scalar.js';
import { sidesOf } from '../../mesh/rings.js';
import { boxOwns, nearestWithin, padBox, type Vec2 } from '../../values/box.js';
import { cornersOf, distance, facing, type Line, partWay, step, toWorld, yawTowards } from '../../values/flat.js';
import { Dice } from '../dice.js';
import { Draft } from '../draft.js';
import type { SettlementOptions } from '../plan.js';
import type { SettlementType } from '../recipe.js';
import { roadsWithin } from '../streets.js';

/** An origin, and the yaw of its +Z. */
export interface Frame {
  readonly at: Vec2;
  readonly yaw: number;
}

/** On more rise over run than this, a plot lies along the contours. */
const SLOPING = 0.05;
/** Metres that a fence keeps from the bounds of the site. */
const BOUNDS_MARGIN = 1.5;

export function toLocal(points: Line, { at, yaw }: Frame): Vec2[] {
  return toWorld(
    points.map(([x, z]) => [x - at[0], z - at[1]]),
    [0, 0],
    -yaw,
  );
}

/** The part of a convex outline whose reach in a direction is at most `limit`. It may be empty. */
export function clipOutline(outline: Line, way: Vec2, limit: number): Vec2[] {
  const past = ([x, z]: Vec2): number => x * way[0] + z * way[1] - limit;
  return sidesOf(outline).flatMap(([a, b]) => [
    ...(past(a) <= 0 ? [a] : []),
    ...(past(a) * past(b) < 0 ? [partWay(a, b, past(a) / (past(a) - past(b)))] : []),
  ]);
}

/** The yaw along which ground with this gradient is level. */
export function contourYaw(gradient: Vec2): number {
  return yawTowards([0, 0], gradient) + 90;
}

/** Along a drawn boundary's longest side, a road that passes through, or the contours; or else any. */
function plotYaw({ seed = 0, center, size, site, boundary }: SettlementOptions): number {
  if (boundary) return yawTowards(...sidesOf(boundary).sort((a, b) => distance(...b) - distance(...a))[0]);
  const dice = Dice.of(seed, 'plot');
  const [road] = roadsWithin(site, padBox([...center, ...center], 0.35 * size));
  if (road) return yawTowards(road.points[0], road.points[road.points.length - 1]);
  const around = [90, 270, 0, 180].map((yaw) => nearestWithin(site?.bounds, step(center, facing(yaw), size / 4)));
  const [x, z] = [0, 1].map((axis) => Float64Array.from(around, (point) => point[axis]));
  const heights = site?.heights({ x, z }) ?? [];
  const gradient: Vec2 = [(heights[0] - heights[1]) / (size / 2), (heights[2] - heights[3]) / (size / 2)];
  return hypot(...gradient) > SLOPING ? contourYaw(gradient) + dice.roll('skew', -6, 6) : dice.roll('yaw', 0, 360);
}

/** A lopsided rectangle with its corners cut, the farthest at half the size, and cut again where the site ends. */
function plotShape(options: SettlementOptions): Line {
  const { seed = 0, center, size, site } = options;
  let outline: Line = cornersOf([-2, -2, 2, 2]);
  for (let side = 0; side < 8; side++) {
    const dice = Dice.of(seed, 'plot').at(side);
    const [skew, near, far] = side % 2 === 0 ? [3, 0.82, 1] : [10, 1.02, 1.16];
    outline = clipOutline(outline, facing(45 * side + dice.roll('skew', -skew, skew)), dice.roll('reach', near, far));
  }
  const scale = size / 2 / Math.max(...outline.map((corner) => hypot(...corner)));
  outline = toWorld(
    outline.map((corner) => step([0, 0], corner, scale)),
    center,
    plotYaw(options),
  );
  const inner = site?.bounds && padBox(site.bounds, -BOUNDS_MARGIN);
  if (inner && boxOwns(padBox(inner, -1), ...center)) {
    outline = clipOutline(clipOutline(outline, [1, 0], inner[2]), [-1, 0], -inner[0]);
    outline = clipOutline(clipOutline(outline, [0, 1], inner[3]), [0, -1], -inner[1]);
  }
  return outline;
}

/** Checks the options and starts a plan. `yaw` is the way that its plot lies. */
export function surveyPlot(options: SettlementOptions, type: SettlementType): { draft: Draft; yaw: number } {
  const draft = new Draft(options, type, () => plotShape(options));
  return { draft, yaw: plotYaw(options) };
}
