import { BoxGeometry, Euler } from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { bend, placeAlong, Spline, sweep } from '../../src/path/index.js';
import { createShapes } from '../../src/values/index.js';
import {
  allFinite,
  gap,
  helix,
  openEdges,
  randomPoints,
  steps,
  vector,
  verticesOf,
  volumeOf,
  worstNormal,
} from './support.js';

const straight = new Spline({
  points: [
    [0, 0],
    [0, -20],
  ],
});
const elbow = createShapes('path', [
  [
    [0, 0],
    [10, 0],
    [10, 7],
    [16, 12],
  ],
]);
const ELBOW_LENGTH = 17 + Math.hypot(6, 5);

function box(...size) {
  const geometry = new BoxGeometry(...size);
  geometry.computeTangents();
  const { position, normal, uv, tangent } = geometry.attributes;
  const attributes = {
    NORMAL: { size: 3, values: normal.array },
    TANGENT: { size: 4, values: tangent.array },
    TEXCOORD_0: { size: 2, values: uv.array },
    COLOR_0: { size: 4, values: new Uint8Array(96).fill(200) },
  };
  const groups = [0, 1].map((row) => ({ start: 18 * row, count: 18, material: { name: `paint ${row}` } }));
  return {
    meshes: [{ origin: [0, 0, 0], positions: position.array, indices: geometry.index.array, attributes, groups }],
  };
}

describe.each([1, 2, 3])('on seed %d', (seed) => {
  const random = new Random(seed);
  const path = (closed) =>
    new Spline({ points: randomPoints(seed).map((at) => ({ at, roll: random.between(-40, 40) })), closed });

  test.each([false, true])('a star swept (closed: %s) is watertight and holds its area times the length', (closed) => {
    const radii = steps(6, () => random.between(0.05, 0.3));
    const turning = closed ? 1 : -1;
    const profile = steps(12, (row) => {
      const angle = (turning * row * Math.PI) / 6;
      return [radii[row % 6] * Math.cos(angle), radii[row % 6] * Math.sin(angle)];
    });
    const area = radii.reduce((sum, radius, row) => sum + (radius * radii[(row + 1) % 6]) / 2, 0);
    const curve = path(closed);
    const { meshes } = sweep(curve, { profile, frames: closed ? 'free' : 'level' });
    expect(openEdges(meshes)).toBe(0);
    expect(volumeOf(meshes) / (area * curve.length)).toBeCloseTo(1, 1.5);
  });

  test.each(['x', 'z'])('a box stretched along %s is watertight, and keeps its volume and its look', (axis) => {
    const curve = path(false);
    const { meshes } = bend(curve, { model: axis === 'x' ? box(2, 0.4, 0.3) : box(0.3, 0.4, 2), count: 1 });
    const [mesh] = meshes;
    expect(openEdges(meshes)).toBe(0);
    expect(volumeOf(meshes) / (0.12 * curve.length)).toBeCloseTo(1, 1.5);
    expect(worstNormal(mesh)).toBeLessThan(12);
    expect(mesh.groups.map(({ material }) => material.name)).toEqual(['paint 0', 'paint 1']);
    expect(new Set(mesh.attributes.COLOR_0.values)).toEqual(new Set([200]));
    const { NORMAL, TANGENT } = mesh.attributes;
    for (const [row, vertex] of verticesOf(mesh).entries()) {
      if (row % 7 === 0) expect(curve.nearest(vertex.toArray()).gap).toBeLessThan(0.27);
      const tangent = vector(TANGENT.values.subarray(4 * row, 4 * row + 3));
      expect(Math.abs(tangent.dot(vector(NORMAL.values.subarray(3 * row, 3 * row + 3))))).toBeLessThan(1e-3);
    }
  });

  test('places lie at their spacing, on their side, turned to the path', () => {
    const curve = path(false);
    const { count, x, y, z, attributes } = placeAlong(curve, { spacing: 7, offset: 1, sides: 'both', face: 'inward' });
    expect(count).toBe(2 * (Math.floor(curve.length / 7) + 1));
    for (let row = 0; row < count; row++) {
      const { position, right, up } = curve.frameAt(7 * (row >> 1));
      const outward = vector(right).multiplyScalar(row % 2 ? -1 : 1);
      expect(gap([x[row], y[row], z[row]], vector(position).add(outward))).toBeLessThan(0.08);
      const turn = new Euler(...['pitch', 'yaw', 'roll'].map((name) => (attributes[name][row] * Math.PI) / 180), 'YXZ');
      expect(gap(vector([0, 0, -1]).applyEuler(turn), outward)).toBeLessThan(0.06);
      expect(gap(vector([0, 1, 0]).applyEuler(turn), up)).toBeLessThan(0.06);
    }
  });
});

describe('a sweep', () => {
  test('around a circle has the volume that Pappus gives, on either side', () => {
    for (const offset of [-2, 0, 2]) {
      const { meshes } = sweep(helix(10, 0, 1), { profile: 'rectangle', width: 1, height: 2, offset });
      expect(volumeOf(meshes) / (2 * 2 * Math.PI * (10 - offset))).toBeCloseTo(1, 2);
      expect(openEdges(meshes)).toBe(0);
    }
  });

  test('keeps its full width and flat faces through mitred corners', () => {
    const { meshes } = sweep(elbow, { profile: 'rectangle' });
    expect(volumeOf(meshes)).toBeCloseTo(0.5 * ELBOW_LENGTH, 4);
    expect(openEdges(meshes)).toBe(0);
    expect(worstNormal(meshes[0])).toBeLessThan(0.1);
    expect(openEdges(sweep(elbow, { profile: 'rectangle', caps: false }).meshes)).toBe(8);
  });

  test('tapers with the widths of its path, and its normals lean with it', () => {
    const cone = new Spline({
      points: [
        { at: [0, 0, 0], width: 4 },
        { at: [0, 2, 0], width: 0 },
      ],
    });
    const { meshes } = sweep(cone);
    expect(volumeOf(meshes)).toBeCloseTo((8 * Math.sin(Math.PI / 8) * 4 * 2) / 3, 2);
    expect(worstNormal(meshes[0])).toBeLessThan(12);
    expect(worstNormal(sweep(cone, { creaseAngle: 0 }).meshes[0])).toBeLessThan(0.1);
  });

  test('of an open profile faces up, with UVs in metres', () => {
    const [mesh] = sweep(helix(10, 0, 1), { profile: 'strip', uvScale: [1 / 3, 2] }).meshes;
    const { TEXCOORD_0, NORMAL } = mesh.attributes;
    expect(worstNormal(mesh)).toBeLessThan(0.1);
    for (const [row, { x, z }] of verticesOf(mesh).entries()) {
      const [u, v] = TEXCOORD_0.values.subarray(2 * row);
      expect(NORMAL.values[3 * row + 1]).toBeCloseTo(1, 6);
      expect(Math.hypot(x, z)).toBeCloseTo(11.5 - 3 * u, 2);
      expect(gap([Math.cos(v / 20), Math.sin(v / 20), 0], vector([x, z, 0]).normalize())).toBeLessThan(3e-3);
    }
  });

  test.each([
    ['rectangle', 3],
    ['strip', undefined],
  ])('of a %s across a hillside has the normals of its faces', (profile, height) => {
    const ground = { cellSize: [2, 2], heightAt: (x, z) => 0.4 * x - 0.3 * z };
    expect(worstNormal(sweep(straight, { profile, height, width: 0.5, ground }).meshes[0])).toBeLessThan(0.1);
  });

  test('is as exact a million kilometres away', () => {
    const far = { ...elbow, x: elbow.x.map((x) => x + 1e9) };
    const [there, here] = [far, elbow].map((path) => sweep(path).meshes[0].positions);
    expect(Math.max(...there.map((value, at) => Math.abs(value - here[at])))).toBeLessThan(1e-5);
  });
});

describe('a bend', () => {
  const model = box(0.2, 1, 2);

  test('repeats whole copies between corners, less their gaps', () => {
    expect(volumeOf(bend(elbow, { model }).meshes)).toBeCloseTo(0.2 * ELBOW_LENGTH, 4);
    const [mesh] = bend(straight, { model, gap: 3 }).meshes;
    const ends = new Set(verticesOf(mesh).map(({ z }) => -z));
    expect([...ends].sort((a, b) => a - b)).toEqual([1.5, 3.5, 6.5, 8.5, 11.5, 13.5, 16.5, 18.5]);
  });

  test('along +Z leaves a model as it was, unmirrored', () => {
    const moved = { meshes: [{ ...model.meshes[0], origin: [3, 1, 1] }] };
    const { meshes } = bend(
      new Spline({
        points: [
          [0, 0],
          [0, 2],
        ],
      }),
      { model: moved },
    );
    const names = (mesh) => new Set(verticesOf(mesh).map((vertex) => vertex.toArray().map(Math.fround).join()));
    expect(names(meshes[0])).toEqual(names(moved.meshes[0]));
  });

  test('with upright frames stays plumb on a slope, and can take its height from the path', () => {
    const ramp = new Spline({
      points: [
        [0, 0, 0],
        [0, 6, 8],
      ],
      height: 3,
    });
    const [mesh] = bend(ramp, { model, frames: 'upright', resize: ['height'] }).meshes;
    for (const { y, z } of verticesOf(mesh)) expect(Math.abs(y - 0.75 * z)).toBeCloseTo(1.5, 5);
    expect(worstNormal(mesh)).toBeLessThan(0.1);
  });
});

test.each([
  [{ spacing: 6 }, [0, 6, 12, 18]],
  [{ spacing: 5 }, [0, 5, 10, 15, 20]],
  [{ spacing: 6, centered: true }, [3, 9, 15]],
  [{ spacing: 9, fit: 'ends' }, [0, 10, 20]],
  [{ count: 3 }, [0, 10, 20]],
  [{ count: 2, centered: true }, [5, 15]],
  [{ count: 1 }, [10]],
])('places with %j lie at %j', (options, distances) => {
  expect([...placeAlong(straight, options).z].map((z) => +(0 - z).toFixed(9))).toEqual(distances);
});

test('places fitted to points stand on each corner once, and face halfway round it', () => {
  const square = createShapes('polygon', [
    [
      [0, 0],
      [0, 9],
      [9, 9],
      [9, 0],
    ],
  ]);
  const { x, z, attributes } = placeAlong(square, { spacing: 4, fit: 'points' });
  expect([...x]).toEqual([0, 0, 0, 4.5, 9, 9, 9, 4.5]);
  expect([...z]).toEqual([0, 4.5, 9, 9, 9, 4.5, 0, 0]);
  expect([...attributes.yaw].map(Math.round).slice(0, 4)).toEqual([-45, 0, 45, 90]);
});

test.each([
  [
    'a cusp',
    {
      points: [
        [0, 0],
        [10, 10],
        [0, 10],
        [10, 0],
      ],
      curve: 'bezier',
    },
  ],
  [
    'a reversal',
    {
      points: [
        [0, 0],
        [10, 0],
        [3, 0],
      ],
      tangent: 'linear',
    },
  ],
  [
    'a loop of two points',
    {
      points: [
        [0, 0],
        [10, 0],
      ],
      closed: true,
    },
  ],
  [
    'a plumb line',
    {
      points: [
        [0, 0, 0],
        [0, 9, 0],
      ],
    },
  ],
  [
    'a ladder',
    {
      points: [
        [0, 0, 0],
        [5, 0, 0],
        [5, 9, 0],
        [5, 9, 5],
      ],
      tangent: 'linear',
      closed: true,
    },
  ],
  [
    'two millimetres',
    {
      points: [
        [0, 0],
        [0.002, 0],
      ],
    },
  ],
])('%s gives closed, finite results with any frames', (_, options) => {
  const path = new Spline(options);
  for (const frames of ['auto', 'level', 'free', 'upright']) {
    for (const offset of [0, 1.5]) {
      const swept = sweep(path, { profile: 'channel', frames, offset }).meshes;
      const bent = bend(path, { model: box(0.2, 1, 2), frames, offset, count: 1 }).meshes;
      expect(allFinite([...swept, ...bent])).toBe(true);
      expect([openEdges(swept), openEdges(bent)]).toEqual([0, 0]);
      const { x, attributes } = placeAlong(path, { spacing: 1, fit: 'points', frames, offset });
      expect([x, ...Object.values(attributes)].every((column) => column.every(Number.isFinite))).toBe(true);
    }
  }
});

test('bad options and excessive work are refused', () => {
  const long = createShapes('path', [
    [
      [0, 0],
      [1e9, 0],
    ],
  ]);
  const ground = { cellSize: [2, 2], heightAt: () => 0 };
  expect(() => sweep(straight, { profile: 'pipe' })).toThrow('give circle');
  expect(() =>
    sweep(straight, {
      profile: [
        [0, 0],
        [1, 1],
        [1, 0],
        [0, 1],
      ],
    }),
  ).toThrow('crosses itself');
  expect(() =>
    sweep(straight, {
      profile: [
        [0, 0],
        [1, 0],
        [2, 0],
      ],
    }),
  ).toThrow('encloses nothing');
  expect(() =>
    sweep(straight, {
      profile: [
        [1, 1],
        [1, 1],
      ],
    }),
  ).toThrow('lie apart');
  expect(() =>
    sweep(
      createShapes('path', [
        [
          [1, 1],
          [1, 1],
        ],
      ]),
    ),
  ).toThrow('has no length');
  expect(() => sweep(long, { ground })).toThrow('triangles along one path');
  expect(() => bend(long, { model: box(1, 1, 1) })).toThrow('triangles along one path');
  expect(() => bend(straight, { model: box(0, 1, 1), axis: 'x' })).toThrow('no length along x');
  expect(() => sweep(straight, { ground, width: 9e4 })).toThrow('metres across');
  expect(() => placeAlong(long)).toThrow('places along a path');
  expect(() => placeAlong(straight, { sides: 'both' })).toThrow('offset is 0');
});
