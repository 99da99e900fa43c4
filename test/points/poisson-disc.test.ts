import PeerSampler from 'fast-2d-poisson-disk-sampling';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { poissonDisc } from '../../src/points/poisson-disc.js';
import { boxOwns } from '../../src/values/box.js';
import { leastDistance } from './pattern-measures.js';

describe.each([
  [1, [0, 0, 50, 40], 1],
  ['two', [-300.5, -20, -10, 411], 7.3],
  [3, [1e10 - 0.5, -1e10, 1e10, -1e10 + 0.5], 0.01],
  [4, [0, 0, 600, 0.05], 1],
  [5, [-1, -900, 1.5, 0], 2],
  [6, [0, 0, 1, 1], 50],
])('seed %s, box %j, spacing %d', (seed, box, spacing) => {
  test.each([1, 3, 30, 32, 33, 100])('%d tries keep the spacing, stay inside and leave no large hole', (tries) => {
    const { x, z } = poissonDisc(box, { spacing, seed, tries });
    expect(leastDistance({ x, z })).toBeGreaterThanOrEqual(spacing);
    expect(x.every((value, index) => boxOwns(box, value, z[index]))).toBe(true);
    const random = new Random(seed);
    for (let probe = 0; probe < 200; probe++) {
      const atX = random.between(box[0], box[2]);
      const atZ = random.between(box[1], box[3]);
      expect(x.some((value, index) => Math.hypot(value - atX, z[index] - atZ) < 2 * spacing)).toBe(true);
    }
  });
});

test.each([
  [1, 10],
  [2, 30],
  [3, 30],
  [4, 100],
])('seed %d, %d tries: at least as dense as the npm package', (seed, tries) => {
  const random = new Random(seed);
  const peer = new PeerSampler({ shape: [150, 150], radius: 1, tries }, () => random.next()).fill();
  expect(poissonDisc([0, 0, 150, 150], { spacing: 1, seed, tries }).x.length).toBeGreaterThanOrEqual(peer.length);
});

test('only the options decide the points', () => {
  const at = (seed, tries?) => poissonDisc([0, 0, 20, 20], { spacing: 1, seed, tries });
  const first = at(7);
  expect(at(7, 50)).not.toEqual(first);
  expect(at(8)).not.toEqual(first);
  expect(at('7')).toEqual(first);
});

test('a box with no area is empty', () => {
  expect(poissonDisc([3, 0, 3, 50], { spacing: 1 }).x).toHaveLength(0);
});

test.each([
  [{ tries: 0 }, 'INVALID_VALUE', /tries is 0.*1 to 1000/],
  [{ tries: 2.5 }, 'INVALID_VALUE', /tries is 2.5/],
  [{ tries: 1e9 }, 'INVALID_VALUE', /tries is/],
  [{ spacing: -1 }, 'INVALID_VALUE', /spacing is -1/],
  [{ box: [0, 0, 9] }, 'INVALID_VALUE', /box is \[0, 0, 9\]/],
  [{ box: [0, 0, 1e6, 1e6] }, 'LIMIT_EXCEEDED', /Raise the spacing/],
])('refuses %j', ({ box = [0, 0, 9, 9], ...options }, code, message) => {
  expect(() => poissonDisc(box, { spacing: 1, ...options })).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});
