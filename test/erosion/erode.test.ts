import { describe, expect, test } from 'vitest';
import { erode } from 'worldloom/erosion';
import { Random } from 'worldloom/math';
import { sampleNoise } from 'worldloom/noise';
import { mean } from '../support/arithmetic.js';
import { drain, gradientsOf, hollowDepths, slopesOf } from './measure.js';

function hills(seed, cellSize = 8) {
  const axis = { start: 0, count: 1024 / cellSize + 1, step: cellSize };
  const heights = Float64Array.from(
    sampleNoise({ x: axis, z: axis }, { seed, wavelength: 900, octaves: 6, amplitude: 70 }),
  );
  return { heights, columns: axis.count, rows: axis.count, cellSize };
}
const eroded = (map, options) => ({ ...map, ...erode({ ...map, featureSize: 128, ...options }) });
const share = (values, holds) => values.filter(holds).length / values.length;
const shaped = (columns, rows, height) => ({
  heights: Float64Array.from({ length: columns * rows }, (_, at) => height(at % columns, Math.floor(at / columns))),
  columns,
  rows,
  cellSize: 2,
});

describe.each([1, 2, 3])('on seed %d', (seed) => {
  const before = hills(seed);
  const after = eroded(before);

  test('the land drains to its edges', () => {
    expect(share(hollowDepths(before), (depth) => depth > 0.5)).toBeGreaterThan(0.02);
    expect(share(hollowDepths(after), (depth) => depth > 0.5)).toBeLessThan(0.001);
  });

  test('streams have gentle floors between steep sides, and deposition widens them', () => {
    const [through, slopes] = [drain(after), slopesOf(after)];
    expect(mean(slopes.filter((_, at) => through[at] > 300))).toBeLessThan(0.35 * mean(slopes));
    const laid = (map) => share(map.sediment, (depth) => depth > 1);
    expect(laid(after)).toBeGreaterThan(1.2 * laid(eroded(before, { deposition: 0 })));
  });

  test('slopes face every way alike', () => {
    const gradients = gradientsOf(after);
    for (const sides of [4, 8]) {
      const leaning = mean(gradients.map(([x, z]) => Math.hypot(x, z) * Math.cos(sides * Math.atan2(z, x))));
      expect(Math.abs(leaning) / mean(slopesOf(after))).toBeLessThan(0.08);
    }
  });

  test('a finer lattice gives the same land', () => {
    const fine = eroded(hills(seed, 4));
    const thinned = {
      ...after,
      heights: after.heights.map((_, at) => fine.heights[514 * Math.floor(at / 129) + 2 * (at % 129)]),
    };
    const distance = (a, b) => Math.sqrt(mean(a.heights.map((height, at) => (height - b.heights[at]) ** 2)));
    expect(distance(thinned, after)).toBeLessThan(0.15 * distance(before, after));
    expect(mean(slopesOf(thinned)) / mean(slopesOf(after))).toBeCloseTo(1, 1);
  });

  test("a lattice that shares no samples gives land of the same kind, and a feature's size sets its valleys", () => {
    const other = eroded(hills(seed, 1024 / 180));
    const lowering = (from, to) => mean(from.heights) - mean(to.heights);
    const flat = (map) => share(slopesOf(map), (slope) => slope < 0.1);
    expect(Math.abs(mean(slopesOf(other)) / mean(slopesOf(after)) - 1)).toBeLessThan(0.2);
    expect(Math.abs(flat(other) - flat(after))).toBeLessThan(0.08);
    expect(Math.abs(lowering(hills(seed, 1024 / 180), other) / lowering(before, after) - 1)).toBeLessThan(0.35);
    const dips = ({ heights }) =>
      share(heights, (height, at) => height < Math.min(heights[at - 2], heights[at + 2]) - 1);
    expect(dips(eroded(before, { featureSize: 64 }))).toBeGreaterThan(1.5 * dips(eroded(before, { featureSize: 256 })));
  });
});

describe('slumping', () => {
  const tower = shaped(129, 129, (x, z) => (Math.hypot(x - 64, z - 64) < 14 ? 30 : 0));

  test('loses no ground', () => {
    const rough = hills(5, 16);
    rough.heights = rough.heights.map((height) => 8 * height);
    // One stage, so that nothing is interpolated.
    const { heights } = erode({ ...rough, featureSize: 32, strength: 0, talus: 25 });
    const moved = mean(heights.map((height, at) => Math.abs(height - rough.heights[at])));
    expect(moved).toBeGreaterThan(2);
    expect(Math.abs(mean(heights) - mean(rough.heights))).toBeLessThan(1e-6 * moved);
  });

  test.each([25, 35, 50])('brings a tower to a talus of %d degrees, and keeps its volume', (talus) => {
    const after = eroded(tower, { strength: 0, talus, baseLevel: -100, featureSize: 32 });
    const steepest = (Math.atan(Math.max(...slopesOf(after))) * 180) / Math.PI;
    expect(steepest).toBeGreaterThan(talus - 2);
    expect(steepest).toBeLessThan(talus + 4);
    expect(Math.abs(mean(after.heights) / mean(tower.heights) - 1)).toBeLessThan(0.1);
  });

  test('leaves gentler ground alone', () => {
    const gentle = hills(1, 16);
    expect(eroded(gentle, { strength: 0, talus: 60 }).heights).toEqual(gentle.heights);
  });
});

test('flat ground stays flat, and a flat sea stays a sea', () => {
  const flat = shaped(40, 30, () => 12.3);
  expect(erode(flat).heights).toEqual(flat.heights);
  expect(erode({ ...flat, baseLevel: 0 }).heights).toEqual(flat.heights);
  const island = shaped(80, 80, (x, z) => Math.max(30 - Math.hypot(x - 40, z - 40), 0));
  // Surveys have a few stray samples below their sea.
  island.heights[5] = -2;
  const { heights } = erode({ ...island, featureSize: 32 });
  expect(heights.map(Math.sign)).toEqual(island.heights.map(Math.sign));
  expect(mean(heights)).toBeLessThan(0.9 * mean(island.heights));
});

test('any small map with any settings gives finite heights near its own, and possible catchments', () => {
  const random = new Random(7);
  const pick = (...choices) => choices[Math.floor(random.next() * choices.length)];
  for (let trial = 0; trial < 300; trial++) {
    const [size, levels] = [pick(1e-6, 1, 1e3, 1e7), pick(2, 5, 1e6)];
    const map = shaped(pick(2, 3, 7, 20), pick(2, 3, 16), () => (size * Math.floor(random.next() * levels)) / levels);
    const cellSize = [pick(0.01, 2, 30, 1e5), pick(2, 30)];
    const settings = {
      cellSize,
      featureSize: pick(0.1, 20, 500, 1e6),
      strength: pick(0, 0.3, 1, 4),
      deposition: pick(0, 1, 3),
      talus: pick(5, 50, 89),
      baseLevel: pick(undefined, size / 3),
    };
    const copy = map.heights.slice();
    const { heights, drainage, sediment } = erode({ ...map, ...settings });
    const name = JSON.stringify({ trial, size, ...settings });
    expect(map.heights).toEqual(copy);
    expect(Math.max(...heights.map((height) => Math.abs(height - size / 2))), name).toBeLessThan(4 * size);
    expect(Math.min(...sediment), name).toBeGreaterThanOrEqual(0);
    const cells = drainage.map((area) => area / (cellSize[0] * cellSize[1]));
    expect(Math.min(...cells), name).toBeGreaterThan(0.999);
    expect(Math.max(...cells), name).toBeLessThan(1.001 * heights.length);
  }
});

test.each([
  [{ columns: 1 }, 'columns is 1'],
  [{ rows: 5 }, 'heights.length is 16'],
  [{ columns: 5000, rows: 5000 }, 'past the limit'],
  [{ heights: new Array(16).fill(Number.NaN) }, 'is NaN'],
  [{ cellSize: [2] }, 'cellSize is undefined'],
  [{ talus: 90 }, 'from 5 to 89'],
  [{ strength: '1' }, 'strength is "1"'],
  [{ seed: 0.5 }, 'seed is 0.5'],
])('%j is refused', (options, message) => {
  expect(() => erode({ ...shaped(4, 4, () => 0), ...options })).toThrow(message);
});
