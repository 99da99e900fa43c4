// Thatch: thick, rounded courses of straw that go round a wing, each lapping the one below.

import { lerp } from '../../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../../math/trigonometry.js';
import { unit } from '../../../plants/vectors.js';
import type { Vec3 } from '../../../values/box.js';
import { scaled } from '../../../values/vectors.js';
import { spread } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { type Roof, type Style, slopeOf, type Wing } from './wing.js';

/** One line round the roof: its metres in from the walls and above the rafters, its tilt from level, and its shade. */
type Ring = readonly [inset: number, lift: number, tilt: number, shade: number];

const DEPTH = 0.42;
const COURSES = 4;

function ringsOf({ overhang, pitch }: Roof, half: number): Ring[] {
  const rings: Ring[] = [
    [0.05, -0.02, 170, 0.3],
    [0.08 - overhang, 0.06, 150, 0.5],
    [-overhang - 0.08, 0.75 * DEPTH, 95, 0.75],
  ];
  for (let course = 0; course < COURSES; course++) {
    const [from, to] = [course, course + 1].map((at) => lerp(0.05 - overhang, half - 0.6, at / COURSES));
    rings.push([from, DEPTH + 0.1, pitch + 8, 1.05], [to + 0.03, DEPTH, pitch - 5, 0.74]);
  }
  // The ridge is a thicker and darker cap.
  return [
    ...rings,
    [half - 0.62, DEPTH + 0.24, pitch + 15, 0.8],
    [half - 0.2, DEPTH + 0.2, 35, 0.85],
    [half, DEPTH + 0.02, 0, 0.9],
  ];
}

/** Points round a box with rounded corners, each with the way out from it. `step` is about the metres between them. */
function outlineOf([width, depth]: Wing['size'], step: number): { x: number; z: number; yaw: number }[] {
  return [0, 1, 2, 3].flatMap((side) => {
    const [length, reach, yaw] = side % 2 === 0 ? [width, depth / 2, 90 * side] : [depth, width / 2, 90 * side];
    const point = (along: number, turn: number) => ({
      x: along * cosDegrees(yaw) + reach * sinDegrees(yaw),
      z: reach * cosDegrees(yaw) - along * sinDegrees(yaw),
      yaw: yaw + turn,
    });
    const middles = spread(Math.ceil(length / step), length - 1).map((along) => point(along, 0));
    return [point(0.3 - length / 2, -10), ...middles, point(length / 2 - 0.3, 10), point(length / 2 - 0.07, 45)];
  });
}

/** It is always hipped. */
export function drawThatch(sketch: Sketch, wing: Wing, roof: Roof, { roofing }: Style): void {
  const { center, size, eaves } = wing;
  const rings = ringsOf(roof, Math.min(...size) / 2);
  for (const [level, step] of [
    ['fine', 0.09],
    ['coarse', 3],
  ] as const) {
    const layer = sketch.only(level).at([center[0], eaves, center[1]]);
    const outline = outlineOf(size, step);
    const count = outline.length;
    let streaks: number[] = [];
    for (const [row, [inset, lift, tilt, shade]] of rings.entries()) {
      if (row === 0 || row % 2 === 1)
        streaks = outline.map(() => sketch.random.between(-1, 1) * (level === 'fine' ? 1 : 0.5));
      for (const [at, { x, z, yaw }] of outline.entries()) {
        const ragged = row > 0 && row < rings.length - 2 ? inset + 0.03 * streaks[at] : inset;
        const [width, depth] = size.map((side) => 1 - (2 * ragged) / side);
        const sag = 0.035 * sinDegrees(70 * (x + z) + 50 * (row >> 1));
        const normal: Vec3 = [sinDegrees(yaw) * sinDegrees(tilt), cosDegrees(tilt), cosDegrees(yaw) * sinDegrees(tilt)];
        const point: Vec3 = [x * width, ragged * slopeOf(wing) + lift + sag, z * depth];
        layer.vertex(point, unit(normal), scaled(roofing, shade * (1 + 0.24 * streaks[at])));
      }
      for (let at = 0; row > 0 && at < count; at++) {
        const next = (at + 1) % count;
        layer.join(2 * count, [at, next, count + next, at, count + next, count + at]);
      }
    }
  }
}
