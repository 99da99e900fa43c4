// The outlines of holes. A shape is only how a box is filled: nothing that cuts bricks knows of them.

import { acos, cos, sin } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import { rangeOf } from '../../values/samples.js';
import type { Opening, SHAPES } from '../building.js';

/** A convex outline, anticlockwise, with x from -width / 2 to width / 2 and y from 0 to height. */
type Shape = (width: number, height: number) => Vec2[];

/** Metres along an arch that one stone takes, for a hole of some width. */
function stoneFor(width: number): number {
  return Math.min(0.2 + 0.05 * width, 0.5);
}

/** The corners between lines that touch an ellipse at equal steps of half a turn or a whole one, so none cuts into it. */
function aroundEllipse(radii: Vec2, centre: number, steps: number, halves: 1 | 2): Vec2[] {
  const step = Math.PI / steps;
  return Array.from({ length: steps * halves }, (_, at) => [
    (radii[0] * cos((at + 0.5) * step)) / cos(step / 2),
    centre + (radii[1] * sin((at + 0.5) * step)) / cos(step / 2),
  ]);
}

/** An even number, which puts a keystone at the top. */
function stonesIn([across, up]: Vec2): number {
  return 2 * Math.max(Math.round((Math.PI * (across + up)) / (4 * stoneFor(2 * across))), 3);
}

function foot(width: number): Vec2[] {
  return [
    [-width / 2, 0],
    [width / 2, 0],
  ];
}

const OUTLINES: Record<(typeof SHAPES)[number], Shape> = {
  square: (width, height) => [...foot(width), [width / 2, height], [-width / 2, height]],
  arched(width, height) {
    const radii: Vec2 = [width / 2, Math.min(width, height) / 2];
    return [...foot(width), ...aroundEllipse(radii, height - radii[1], stonesIn(radii), 1)];
  },
  pointed(width, height) {
    // Each side is an arc about a point on the far side of the springing line, squeezed if the hole is low.
    const radius = 0.85 * width;
    const sweep = acos(1 - width / (2 * radius));
    const rise = Math.min(radius * sin(sweep), 0.6 * height);
    const stones = Math.max(Math.round((radius * sweep) / stoneFor(width)), 3);
    const side = Array.from({ length: stones }, (_, at): Vec2 => {
      const angle = (sweep * at) / stones;
      return [width / 2 - radius * (1 - cos(angle)), height - rise + (rise * sin(angle)) / sin(sweep)];
    });
    return [...foot(width), ...side, [0, height], ...side.toReversed().map(([x, y]): Vec2 => [-x, y])];
  },
  round(width, height) {
    const radii: Vec2 = [width / 2, height / 2];
    return aroundEllipse(radii, height / 2, stonesIn(radii), 2);
  },
};

/** A user's outline must be anticlockwise already. */
export function outlineOf(shape: NonNullable<Opening['shape']>, width: number, height: number): Vec2[] {
  if (typeof shape === 'string') return OUTLINES[shape](width, height);
  const [[left, right], [low, high]] = [0, 1].map((axis) => rangeOf(shape.map((corner) => corner[axis])));
  return shape.map(([x, y]) => [width * ((x - left) / (right - left) - 0.5), (height * (y - low)) / (high - low)]);
}
