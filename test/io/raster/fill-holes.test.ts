import { expect, test } from 'vitest';
import { fillHoles } from '../../../src/io/raster/fill-holes.js';
import { Random } from '../../../src/math/index.js';
import { hills } from './support.js';

test.each([1, 2, 3, 4, 5, 6])('known cells stay, and filled ones lie within their range (seed %i)', (seed) => {
  const random = new Random(seed);
  for (let round = 0; round < 40; round++) {
    const [width, height] = [random.integer(1, 40), random.integer(1, 40)];
    const share = random.next() ** 4;
    const kept = random.integer(0, width * height - 1);
    const level = round % 4 === 0 ? 0 : 1;
    const before = hills(width, height, seed).map((value, at) =>
      at === kept || random.next() < share ? 0.1 + value * level : Number.NaN,
    );
    const known = before.filter((value) => !Number.isNaN(value));
    const [low, high] = [Math.min(...known), Math.max(...known)];
    const after = before.slice();
    fillHoles(after, width, height);
    expect(
      after.every((value, at) => (Number.isNaN(before[at]) ? value >= low && value <= high : value === before[at])),
    ).toBe(true);
  }
});

test.each([5, 37, 200])('a hole of radius %i in a slope is filled with that slope, with no step', (radius) => {
  const size = radius * 3 + 2;
  const plane = Float64Array.from({ length: size * size }, (_, at) => (at % size) * 0.8 + Math.floor(at / size) * 0.6);
  const values = plane.map((value, at) =>
    Math.hypot((at % size) - size / 2, at / size - size / 2) < radius ? Number.NaN : value,
  );
  fillHoles(values, size, size);
  let steepest = 0;
  let worst = 0;
  for (let at = size; at < values.length; at++) {
    if (at % size > 0)
      steepest = Math.max(steepest, Math.hypot(values[at] - values[at - 1], values[at] - values[at - size]));
    worst = Math.max(worst, Math.abs(values[at] - plane[at]));
  }
  expect(steepest).toBeLessThan(1.5);
  expect(worst).toBeLessThan(radius * 0.1);
});
