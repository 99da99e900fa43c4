import { describe, expect, test } from 'vitest';
import { contentHash, Random } from '../../src/math/index.js';
import { BLUE_NOISE_DENSITY, blueNoise, blueNoiseBlockSize } from '../../src/points/blue-noise.js';
import { boxOwns } from '../../src/values/box.js';
import { leastDistance, power } from './pattern-measures.js';

const rowsOf = ({ x, z, ids }) => Array.from(x, (_, row) => [x[row], z[row], ...ids.subarray(3 * row, 3 * row + 3)]);
const byId = (a, b) => a[3] - b[3] || a[2] - b[2] || a[4] - b[4];

describe.each([
  [1, 8, 0, 0],
  [2, 1, -5000.3, 777.7],
  ['three', 0.01, 0, 0],
  [4, 0.01, 1e10, -1e10],
  [5, 0.37, -1e10, 2e7],
  [-6, 925.5, 2e7, 1e9],
])('seed %s, spacing %d, around (%d, %d)', (seed, spacing, x, z) => {
  // Wider than one patch, so the whole has seams of its own to get wrong.
  const box = [x - 110 * spacing, z - 95 * spacing, x + 110 * spacing, z + 95 * spacing] as const;
  const options = { seed, spacing };
  const whole = blueNoise(box, options);
  const rows = rowsOf(whole);

  test('any box holds exactly that part of the whole', () => {
    const random = new Random(seed);
    for (let trial = 0; trial < 60; trial++) {
      // Edges that pass through points try the half-open rule.
      const [a, b] = [0, 1].map(() => rows[random.integer(0, rows.length - 1)]);
      const east = Math.min(box[2], a[0] + random.between(0, 6) * spacing);
      const part =
        trial % 4 === 0
          ? [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])]
          : [a[0], box[1], east, b[1]];
      const expected = rows.filter((row) => boxOwns(part, row[0], row[1]));
      expect(contentHash(rowsOf(blueNoise(part, options)))).toBe(contentHash(expected));
    }
  });

  test('points keep the spacing and its margin, and are snapped', () => {
    expect(leastDistance(whole)).toBeGreaterThanOrEqual(spacing * 1.001);
    expect(rows.every((row) => boxOwns(box, row[0], row[1]))).toBe(true);
    expect([...whole.x, ...whole.z].every((value) => Number.isInteger(value * 65536))).toBe(true);
  });

  test('ids are whole, distinct and in order', () => {
    expect(whole.ids.every((part) => Number.isSafeInteger(part) && !Object.is(part, -0))).toBe(true);
    expect(rows.every((row) => row[4] >= 0 && row[4] < 1024)).toBe(true);
    expect(rows.slice(1).every((row, index) => byId(rows[index], row) < 0)).toBe(true);
  });

  test('the density is the stated one', () => {
    expect(Math.abs(rows.length / (220 * 190) / BLUE_NOISE_DENSITY - 1)).toBeLessThan(0.02);
  });
});

test.each([7, 8, 9])('seed %d: blocks fill 2,048 m with over 43,000 points, 8 m apart in f32 too', (seed) => {
  const size = blueNoiseBlockSize(8);
  const blocks = [];
  for (let z = -1024; z < 1024; z += size) {
    for (let x = -1024; x < 1024; x += size) blocks.push(blueNoise([x, z, x + size, z + size], { seed, spacing: 8 }));
  }
  const rows = blocks.flatMap(rowsOf).sort(byId);
  expect(rows.length).toBeGreaterThan(43_000);
  expect(contentHash(rows)).toBe(contentHash(rowsOf(blueNoise([-1024, -1024, 1024, 1024], { seed, spacing: 8 }))));
  const [x, z] = [0, 1].map((axis) => Float32Array.from(rows, (row) => row[axis]));
  expect(leastDistance({ x, z })).toBeGreaterThan(8);
});

test.each([1, 2])('seed %d: the spectrum is blue, and shows neither squares, cells nor blocks', (seed) => {
  const points = blueNoise([0, 0, 512, 512], { seed, spacing: 1 });
  const low = Array.from({ length: 40 }, (_, index) => power(points, (index + 20) / 512, (60 - index) / 512));
  expect(low.reduce((sum, value) => sum + value) / low.length).toBeLessThan(0.15);
  const square = (1.001 + 3 / 65536) / 1.5;
  for (const period of [square, square / 2, 32 * square, 256 * square, blueNoiseBlockSize(1)]) {
    for (const [east, south] of ['10', '01', '11'])
      expect(power(points, east / period, south / period)).toBeLessThan(12);
  }
});

test('seeds give unrelated patterns, 7 is "7", and cells do not repeat', () => {
  const at = (seed) => blueNoise([0, 0, 100, 100], { seed, spacing: 1 });
  expect(at('7')).toEqual(at(7));
  const places = [0, 1, -1, 2 ** 32].flatMap((seed) => rowsOf(at(seed)).map(([x, z]) => `${x},${z}`));
  expect(new Set(places).size).toBeGreaterThan(places.length - 3);
  const cells = new Map();
  for (const [, , x, z, slot] of rowsOf(at(7))) cells.set(`${x},${z}`, `${cells.get(`${x},${z}`)} ${slot}`);
  expect(new Set(cells.values()).size).toBe(cells.size);
});

test('a box with no area is empty', () => {
  expect(blueNoise([3, 0, 3, 50], { spacing: 1 }).ids).toHaveLength(0);
});

test.each([
  [[0, 0, 1, 1], { spacing: 0.001 }, 'INVALID_VALUE', /spacing is 0.001.*0.01/],
  [[0, 0, 1, 1], { spacing: '8' }, 'INVALID_VALUE', /spacing is "8"/],
  [[0, 0, 1, 1], undefined, 'INVALID_VALUE', /spacing is undefined/],
  [[0, 0, 1, 1], { spacing: 1, seed: 0.5 }, 'INVALID_VALUE', /seed is 0.5/],
  [[5, 0, 1, 1], { spacing: 1 }, 'INVALID_VALUE', /box is \[5, 0, 1, 1\]/],
  [[0, 0, Number.NaN, 1], { spacing: 1 }, 'INVALID_VALUE', /box is/],
  [[0, 0, 1e11, 1], { spacing: 1 }, 'INVALID_VALUE', /of the origin/],
  [undefined, { spacing: 1 }, 'INVALID_VALUE', /box is undefined/],
  [[0, 0, 1e6, 1e6], { spacing: 1 }, 'LIMIT_EXCEEDED', /Raise the spacing/],
  [[0, 0, 1e9, 0], { spacing: 1 }, 'LIMIT_EXCEEDED', /Raise the spacing/],
])('refuses %j with %j', (box, options, code, message) => {
  expect(() => blueNoise(box, options)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});
