import { Ray, TorusKnotGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { DownRays, gridMesh, latticeMesh } from '../../src/mesh/index.js';
import { TriangleGrid } from '../../src/mesh/triangle-grid.js';
import { toSoup } from '../../src/mesh/triangle-soup.js';

function looseTriangles(count, make) {
  const positions = Float32Array.from(Array.from({ length: count }, make).flat());
  return { positions, indices: Uint32Array.from({ length: 3 * count }, (_, index) => index) };
}

function scattered(random, count, spread, size) {
  return looseTriangles(count, () => {
    const centre = [random.between(-spread, spread), random.between(-9, 9), random.between(-spread, spread)];
    return [...centre, ...centre, ...centre].map((value) => value + random.between(-size, size));
  });
}

function slivers(random, count, slant) {
  return looseTriangles(count, () => {
    const z = random.between(-50, 50);
    return [-99, random.next(), z - slant, 99, random.next(), z + slant, 99, random.next(), z + slant + 0.1];
  });
}

const SCENES = {
  knot: () => {
    const knot = new TorusKnotGeometry(10, 3, 60, 8);
    return [{ positions: knot.attributes.position.array, indices: knot.index.array }];
  },
  'a pile of large triangles': (random) => [scattered(random, 600, 1, 50)],
  'specks on a plain': (random) => [
    gridMesh({ size: 1e5, subdivisions: 1 }),
    scattered(random, 1500, 0.5, 0.02),
    { ...scattered(random, 500, 30, 2), origin: [4000, 5, -70] },
  ],
  'slivers along x': (random) => [slivers(random, 1500, 0)],
  'diagonal slivers': (random) => [slivers(random, 1500, 99)],
};

function trianglesOf(meshes) {
  return meshes.flatMap(({ positions, indices, origin = [0, 0, 0] }) => {
    const corner = (at) => new Vector3().fromArray(positions, 3 * indices[at]).add(new Vector3(...origin));
    return Array.from(
      { length: indices.length / 3 },
      (_, t) => new Triangle(...[0, 1, 2].map((k) => corner(3 * t + k))),
    );
  });
}

function castOnAll(triangles, x, y, z) {
  const ray = new Ray(new Vector3(x, y, z), new Vector3(0, -1, 0));
  const point = new Vector3();
  let best = { height: Number.NEGATIVE_INFINITY, index: -1 };
  for (const [index, { a, b, c }] of triangles.entries()) {
    if (ray.intersectTriangle(a, b, c, false, point) && point.y > best.height) best = { height: point.y, index };
  }
  return best;
}

describe.each(Object.keys(SCENES))('%s', (name) => {
  test.each([
    [1, false],
    [2, true],
  ])('seed %d, from a height: %s, agrees with three.js on every triangle', (seed, fromHeight) => {
    const random = new Random(seed, name);
    const meshes = SCENES[name](random);
    const triangles = trianglesOf(meshes);
    // Near triangles, since most of a sparse scene is empty.
    const places = Array.from({ length: 400 }, () => {
      const { a, b, c } = triangles[random.integer(0, triangles.length - 1)];
      return a.clone().lerp(b, random.between(-0.3, 1.3)).lerp(c, random.between(-0.3, 1));
    });
    const [x, z] = ['x', 'z'].map((axis) => Float64Array.from(places, (place) => place[axis]));
    const y = fromHeight ? Float64Array.from(places, (place) => place.y + random.between(-1, 3)) : undefined;
    const hits = new DownRays(meshes).cast({ x, y, z }, { normals: true });
    expect(hits.triangles.filter((index) => index >= 0).length).toBeGreaterThan(150);
    for (const ray of x.keys()) {
      const { height, index } = castOnAll(triangles, x[ray], y?.[ray] ?? 1000, z[ray]);
      const normal = new Vector3().fromArray(hits.normals, 3 * ray);
      expect(hits.triangles[ray]).toBe(index);
      if (index < 0) {
        expect([hits.heights[ray], normal.y]).toEqual([Number.NaN, Number.NaN]);
        continue;
      }
      const face = triangles[index].getNormal(new Vector3());
      expect(hits.heights[ray]).toBeCloseTo(height, 6);
      expect(normal.distanceTo(face.multiplyScalar(Math.sign(face.y)))).toBeLessThan(1e-9);
    }
  });

  test('takes memory in proportion to the triangles', () => {
    const soup = toSoup(SCENES[name](new Random(3)));
    const all = Int32Array.from({ length: soup.corners.length / 3 }, (_, index) => index);
    const { starts, entries } = new TriangleGrid(soup, all);
    expect(starts.length + entries.length).toBeLessThan(11 * all.length);
  });
});

test.each([
  [1, 0.1, 0],
  [2, 92.45005, 2e7],
  [3, 0.3, -9e9],
])('seed %d, step %d, %d m out: no ray slips through an edge or corner of four tiles', (seed, step, distance) => {
  const random = new Random(seed);
  const axisOf = (tile) => ({ start: Math.round(distance / step) + 8 * tile, count: 9, step });
  const tiles = [0, 1, 2, 3].map((tile) => {
    const heights = Float32Array.from({ length: 81 }, (_, at) => 8 * (tile % 2) + (at % 9));
    return latticeMesh({ lattice: { x: axisOf(tile % 2), z: axisOf(tile >> 1) }, heights });
  });
  const along = (from, to) => from.clone().lerp(to, random.between(0.01, 0.99));
  const places = trianglesOf(tiles).flatMap(({ a, b, c }) => [a, b, c, along(a, b), along(b, c), along(c, a)]);
  const [x, z] = ['x', 'z'].map((axis) => Float64Array.from(places, (place) => place[axis]));
  const rays = new DownRays(tiles);
  const { heights } = rays.cast({ x, z });
  expect(places.filter((place, ray) => !(Math.abs(heights[ray] - place.y) < 1e-4))).toEqual([]);
  expect(rays.cast({ x, y: heights, z }).heights).toEqual(heights);
});

test('walls, specks of no area, empty meshes and NaN positions give misses', () => {
  const wall = { positions: [0, 0, 0, 3, 0, 7, 3, 5, 7, 1, 1, 1], indices: [0, 1, 2, 3, 3, 3] };
  const x = Float64Array.from({ length: 101 }, (_, ray) => ray * 0.03);
  const z = x.map((value) => (value * 7) / 3);
  for (const meshes of [wall, [], { positions: [], indices: [] }]) {
    expect(new DownRays(meshes).cast({ x, z }).heights.every(Number.isNaN)).toBe(true);
  }
  const floor = new DownRays(gridMesh({ size: 2, subdivisions: 1 }));
  const rays = { x: [Number.NaN, 0, 0, 0], y: [1, Number.NaN, -1e-9, 0], z: [0, 0, 0, 0] };
  expect([...floor.cast(rays).heights]).toEqual([Number.NaN, Number.NaN, Number.NaN, 0]);
});

const CORNERS = [0, 0, 0, 0, 0, 1, 1, 0, 0];

test.each([
  [() => new DownRays(undefined), /positions.length is undefined/],
  [() => new DownRays({ positions: CORNERS, indices: [0, 1] }), /indices.length is 2.*multiple of 3/],
  [() => new DownRays({ positions: CORNERS, indices: [0, 1, 3] }), /indices\[2\] is 3.*below 3/],
  [() => new DownRays({ positions: CORNERS, indices: [0, -1, 2] }), /indices\[1\] is -1/],
  [() => new DownRays({ positions: [0, Number.NaN, 0], indices: [0, 0, 0] }), /positions\[1\] is NaN/],
  [() => new DownRays({ positions: CORNERS, indices: [], origin: [0, 0] }), /origin\[2\] is undefined/],
  [() => new DownRays([]).cast({ x: [0], z: [] }), /positions.z.length is 0/],
  [() => new DownRays([]).cast({ x: [0], y: [0, 0], z: [0] }), /positions.y.length is 2/],
  [() => new DownRays([]).cast(undefined), /positions.x is undefined/],
])('refuses bad input %#', (act, message) => {
  expect(act).toThrow(expect.objectContaining({ code: 'INVALID_VALUE', message: expect.stringMatching(message) }));
});

test.each([1, 2, 3])('seed %i: a ray on the border of cells meets the highest of the tiles that end there', (seed) => {
  const random = new Random(seed);
  const side = 12;
  const heights = Array.from({ length: side * side }, () => random.integer(0, 99));
  const tiles = heights.map((y, at) => ({
    ...gridMesh({ size: 1, subdivisions: 1 }),
    origin: [(at % side) + 0.5, y, Math.floor(at / side) + 0.5],
  }));
  const rays = new DownRays(tiles);
  const grid = new TriangleGrid(
    toSoup(tiles),
    Int32Array.from({ length: 2 * tiles.length }, (_, at) => at),
  );
  expect(grid.entries.length).toBe(2 * tiles.length);
  for (let z = 0; z <= side; z += 0.5) {
    for (let x = 0; x <= side; x += 0.5) {
      const touched = [...tiles.keys()].filter(
        (at) => Math.abs(tiles[at].origin[0] - x) <= 0.5 && Math.abs(tiles[at].origin[2] - z) <= 0.5,
      );
      const hit = rays.cast({ x: Float64Array.of(x), z: Float64Array.of(z) });
      expect(hit.heights[0]).toBe(Math.max(...touched.map((at) => heights[at])));
      expect([...grid.near([x, z, x, z])]).toEqual(expect.arrayContaining(touched.map((at) => 2 * at)));
    }
  }
});
