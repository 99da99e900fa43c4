import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { createCover, createGround } from '../../src/terrain/index.js';
import { groundOf, joined, readThings, withRole } from '../support/glb.js';
import { asciiGrid, boxesGltf, memoryFiles } from '../support/sample-files.js';

const build = async (world, options) => readThings(joined((await buildWorld(world, options)).chunks));
const rough = (seed, cellSize) => ({
  seed,
  nodes: {
    hills: { type: 'noise', wavelength: 40, octaves: 4, amplitude: 12 },
    ground: { type: 'terrain', height: 'hills', cellSize },
  },
});

/** Each ground vertex by its place, with its height and normal. Tiles that share a vertex must agree on it. */
function verticesByPlace(things) {
  const found = new Map();
  for (const tile of withRole(things, 'ground')) {
    const normals = tile.primitives[0].getAttribute('NORMAL').getArray();
    tile.vertices().forEach(([x, y, z], index) => {
      const vertex = [y, ...normals.subarray(3 * index, 3 * index + 3)].join();
      if (found.has(`${x},${z}`)) expect(vertex).toBe(found.get(`${x},${z}`));
      found.set(`${x},${z}`, vertex);
    });
  }
  return found;
}

describe.each([
  [1, 2, 0],
  [2, 0.7, 0],
  [3, [1.3, 2.9], -2e7],
])('seed %d with cells of %j, %d m out', (seed, cellSize, far) => {
  const window = [far - 30, far - 25, far + 33, far + 31];

  test('tiles meet exactly, and heightAt is their triangles', async () => {
    const world = await loadWorld(rough(seed, cellSize));
    const things = await build(world, { window, tileSize: 17 });
    const { width, height } = (await buildWorld(world, { window, format: 'r16' })).heightmap;
    expect(things.length).toBeGreaterThan(12);
    expect(verticesByPlace(things).size).toBe(width * height);
    const ground = groundOf(things);
    const random = new Random(seed);
    for (let probe = 0; probe < 2000; probe++) {
      const [x, z] = [random.between(window[0], window[2]), random.between(window[1], window[3])];
      expect(world.heightAt(x, z)).toBeCloseTo(ground(x, z).height, 4);
    }
  });

  test('a ray stops where fine marching first crosses the ground', async () => {
    const world = await loadWorld(rough(seed, cellSize));
    const random = new Random(seed);
    const directions = [
      [0, -1, 0],
      [1, -0.2, 0],
      [0, -0.2, -1],
      [1, -0.3, -1],
      [1, 0, 1],
      [0, 1, 0],
    ];
    let hits = 0;
    for (let trial = 0; trial < 120; trial++) {
      const origin = [far + random.integer(-20, 20), random.between(-5, 15), far + random.between(-20, 20)];
      const direction = directions[trial] ?? [random.between(-1, 1), random.between(-0.5, 0.2), random.between(-1, 1)];
      const at = (distance) =>
        origin.map((value, axis) => value + (direction[axis] * distance) / Math.hypot(...direction));
      const above = (distance) => at(distance)[1] - world.heightAt(at(distance)[0], at(distance)[2]);
      let marched = 0;
      while (marched < 60 && above(marched) * above(0) > 0) marched += 0.01;
      const hit = world.raycast({ origin, direction, maxDistance: 60 });
      if (marched < 60) expect(hit.distance).toBeLessThanOrEqual(marched + 1e-6);
      if (!hit) continue;
      hits++;
      expect(above(hit.distance)).toBeCloseTo(0, 5);
      expect(hit.point).toEqual(at(hit.distance).map((value) => expect.closeTo(value, 5)));
      expect(Math.hypot(...hit.normal)).toBeCloseTo(1, 12);
    }
    expect(hits).toBeGreaterThan(40);
  });

  test('the gap under an outline is the greatest that dense probing finds', async () => {
    const { surface } = (await loadWorld(rough(seed, cellSize))).output;
    const random = new Random(seed);
    for (let trial = 0; trial < 30; trial++) {
      const [x, z, size, turn, lean] = [
        far + random.between(-9, 9),
        far + random.between(-9, 9),
        random.between(0.1, 5),
        random.next(),
        random.next() / 2,
      ];
      const at = (u, v) => [
        x + size * (u * Math.cos(turn) - v * Math.sin(turn)),
        lean * u,
        z + size * (u * Math.sin(turn) + v * Math.cos(turn)),
      ];
      let probed = -Infinity;
      for (let u = -1; u <= 1; u += 1 / 64)
        for (let v = -1; v <= 1; v += 1 / 64)
          probed = Math.max(probed, at(u, v)[1] - surface.heightAt(at(u, v)[0], at(u, v)[2]));
      const gap = surface.gapUnder(Float64Array.from([at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)].flat()));
      expect(gap).toBeGreaterThan(probed - 1e-6);
      expect(gap).toBeLessThan(probed + size / 40);
    }
  });
});

test('Tiles rescaled apart: a flat tile and one with a peak, built apart, equal one build', async () => {
  const peak = { type: 'circle', center: [20, 32], radius: 0, falloff: 21 };
  const nodes = {
    peak,
    tall: { type: 'multiply', inputs: ['peak', 300] },
    ground: { type: 'terrain', height: 'tall' },
  };
  const part = async (window) => verticesByPlace(await build(await loadWorld({ nodes }), { window }));
  const [flat, peaked, whole] = [await part([-64, 0, 0, 64]), await part([0, 0, 64, 64]), await part([-64, 0, 64, 64])];
  expect(new Map([...flat, ...peaked])).toEqual(whole);
  expect(new Map([...peaked, ...flat])).toEqual(whole);
  // The flat tile's border leans, from heights that only its neighbour holds.
  expect(flat.get('0,32')).not.toBe(flat.get('-20,32'));
});

test('Mesh and height query disagree: they agree, with a prop, at the centres of cells that alternate', async () => {
  const files = {
    'saw.asc': asciiGrid(9, 9, 4, (column, row) => ((column + row) % 2 ? -1 : 1)),
    'peg.gltf': boxesGltf([-0.01, 0, -0.01, 0.01, 1, 0.01]),
  };
  const nodes = {
    saw: { type: 'heightmap', file: 'saw.asc' },
    ground: { type: 'terrain', height: 'saw' },
    centres: { type: 'grid-points', cellSize: 4, subdivisions: 7 },
    pegs: { type: 'place', land: 'ground', points: 'centres', assets: [{ file: 'peg.gltf' }] },
  };
  const world = await loadWorld({ nodes }, { readFile: memoryFiles(files) });
  const things = await build(world);
  const ground = groundOf(things);
  expect(withRole(things, 'prop').length).toBe(64);
  for (const {
    position: [x, y, z],
  } of withRole(things, 'prop')) {
    const { height } = ground(x, z);
    // Bilinear interpolation would say 0.
    expect(Math.abs(height)).toBe(1);
    const ray = world.raycast({ origin: [x, 50, z], direction: [0, -1, 0] });
    for (const other of [y, world.heightAt(x, z), ray.point[1]]) expect(Math.abs(other - height)).toBeLessThan(0.001);
  }
});

test('cover follows slope and height, and its shares sum to one', () => {
  const rules = [
    { name: 'grass', color: [0, 1, 0] },
    { name: 'rock', color: [1, 0, 0], minSlope: 35 },
    { name: 'snow', color: [0, 0, 1], minHeight: 100, maxSlope: 60 },
  ];
  const places = [
    [5, 0],
    [50, 0],
    [5, 200],
    [80, 200],
    [35, 100],
  ];
  const patch = {
    lattice: { x: { start: 0, count: 5, step: 1 }, z: { start: 0, count: 1, step: 1 } },
    heights: Float64Array.from(places, ([, height]) => height),
    normals: Float32Array.from(
      places.flatMap(([slope]) => [Math.sin((slope * Math.PI) / 180), Math.cos((slope * Math.PI) / 180), 0]),
    ),
  };
  const cover = createCover({ rules });
  const shares = places.map((_, sample) => cover.weights(patch).map((weights) => weights[sample]));
  expect(shares.slice(0, 4)).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [0, 1, 0],
  ]);
  expect(shares[4].reduce((sum, share) => sum + share)).toBeCloseTo(1, 6);
  expect([...cover.colors(patch).subarray(0, 9)]).toEqual([0, 1, 0, 1, 0, 0, 0, 0, 1]);
});

test('impossible questions get clear errors', () => {
  const ground = createGround({ cellSize: 1, sample: ({ x, z }) => new Float32Array(x.count * z.count) });
  expect(() => ground.heightAt(Number.NaN, 0)).toThrow(/no ground at/);
  expect(() => ground.raycast({ origin: [0, 1, 0], direction: [0, 0, 0] })).toThrow(/direction/);
  expect(() => ground.raycast({ origin: [0, 1, 0], direction: [1, 0, 0], maxDistance: 1e9 })).toThrow(
    /shorter maxDistance/,
  );
  expect(() => createGround({ cellSize: 0 })).toThrow(/above 0/);
});
