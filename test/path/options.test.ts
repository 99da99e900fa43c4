import { expect, test } from 'vitest';
import { erode } from '../../src/erosion/index.js';
import { bend, offsetPath, placeAlong, Spline, sweep } from '../../src/path/index.js';
import { findRivers } from '../../src/rivers/index.js';
import { createGround } from '../../src/terrain/index.js';

const points = [
  [0, 0],
  [9, 0],
];
const line = new Spline({ points });
const ground = createGround({ cellSize: 2, sample: ({ x, z }) => new Float64Array(x.count * z.count) });

test.each([
  ['featureSize', () => erode({ heights: [0, 1, 2, 3], columns: 2, rows: 2, featuresize: 9 })],
  ['seaLevel', () => findRivers({ ground, bounds: [0, 0, 9, 9], sealevel: 0 })],
  ['closed', () => new Spline({ points, close: true })],
  ['width', () => new Spline({ points: [{ at: [0, 0], widht: 2 }, [9, 0]] })],
  ['offset', () => offsetPath(line, { ofset: 2 })],
  ['profile', () => sweep(line, { profil: 'strip' })],
  ['gap', () => bend(line, { model: sweep(line), gaps: 1 })],
  ['centered', () => placeAlong(line, { centred: true })],
])('a misspelt %s is refused, and the right name given', (name, call) => {
  expect(call).toThrow(`Did you mean "${name}"`);
});

test('a row has a spacing or a count', () => {
  expect(() => placeAlong(line, { spacing: 2, count: 3 })).toThrow('not both');
});
