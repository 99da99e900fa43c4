import { clamp } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';

const PINK = [255, 40, 160];
/** Pixels from a cross's middle to its tips. */
const ARM = 4;

/** Draws a cross at each place on a finished picture of a box. */
export function drawMarkers(
  { width, height, rgb }: { width: number; height: number; rgb: Uint8Array },
  box: Box,
  places: readonly Vec2[],
): void {
  for (const place of places) {
    const [column, row] = [width, height].map((pixels, axis) =>
      clamp(Math.floor((pixels * (place[axis] - box[axis])) / (box[axis + 2] - box[axis])), 0, pixels - 1),
    );
    for (let along = Math.max(-ARM, -column); along <= Math.min(ARM, width - 1 - column); along++) {
      for (const down of [row - along, row + along])
        if (down >= 0 && down < height) rgb.set(PINK, 3 * (down * width + column + along));
    }
  }
}
