import { describe, expect, test } from 'vitest';
import { createCurve } from '../../src/math/curve.js';
import * as portable from '../../src/math/index.js';

const { Random, contentHash, hashInteger, hashSeed, unitFloat } = portable;

describe.each([
  ['sin', -1000, 1000],
  ['cos', -1000, 1000],
  ['tan', -1.5, 1.5],
  ['atan', -50, 50],
  ['asin', -1, 1],
  ['acos', -1, 1],
  ['exp', -700, 700],
  ['log', 1e-9, 3],
  ['log', 1, 1e200],
])('%s from %d to %d', (name, low, high) => {
  test("is within a few roundings of the engine's", () => {
    const random = new Random(1, name);
    const ours = { ...portable }[name];
    let worst = 0;
    for (let trial = 0; trial < 20_000; trial++) {
      const x = random.between(low, high);
      const floor = ['sin', 'cos'].includes(name) ? 1 : Number.MIN_VALUE;
      worst = Math.max(worst, Math.abs(ours(x) - Math[name](x)) / Math.max(Math.abs(Math[name](x)), floor));
    }
    expect(worst).toBeLessThan(1e-15);
  });
});

test("atan2 and pow are within a few roundings of the engine's", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 5000; trial++) {
    const [a, b] = [random.between(-9, 9), random.between(-9, 9)];
    expect(Math.abs(portable.atan2(a, b) - Math.atan2(a, b))).toBeLessThan(1e-15);
    expect(portable.pow(Math.abs(a), b) / Math.pow(Math.abs(a), b)).toBeCloseTo(1, 13);
  }
});

test('special values', () => {
  const { sinDegrees, cosDegrees, exp, log, pow, atan2, sin } = portable;
  expect([-90, 0, 90, 180, 270, 720].map(sinDegrees)).toEqual([-1, 0, 1, 0, -1, 0]);
  expect([-90, 0, 90, 180, 270, 720].map(cosDegrees)).toEqual([0, 1, 0, -1, 0, 1]);
  expect([exp(0), exp(-1000), exp(1000), exp(Number.NaN), exp(-745)]).toEqual([
    1,
    0,
    Infinity,
    Number.NaN,
    Number.MIN_VALUE,
  ]);
  expect([log(1), log(0), log(-1), log(Infinity)]).toEqual([0, -Infinity, Number.NaN, Infinity]);
  expect(log(Number.MIN_VALUE)).toBeCloseTo(Math.log(Number.MIN_VALUE), 12);
  expect([pow(3, 5), pow(-2, 3), pow(2, -3), pow(0, 0), pow(0, 1.5), pow(-1, 0.3)]).toEqual([
    243,
    -8,
    0.125,
    1,
    0,
    Number.NaN,
  ]);
  expect([atan2(0, 0), atan2(0, -1), atan2(-1, 0)]).toEqual([0, Math.PI, -Math.PI / 2]);
  expect(sin(Infinity)).toBeNaN();
});

test('sRGB codes survive the trip through linear light', () => {
  for (let code = 0; code < 256; code++)
    expect(Math.round(255 * portable.linearToSrgb(portable.srgbToLinear(code / 255)))).toBe(code);
  expect(portable.hexColor('#ff0080')[2]).toBeCloseTo(0.2158605, 6);
});

test('a smooth curve passes through its knots and never overshoots', () => {
  const knots = [
    [0, 0],
    [1, 0],
    [1.1, 10],
    [5, 11],
    [6, 2],
  ];
  const curve = createCurve(knots, true);
  for (const [index, [x, y]] of knots.entries()) {
    expect(curve(x)).toBe(y);
    const [nextX, nextY] = knots[index + 1] ?? [9, 2];
    for (let t = 0; t < 1; t += 0.01)
      expect(Math.abs(curve(x + t * (nextX - x)) - (y + nextY) / 2)).toBeLessThanOrEqual(
        Math.abs(nextY - y) / 2 + 1e-12,
      );
  }
});

describe('hashes', () => {
  const chiSquared = (values, bins) => {
    const counts = new Array(bins).fill(0);
    for (const value of values) counts[Math.floor(value * bins)]++;
    return counts.reduce((sum, count) => sum + (count - values.length / bins) ** 2 / (values.length / bins), 0);
  };

  test('flipping any bit of a safe integer flips half the bits of its hash', () => {
    for (let bit = 0; bit < 52; bit++) {
      let flipped = 0;
      for (let value = 0; value < 500; value++) {
        flipped += ((hashInteger(value, 0) ^ hashInteger(value, 2 ** bit)) >>> 0)
          .toString(2)
          .replaceAll('0', '').length;
      }
      expect(Math.abs(flipped / 500 - 16)).toBeLessThan(0.6);
    }
  });

  test('cells and streams are uniform, also in pairs', () => {
    const cells = Array.from({ length: 65_536 }, (_, index) =>
      unitFloat(hashInteger(hashInteger(hashSeed(7), (index % 256) - 128), index >> 8)),
    );
    const random = new Random(7);
    for (const values of [cells, cells.map(() => random.next())]) {
      // The 99.9th percentile for 255 degrees of freedom is 331.
      expect(chiSquared(values, 256)).toBeLessThan(331);
      expect(
        chiSquared(
          values.slice(1).map((value, index) => (Math.floor(values[index] * 16) + value) / 16),
          256,
        ),
      ).toBeLessThan(331);
    }
  });

  test('a seed is its text, and a salt or purpose gives another stream', () => {
    expect(hashSeed(7)).toBe(hashSeed('7'));
    expect(new Set([hashSeed(7), hashSeed(7, 'a'), hashSeed('a7'), hashSeed(2 ** 32 + 7), hashSeed(-7)]).size).toBe(5);
    expect(new Random(7, 'a').next()).not.toBe(new Random(7, 'b').next());
    const random = new Random(3);
    expect(new Set(Array.from({ length: 200 }, () => random.integer(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]));
  });

  test('a content hash tells apart what differs in any bit or in shape, and ignores the order of keys', () => {
    const values = [
      0,
      -0,
      1,
      1 + Number.EPSILON,
      '1',
      [1],
      [[1]],
      [1, []],
      [[], 1],
      { 1: 1 },
      true,
      null,
      '',
      Uint8Array.of(0),
      Uint8Array.of(0, 0),
    ];
    const many = Array.from({ length: 50_000 }, (_, index) => Float32Array.of(index & 255, index >> 8));
    expect(new Set([...values, ...many].map((value) => contentHash(value))).size).toBe(values.length + many.length);
    expect(contentHash({ a: 1, b: 2, c: undefined })).toBe(contentHash({ b: 2, a: 1 }));
  });

  test('their output is frozen, since every stored world depends on it', () => {
    const { sin, atan, exp, log } = portable;
    const primitives = [
      hashSeed(7, 'woods'),
      hashInteger(1, -5e12),
      new Random('a', 'b').next(),
      sin(1),
      atan(2),
      exp(3),
      log(4.5),
    ];
    expect(primitives).toMatchInlineSnapshot(`
      [
        1480057715,
        -563572086,
        0.5960055240429938,
        0.8414709848078965,
        1.1071487177940904,
        20.085536923187668,
        1.5040773967762742,
      ]
    `);
  });
});
