// What the air of an Earth covered in sea must look like at noon, in a square picture 50 degrees wide.
import { expect } from 'vitest';
import { brightness } from '../render/support.js';

/** From 12,000 km up, where the disc reaches 0.794 of the way to the picture's sides. */
export function expectAirFromOrbit(picture) {
  const ring = (from, to) => picture.mean([0.5 + from / 2, 0.47, 0.5 + to / 2, 0.53]);
  const [sea, limb, space] = [ring(0.45, 0.55), ring(0.72, 0.78), ring(0.9, 1)];
  expect(brightness(space)).toBeLessThan(30);
  expect(sea[2]).toBeGreaterThan(sea[0] + 30);
  expect(limb[2]).toBeGreaterThan(sea[2] + 5);
}

/** Looking at the horizon. */
export function expectAirFromGround(picture) {
  const [high, low, sea] = [0, 0.44, 0.8].map((top) => picture.mean([0, top, 1, top + 0.04]));
  expect(high[2]).toBeGreaterThan(Math.max(high[0] + 50, 170));
  expect(brightness(low)).toBeGreaterThan(brightness(high) + 20);
  expect(brightness(sea)).toBeLessThan(brightness(low) - 40);
}
