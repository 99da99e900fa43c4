import { clamp, hypot } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
}

const PINK = [255, 40, 160];
const RED = [230, 0, 0];
const WHITE = [255, 255, 255];
/** Pixels from a cross's middle to its tips, and from a ring's to its line. */
const ARM = 4;
const RING = 8;

/** Colours the pixels around each place that `covers` picks, by their offsets up to `reach`. */
function stamp(
  { width, height, rgb }: Picture,
  box: Box,
  places: readonly Vec2[],
  { color, reach, covers }: { color: number[]; reach: number; covers(right: number, down: number): boolean },
): void {
  for (const place of places) {
    const [column, row] = [width, height].map((pixels, axis) =>
      clamp(Math.floor((pixels * (place[axis] - box[axis])) / (box[axis + 2] - box[axis])), 0, pixels - 1),
    );
    for (let y = Math.max(row - reach, 0); y <= Math.min(row + reach, height - 1); y++) {
      for (let x = Math.max(column - reach, 0); x <= Math.min(column + reach, width - 1); x++)
        if (covers(x - column, y - row)) rgb.set(color, 3 * (y * width + x));
    }
  }
}

/** Draws a cross at each place on a finished picture of a box. */
export function drawMarkers(picture: Picture, box: Box, places: readonly Vec2[]): void {
  stamp(picture, box, places, { color: PINK, reach: ARM, covers: (right, down) => Math.abs(right) === Math.abs(down) });
}

/** Draws a red ring around each place, edged in white so that it shows on a roof too. */
export function drawRings(picture: Picture, box: Box, places: readonly Vec2[]): void {
  for (const [color, half] of [
    [WHITE, 2],
    [RED, 1],
  ] as [number[], number][]) {
    const covers = (right: number, down: number): boolean => Math.abs(hypot(right, down) - RING) <= half;
    stamp(picture, box, places, { color, reach: RING + half, covers });
  }
}
