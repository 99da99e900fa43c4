import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { skeletonMesh } from '../../src/plants/index.js';
import { SkeletonBuilder } from '../../src/plants/skeleton.js';
import { meshFaults, trianglesOf, vectorAt } from './mesh-faults.js';

const BARK = [0.5, 0.25, 0.125];

function stem(points, radius) {
  const builder = new SkeletonBuilder();
  for (const [index, point] of points.entries()) builder.addNode(index - 1, point, radius, 0, BARK);
  return builder;
}

const areaOf = (mesh) => trianglesOf(mesh).reduce((sum, triangle) => sum + triangle.getArea(), 0);

// The tube's one open end lies in a plane through the origin, and so adds nothing to this sum.
const volumeOf = (mesh) => trianglesOf(mesh).reduce((sum, { a, b, c }) => sum + a.dot(b.cross(c)) / 6, 0);

test('a tube round right-angled bends faces out, and has the volume of a prism as long', () => {
  const path = ['0,0,0', '0,2,0', '0,2,0', '3,2,0', '3,2,1', '3,-2,1'].map((point) => point.split(',').map(Number));
  const mesh = skeletonMesh(stem(path, 0.1).finish(), { sides: 6, tips: 'capped' });
  expect(meshFaults(mesh)).toEqual([]);
  expect(volumeOf(mesh)).toBeCloseTo(10 * 3 * Math.sin(Math.PI / 3) * 0.01, 5);
});

test('a tube does not twist, even where it passes through upright', () => {
  const turn = (at) => at / 12;
  const helix = Array.from({ length: 200 }, (_, at) => [Math.cos(turn(at)), Math.sin(turn(at)), turn(at) / 9]);
  const { positions } = skeletonMesh(stem(helix, 0.05).finish(), { sides: 5, tips: 'capped' });
  for (let ring = 0; ring < 199; ring++) {
    const axis = new Vector3(...helix[ring + 1]).sub(new Vector3(...helix[ring]));
    const edge = vectorAt(positions, 5 * ring + 5).sub(vectorAt(positions, 5 * ring));
    expect(edge.angleTo(axis)).toBeLessThan(1e-3);
  }
});

test('a stem that doubles straight back is still a sound mesh', () => {
  const path = [0, 1, 0.5, 2].map((height) => [0, height, 0]);
  expect(meshFaults(skeletonMesh(stem(path, 0.1).finish()))).toEqual([]);
});

function sapling() {
  const builder = stem(
    Array.from({ length: 11 }, (_, at) => [0, at, 0]),
    0.2,
  );
  const limb = builder.addNode(5, [2, 5, 0], 0.1, 1, BARK);
  builder.addNode(limb, [2, 5, 1], 0.01, 2, BARK);
  const leaf = { node: 10, position: [0, 10, 0], direction: [1, 0, 0], normal: [0, 1, 0], length: 2, width: 1 };
  for (let count = 0; count < 400; count++) builder.addLeaf({ ...leaf, color: [0, 1, 0] });
  return builder.finish();
}

test('coarser options drop thin wood and straight joints, and keep the area of the leaves', () => {
  const mesh = (options) => skeletonMesh(sapling(), { sides: 3, leafShare: 0, ...options });
  const count = (options) => mesh(options).indices.length / 3;
  expect([count({}), count({ minRadius: 0.05 }), count({ tolerance: 0.01 })]).toEqual([63, 60, 9]);
  expect([count({ maxTriangles: 62 }), count({ maxTriangles: 10 })]).toEqual([60, 9]);
  const leafArea = (leafShare) => areaOf(mesh({ leafShare })) - areaOf(mesh({}));
  expect([count({ leafShare: 0.25 }), leafArea(0.25) / leafArea(1)]).toEqual([263, expect.closeTo(1, 4)]);
});

test('wind weights follow the way along the wood, and only leaves flutter', () => {
  const { positions, attributes } = skeletonMesh(sapling());
  const windAt = (...place) => {
    const row = positions.findIndex((_, at) => at % 3 === 0 && place.every((v, k) => v === positions[at + k])) / 3;
    return [...attributes._WIND.values.subarray(2 * row, 2 * row + 2)].map((code) => Math.round((12 * code) / 65535));
  };
  // In twelfths: the way to the tip of a leaf is 12 m.
  expect([windAt(2, 5, 1), windAt(0, 10, 0), windAt(2, 10, 0)].join(' ')).toBe('8,0 10,0 12,12');
});

test.each([{ sides: 2 }, { sides: 4.5 }, { tolerance: -1 }, { leafShare: 2 }, { tips: 'round' }, { minRadius: NaN }])(
  '%j is refused by name',
  (options) => expect(() => skeletonMesh(sapling(), options)).toThrow(new RegExp(`^${Object.keys(options)} is `)),
);
