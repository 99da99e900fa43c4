import type { Lattice } from '../../values/samples.js';
import type { Segment } from './segment.js';

/**
 * Visits the samples that are less than `reach` from a segment, each just after the segment has measured it. Whether a
 * position is visited does not depend on the lattice that holds it.
 */
export function splat(
  segment: Segment,
  { x, z }: Lattice,
  reach: number,
  visit: (sample: number, distance: number) => void,
): void {
  const { deck, first } = segment;
  const centreX = (deck.x[first] + deck.x[first + 1]) / 2;
  const centreZ = (deck.z[first] + deck.z[first + 1]) / 2;
  const radius = reach + segment.length / 2 + Math.max(deck.half[first], deck.half[first + 1]);
  const firstColumn = Math.max(Math.floor((centreX - radius) / x.step) - x.start, 0);
  const lastColumn = Math.min(Math.ceil((centreX + radius) / x.step) - x.start, x.count - 1);
  const lastRow = Math.min(Math.ceil((centreZ + radius) / z.step) - z.start, z.count - 1);
  for (let row = Math.max(Math.floor((centreZ - radius) / z.step) - z.start, 0); row <= lastRow; row++) {
    const atZ = (z.start + row) * z.step;
    const room = radius * radius - (atZ - centreZ) * (atZ - centreZ);
    for (let column = firstColumn; column <= lastColumn; column++) {
      const atX = (x.start + column) * x.step;
      if ((atX - centreX) * (atX - centreX) > room) continue;
      const distance = segment.measure(atX, atZ);
      if (distance < reach) visit(row * x.count + column, distance);
    }
  }
}
