import { expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { clipMesh } from '../../src/mesh/clip-mesh.js';
import { latticeMesh } from '../../src/mesh/index.js';

const lattice = { x: { start: -4, count: 12, step: 3 }, z: { start: 100, count: 9, step: 2 } };
const plane = (x, z) => 0.3 * x - 0.2 * z;
const heights = new Float64Array(12 * 9).map((_, at) => plane(((at % 12) - 4) * 3, (100 + Math.floor(at / 12)) * 2));
const sheet = latticeMesh({ lattice, heights, uvScale: 0.01 });

test.each([1, 2, 3, 4, 5, 6])('a clipped sheet covers just the box, and stays in its plane (seed %d)', (seed) => {
  const random = new Random(seed, 'box');
  const box = [random.between(-20, 3), random.between(195, 207), random.between(4, 30), random.between(208, 220)];
  const { origin, positions, indices, attributes, groups } = clipMesh(sheet, box);
  const corner = (at) => [0, 1, 2].map((axis) => origin[axis] + positions[3 * indices[at] + axis]);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)];
    area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
    expect(a[1]).toBeCloseTo(plane(a[0], a[2]), 4);
    expect(attributes.TEXCOORD_0.values[2 * indices[at]]).toBeCloseTo(1 + a[0] / 100, 5);
  }
  expect(area).toBeCloseTo(
    (Math.min(box[2], 21) - Math.max(box[0], -12)) * (Math.min(box[3], 216) - Math.max(box[1], 200)),
    3,
  );
  expect(groups.map(({ count }) => count)).toEqual([indices.length]);
  expect(new Set(indices).size).toBe(positions.length / 3);
});

test('a mesh within the box is kept as it is, and one outside is dropped', () => {
  expect(clipMesh(sheet, [-12, 200, 21, 216])).toBe(sheet);
  expect(clipMesh(sheet, [21, 200, 40, 216])).toBeUndefined();
});
