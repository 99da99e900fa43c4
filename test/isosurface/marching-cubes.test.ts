import { describe, expect, test } from 'vitest';
import { marchingCubes, sphereField } from 'worldloom/isosurface';
import { sampleNoise } from 'worldloom/noise';
import { cross, dot } from '../support/arithmetic.js';
import { CLOSED, crossings, cube, minus, normalOf, seeds, survey, trianglesOf, vertexOf } from './support.js';

const NAMES = ['x', 'y', 'z'];

/** Each crossed edge's vertex and normal, found one edge at a time in f64. */
function bruteForce(lattice, values, level) {
  const axes = NAMES.map((name) => lattice[name]);
  const value = ([x, y, z]) => values[(z * axes[1].count + y) * axes[0].count + x];
  const moved = (at, axis, by) => at.with(axis, Math.min(Math.max(at[axis] + by, 0), axes[axis].count - 1));
  const slope = (at, axis) => {
    const [before, after] = [moved(at, axis, -1), moved(at, axis, 1)];
    return (value(after) - value(before)) / ((after[axis] - before[axis]) * axes[axis].step);
  };
  const found = new Map();
  for (let place = 0; place < values.length; place++) {
    const from = [place, place / axes[0].count, place / axes[0].count / axes[1].count].map(
      (index, axis) => Math.floor(index) % axes[axis].count,
    );
    for (let axis = 0; axis < 3; axis++) {
      const to = moved(from, axis, 1);
      if (value(from) < level === value(to) < level) continue;
      const share = Math.min(Math.max((level - value(from)) / (value(to) - value(from)), 1 / 256), 255 / 256);
      const gradient = [0, 1, 2].map((each) => (1 - share) * slope(from, each) + share * slope(to, each));
      const inward = gradient[axis] * (value(to) - value(from)) <= 1e-5;
      found.set(`${from} ${axis}`, { cell: from.with(axis, from[axis] + share), gradient, inward });
    }
  }
  return found;
}

describe('on random volumes', () => {
  test.each(seeds(12))('vertices and normals are those of brute force, seed %i', (seed, random) => {
    // Some rows are longer than the kernel's runs of 56.
    const counts = [[2, 5, 57, 58, 59, 115][seed % 6], 2 + (seed % 5), 2 + (seed % 7)];
    const [x, y, z] = counts.map((count) => ({
      start: Math.floor(random.between(-50, 50)),
      count,
      step: random.between(0.2, 3),
    }));
    const level = Math.fround(random.between(-0.3, 0.3));
    const values = Float32Array.from({ length: x.count * y.count * z.count }, () => random.between(-1, 1));
    const mesh = marchingCubes({ lattice: { x, y, z }, values, level });
    const expected = bruteForce({ x, y, z }, values, level);
    expect(mesh.positions.length / 3).toBe(expected.size);
    expect(new Set(mesh.indices).size).toBe(expected.size);
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
      const cell = vertexOf(mesh, vertex).map((at, axis) => at / [x, y, z][axis].step - [x, y, z][axis].start);
      const axis = cell.findIndex((at) => Math.abs(at - Math.round(at)) > 1e-3);
      const name = `${cell.map((at) => Math.floor(at + 1e-3))} ${axis}`;
      const { cell: wanted, gradient, inward } = expected.get(name);
      expected.delete(name);
      expect(Math.hypot(...minus(cell, wanted))).toBeLessThan(2e-4);
      expect(Math.hypot(...normalOf(mesh, vertex))).toBeCloseTo(1, 5);
      if (!inward) expect(dot(normalOf(mesh, vertex), gradient) / Math.hypot(...gradient)).toBeCloseTo(1, 4);
    }
  });

  const KINDS = {
    'any values': (random) => random.between(-1, 1),
    'a third of them on the level': (random) => Math.floor(random.between(-1, 2)),
    'vast and tiny ones': (random) => Math.sign(random.between(-1, 1)) * 10 ** random.between(-44, 38.4),
  };
  describe.each(Object.keys(KINDS))('with %s', (kind) => {
    test.each(seeds(4))('the surface is closed and has just the solid samples inside, seed %i', (_, random) => {
      const size = 12;
      const values = Float32Array.from({ length: size ** 3 }, () => KINDS[kind](random));
      const mesh = marchingCubes({ lattice: cube(0, size), values, closed: true });
      expect(survey([mesh])).toMatchObject(CLOSED);
      for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++)
        expect(Math.hypot(...normalOf(mesh, vertex))).toBeCloseTo(1, 5);
      const triangles = trianglesOf([mesh]);
      expect(triangles.every(([a, b, c]) => Math.hypot(...cross(minus(b, a), minus(c, a))) > 0)).toBe(true);
      for (let tries = 0; tries < 12; tries++) {
        const at = [0, 1, 2].map(() => Math.floor(random.between(1, size - 1)));
        const winding = crossings(triangles, at, [0.37, 0.61, 0.7]).reduce(
          (sum, { leaves }) => sum + (leaves ? 1 : -1),
          0,
        );
        expect(winding).toBe(values[(at[2] * size + at[1]) * size + at[0]] < 0 ? 1 : 0);
      }
    });
  });
});

test('every way in which two cubes side by side can be solid gives a closed surface', () => {
  for (let axis = 0; axis < 3; axis++) {
    // Each of the 4,096 ways lies in a block of its own, with air between.
    const block = [3, 3, 3].with(axis, 4);
    const [x, y, z] = block.map((side) => ({ start: 0, count: 16 * side + 1, step: 1 }));
    const values = new Float32Array(x.count * y.count * z.count).fill(1);
    for (let way = 0; way < 4096; way++) {
      for (let corner = 0; corner < 12; corner++) {
        const offsets = [corner >> 2, corner & 1, (corner >> 1) & 1];
        const at = block.map((side, each) => ((way >> (4 * each)) & 15) * side + 1 + offsets[(each + 3 - axis) % 3]);
        if ((way >> corner) & 1) values[(at[2] * y.count + at[1]) * x.count + at[0]] = -1;
      }
    }
    const { indices, positions } = marchingCubes({ lattice: { x, y, z }, values });
    const edge = (from, to) => indices[from] * positions.length + indices[to];
    const next = (at) => (at % 3 === 2 ? at - 2 : at + 1);
    const forward = Float64Array.from(indices, (_, at) => edge(at, next(at))).sort();
    const backward = Float64Array.from(indices, (_, at) => edge(next(at), at)).sort();
    expect(forward.length).toBeGreaterThan(4096 * 3);
    expect(forward.every((name, at) => name === backward[at] && name !== forward[at + 1])).toBe(true);
  }
});

test.each([10, 12.5, 20])('a sphere of radius %d is closed, has its volume within 1%, and faces outward', (radius) => {
  const lattice = cube(-22, 45);
  const mesh = marchingCubes({ lattice, values: sphereField({ radius }).sample(lattice) });
  const measured = survey([mesh]);
  expect(measured).toMatchObject({ ...CLOSED, euler: 2 });
  expect(Math.abs(measured.volume / ((4 / 3) * Math.PI * radius ** 3) - 1)).toBeLessThan(0.01);
  for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++)
    expect(dot(normalOf(mesh, vertex), vertexOf(mesh, vertex)) / radius).toBeGreaterThan(0.997);
});

test.each([
  [0, 1],
  [-7, 0.3],
  [3_333_333_333, 0.3],
  [-900_000_001, 7.7],
])('chunks from sample %d at a step of %d have the very vertices and normals of the whole', (start, step) => {
  const describe = (first, counts) => {
    const [x, y, z] = counts.map((count, axis) => ({ start: start + first[axis], count, step }));
    const wider = (axis) => ({ start: axis.start - 1, count: axis.count + 2, step });
    const noise = { seed: 3, dimensions: 3, wavelength: 6 * step } as const;
    const values = sampleNoise({ x: wider(x), y: wider(y), z: wider(z) }, noise);
    const mesh = marchingCubes({ lattice: { x, y, z }, values, apron: 1 });
    const corner = (at) => `${vertexOf(mesh, mesh.indices[at])} ${normalOf(mesh, mesh.indices[at])}`;
    return Array.from({ length: mesh.indices.length / 3 }, (_, at) => [0, 1, 2].map((n) => corner(3 * at + n)).join());
  };
  const parts = Array.from({ length: 8 }, (_, corner) => {
    const upper = [0, 1, 2].map((axis) => (corner >> axis) & 1);
    return describe(
      upper.map((bit) => 4 * bit),
      upper.map((bit) => (bit ? 8 : 5)),
    );
  });
  const whole = describe([0, 0, 0], [12, 12, 12]);
  expect(whole.length).toBeGreaterThan(500);
  expect(parts.flat().sort()).toEqual(whole.sort());
});

test('triplanar UVs keep the surface, are never mirrored, and stretch no more than a projection must', () => {
  const lattice = cube(1_000_000 - 9, 19);
  const values = sphereField({ radius: 7.3, center: [1e6, 1e6, 1e6] }).sample(lattice);
  const [plain, mapped] = [undefined, 0.3].map((uvScale) => marchingCubes({ lattice, values, uvScale }));
  expect(trianglesOf([mapped])).toEqual(trianglesOf([plain]));
  expect(mapped.positions.length).toBeLessThan(1.4 * plain.positions.length);
  const uvs = mapped.attributes.TEXCOORD_0.values;
  for (const [at, [a, b, c]] of trianglesOf([mapped]).entries()) {
    const [p, q, r] = [0, 1, 2].map((corner) => [
      ...uvs.subarray(2 * mapped.indices[3 * at + corner]).subarray(0, 2),
      0,
    ]);
    const area = Math.hypot(...cross(minus(b, a), minus(c, a)));
    if (area < 0.01) continue;
    // v runs down the image, so an unmirrored triangle is clockwise in it.
    const share = -cross(minus(q, p), minus(r, p))[2] / 0.3 ** 2 / area;
    expect(share).toBeGreaterThan(0.57);
    expect(share).toBeLessThan(1.001);
    const worldU = [a[0], -a[0], a[2], -a[2]].map((metres) => 0.3 * metres - p[0]);
    expect(worldU.some((shift) => Math.abs(shift - Math.round(shift)) < 1e-4)).toBe(true);
  }
});

test('a large mesh gets 32-bit indices, and leaves the next call as it would have been', () => {
  const mesh = (count) => {
    const lattice = cube(0, count);
    return marchingCubes({ lattice, values: sampleNoise(lattice, { dimensions: 3, wavelength: 5 }) });
  };
  const [before, large, after] = [9, 56, 9].map(mesh);
  expect(after).toEqual(before);
  expect(before.indices).toBeInstanceOf(Uint16Array);
  expect(large.indices.reduce((most, index) => Math.max(most, index))).toBe(large.positions.length / 3 - 1);
  expect(large.positions.length / 3).toBeGreaterThan(65535);
});

test.each([
  [{ values: new Float32Array(26) }, /values.length is 26; give 27 values/],
  [{ values: new Float32Array(27).fill(Number.NaN, 14, 15) }, /value at \[2, 1, 1\] is NaN/],
  [{ values: new Float64Array(27).fill(1e300, 0, 1) }, /value at \[0, 0, 0\]/],
  [{ values: Array(27).fill(0) }, /a plain list/],
  [{ apron: 1 }, /give 125 values/],
  [{ lattice: { ...cube(0, 3), y: undefined } }, /lattice.y/],
  [{ lattice: cube(0, 1) }, /lattice.x.count/],
  [{ lattice: cube(0, 3, 0) }, /lattice.x.step/],
  [{ lattice: cube(0, 9000) }, /past the limit/],
  [{ level: Number.NaN }, /level/],
  [{ iso: 0 }, /Unknown option "iso"/],
])('refuses %o', (change, message) => {
  expect(() => marchingCubes({ lattice: cube(0, 3), values: new Float32Array(27), ...change })).toThrow(message);
});
