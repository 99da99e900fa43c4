import { hexColor, linearToSrgb } from '../math/color.js';
import { clamp, lerp, smoothstep } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { type Canvas, PIXEL_FLOATS } from './canvas.js';

/** The sun stands in the north-west, as on printed maps: from anywhere else, valleys read as ridges. */
const SUN_ELEVATION = 42;
const SUN = [1.3, 1.17, 0.95];
const SKY = [0.3, 0.36, 0.46];
const PAPER = '#ebe6da';
const SRGB_STEPS = 4095;

/** For each pixel, how much of the sun reaches it, found in one sweep along the sun's diagonal. */
function sunlight({ width, heights, water, metresPerPixel }: Canvas): Float32Array {
  const drop = (Math.SQRT2 * metresPerPixel * sinDegrees(SUN_ELEVATION)) / cosDegrees(SUN_ELEVATION);
  const lit = new Float32Array(heights.length);
  let above = new Float64Array(width).fill(-Infinity);
  let current = above.slice();
  for (let start = 0; start < heights.length; start += width) {
    for (let column = 0; column < width; column++) {
      const top = Math.max(heights[start + column], water[start + column]);
      const shadow = column > 0 ? above[column - 1] - drop : -Infinity;
      lit[start + column] = shadow > top ? 1 - 0.85 * smoothstep(0, 1.5 * drop, shadow - top) : 1;
      current[column] = Math.max(shadow, top);
    }
    [above, current] = [current, above];
  }
  return lit;
}

/** Lights a canvas, and averages each square of `factor` pixels a side into one sRGB pixel. */
export function shade(canvas: Canvas, factor: number): Uint8Array {
  const { width, heights, water, surface } = canvas;
  const [shallow, deep, paper] = ['#58b6c6', '#1f5a82', PAPER].map(hexColor);
  const [sunUp, sunAcross] = [sinDegrees(SUN_ELEVATION), cosDegrees(SUN_ELEVATION) * Math.SQRT1_2];
  const lit = sunlight(canvas);
  const sums = new Float32Array((3 * heights.length) / (factor * factor));
  for (let pixel = 0; pixel < heights.length; pixel++) {
    const out = 3 * (Math.floor(pixel / width / factor) * (width / factor) + Math.floor((pixel % width) / factor));
    const at = pixel * PIXEL_FLOATS;
    const nx = surface[at + 3];
    const nz = surface[at + 4];
    const up = Math.sqrt(Math.max(1 - nx * nx - nz * nz, 0));
    const direct = Math.max(up * sunUp - (nx + nz) * sunAcross, 0) * lit[pixel];
    const depth = water[pixel] - heights[pixel];
    for (let channel = 0; channel < 3; channel++) {
      let value = surface[at + channel] * (SUN[channel] * direct + SKY[channel] * (0.55 + 0.45 * up));
      if (depth >= 0) {
        const body = lerp(shallow[channel], deep[channel], 1 - 6 / (depth + 6)) * (0.7 + 0.3 * lit[pixel]);
        value = lerp(value, body, 1 - 0.3 / (depth + 0.8));
      } else if (heights[pixel] === -Infinity) {
        value = paper[channel];
      }
      sums[out + channel] += value;
    }
  }
  const codes = Uint8Array.from({ length: SRGB_STEPS + 1 }, (_, step) =>
    Math.round(255 * linearToSrgb(step / SRGB_STEPS)),
  );
  const rgb = new Uint8Array(sums.length);
  for (let at = 0; at < rgb.length; at++)
    rgb[at] = codes[Math.round(clamp(sums[at] / (factor * factor), 0, 1) * SRGB_STEPS)];
  return rgb;
}
