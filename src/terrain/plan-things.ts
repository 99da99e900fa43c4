// The features of a plan as things: where each is, and how near a box or a point.

import { clamp, hypot } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { meet, sidesOf } from '../mesh/rings.js';
import { encloses } from '../path/nearest.js';
import { type Box, boxOwns, padBox, type Vec2, type Vec3 } from '../values/box.js';
import { boxOfSamples, type Positions, rangeOf } from '../values/samples.js';
import type { Thing, ThingLabel } from '../values/things.js';
import { between, dot, lengthOf, mix, vectorsIn } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';

function columnOf(points: Float64Array, axis: number): Float64Array {
  return new Float64Array(points.length / 3).map((_, at) => points[3 * at + axis]);
}

/** As seen from above. */
export function positionsOfLine(points: Float64Array): Positions {
  return { x: columnOf(points, 0), z: columnOf(points, 2) };
}

/** A ring road or a closed wall repeats its first point too, but holds nothing. */
export function isOutline({ points, widths }: Pick<Thing, 'points' | 'widths'>): boolean {
  return !widths && !!points && points.length > 9 && points[0] === points.at(-3) && points[2] === points.at(-1);
}

/** The middle of an outline's extent, or the place halfway along a line. */
function anchorOf(feature: PlanFeature): Vec3 {
  if (isOutline(feature)) {
    const [x, y, z] = [0, 1, 2].map((axis) => rangeOf(columnOf(feature.points, axis)));
    return mix([x[0], y[0], z[0]], [x[1], y[1], z[1]], 0.5);
  }
  const corners = vectorsIn(feature.points);
  const lengths = corners.slice(1).map((corner, at) => lengthOf(between(corners[at], corner)));
  let left = lengths.reduce((sum, length) => sum + length, 0) / 2;
  for (const [at, length] of lengths.entries()) {
    if (left < length) return mix(corners[at], corners[at + 1], left / length);
    left -= length;
  }
  return corners[0];
}

/** A thing that has no transform of its own. `yaw` is in degrees. */
export function thingWithoutModel(label: ThingLabel & { id: string }, position: Vec3, yaw = 0): Thing {
  return { ...label, position, rotation: [0, sinDegrees(yaw / 2), 0, cosDegrees(yaw / 2)], scale: [1, 1, 1] };
}

export function thingOfFeature(feature: PlanFeature): Thing {
  const { points, ...label } = feature;
  const { yaw } = feature.attributes;
  return thingWithoutModel(points.length > 3 ? feature : label, anchorOf(feature), typeof yaw === 'number' ? yaw : 0);
}

/** A box around a feature, its width included. */
export function boxOfFeature({ points, widths }: PlanFeature): Box {
  return padBox(boxOfSamples(positionsOfLine(points)), widths ? rangeOf(widths)[1] / 2 : 0);
}

/** Whether a box owns a feature's anchor, or has some part of a line with its width or of an outline with its inside. */
export function liesIn(feature: PlanFeature, box: Box): boolean {
  const { x, z } = positionsOfLine(feature.points);
  const isCrossed = (at: number): boolean => {
    const padded = padBox(box, (feature.widths?.[at] ?? 0) / 2);
    if (boxOwns(padded, x[at], z[at])) return true;
    const [west, north, east, south] = padded;
    const sides = sidesOf([
      [west, north],
      [east, north],
      [east, south],
      [west, south],
    ]);
    return at > 0 && sides.some(([from, to]) => meet([x[at - 1], z[at - 1]], [x[at], z[at]], from, to));
  };
  if (x.some((_, at) => isCrossed(at))) return true;
  if (!isOutline(feature)) return false;
  const [anchorX, , anchorZ] = anchorOf(feature);
  return encloses(x, z, box[0], box[1]) || boxOwns(box, anchorX, anchorZ);
}

/** Metres from a point to a thing's anchor, or to the edge of its line or outline. From [x, z], heights do not count. */
export function distanceToThing(thing: Thing, point: Vec2 | Vec3): number {
  const from = (place: Vec3): Vec3 =>
    point.length === 2 ? [place[0] - point[0], 0, place[2] - point[1]] : between(point, place);
  const { points, widths } = thing;
  if (!points) return lengthOf(from(thing.position));
  const { x, z } = positionsOfLine(points);
  if (isOutline(thing) && encloses(x, z, point[0], point[point.length - 1])) return Math.abs(from(thing.position)[1]);
  const corners = vectorsIn(points).map(from);
  return corners.slice(1).reduce((least, end, at) => {
    const along = between(corners[at], end);
    const share = clamp(-dot(corners[at], along) / dot(along, along) || 0, 0, 1);
    const [east, up, south] = mix(corners[at], end, share);
    const half = widths ? (widths[at] + share * (widths[at + 1] - widths[at])) / 2 : 0;
    return Math.min(least, hypot(Math.max(hypot(east, south) - half, 0), up));
  }, Infinity);
}
