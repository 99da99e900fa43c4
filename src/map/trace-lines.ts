// Roads and rivers narrower than a pixel would break up or vanish, so they are drawn from the plan as thin lines.

import { hexColor } from '../math/color.js';
import { hypot, lerp } from '../math/scalar.js';
import type { PlanFeature } from '../values/works.js';
import { type Canvas, PIXEL_FLOATS } from './canvas.js';

const ROAD_COLOR = '#e2c08c';
/** Metres: deep enough to read as blue. */
const RIVER_DEPTH = 2;

function stamp(canvas: Canvas, x: number, z: number, pen: number, paint: (pixel: number) => void): void {
  const [left, top] = [canvas.columnOf(x), canvas.rowOf(z)].map((middle) => Math.round(middle - (pen - 1) / 2));
  for (let row = Math.max(top, 0); row < Math.min(top + pen, canvas.height); row++) {
    for (let column = Math.max(left, 0); column < Math.min(left + pen, canvas.width); column++)
      paint(row * canvas.width + column);
  }
}

function trace(canvas: Canvas, { points, widths }: PlanFeature, pen: number, paint: (pixel: number) => void): void {
  for (let point = 1; widths && point < widths.length; point++) {
    if (widths[point] > 1.5 * pen * canvas.metresPerPixel) continue;
    const [fromX, , fromZ, toX, , toZ] = points.subarray(3 * point - 3);
    const steps = Math.ceil(hypot(toX - fromX, toZ - fromZ) / canvas.metresPerPixel);
    for (let step = 1; step <= steps; step++)
      stamp(canvas, lerp(fromX, toX, step / steps), lerp(fromZ, toZ, step / steps), pen, paint);
  }
}

/** `pen` is the lines' width in the canvas's pixels. */
export function traceLines(canvas: Canvas, features: readonly PlanFeature[], pen: number): void {
  const { heights, water, surface } = canvas;
  const road = [...hexColor(ROAD_COLOR), 0, 0];
  for (const feature of features.filter(({ role }) => role === 'water')) {
    trace(canvas, feature, pen, (pixel) => {
      water[pixel] = Math.max(water[pixel], heights[pixel] + RIVER_DEPTH);
    });
  }
  for (const feature of features.filter(({ role }) => role === 'road')) {
    trace(canvas, feature, pen, (pixel) => {
      surface.set(road, pixel * PIXEL_FLOATS);
      water[pixel] = -Infinity;
    });
  }
}
