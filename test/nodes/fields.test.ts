import { expect, test } from 'vitest';
import { buildWorld, loadWorld } from '../../src/index.js';
import { readHeightmap, writeHeightmap } from '../../src/io/index.js';
import { writePng } from '../../src/io/raster/index.js';
import { asciiGrid, memoryFiles } from '../support/sample-files.js';

const X = [-30, -4, -0.5, 0, 1.25, 7, 33];

async function sample(it, { x = X, z = x.map(() => 0), port = '', files = {}, bounds, more } = {}) {
  const nodes = { x: { type: 'coordinate' }, z: { type: 'coordinate', axis: 'z' }, ...more, it };
  const world = await loadWorld({ bounds, nodes, output: 'it' }, { readFile: memoryFiles(files) });
  return [...world.value(`it${port}`, 'field').sample({ x: Float64Array.from(x), z: Float64Array.from(z) })];
}
const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
const within = (value, low, high) => Math.min(Math.max(value, low), high);

test.each([
  [{ type: 'add', inputs: ['x', 'x', 3] }, (x) => 2 * x + 3],
  [{ type: 'subtract', inputs: [10, 'x', 1] }, (x) => 9 - x],
  [{ type: 'multiply', inputs: ['x', 'x', -2] }, (x) => -2 * x * x],
  [{ type: 'divide', inputs: [3, 'x'] }, (x) => (x === 0 ? 0 : 3 / x)],
  [{ type: 'min', inputs: ['x', 2] }, (x) => Math.min(x, 2)],
  [{ type: 'max', inputs: ['x', 2] }, (x) => Math.max(x, 2)],
  [{ type: 'abs', input: 'x' }, Math.abs],
  [{ type: 'power', input: 'x', exponent: 1.5 }, (x) => Math.sign(x) * Math.abs(x) ** 1.5],
  [{ type: 'blend', from: 10, to: 20, amount: 'x' }, (x) => 10 + 10 * within(x, 0, 1)],
  [{ type: 'remap', input: 'x', from: [10, -10], to: [0, 100] }, (x) => within(50 - 5 * x, 0, 100)],
  [{ type: 'remap', input: 'x', from: [0, 1], to: [5, 7], clamp: false }, (x) => 5 + 2 * x],
  [
    {
      type: 'curve',
      input: 'x',
      points: [
        [-4, 8],
        [0, 0],
        [10, 10],
      ],
      smooth: false,
    },
    (x) => (x < 0 ? Math.min(-2 * x, 8) : Math.min(x, 10)),
  ],
  [{ type: 'clamp', input: 'x', min: -1 }, (x) => Math.max(x, -1)],
  [{ type: 'clamp', input: 'x', min: -1, max: 5 }, (x) => within(x, -1, 5)],
  [{ type: 'terrace', input: 'x', step: 5, riser: 0.1 }, (x) => 5 * Math.round(x / 5)],
  [{ type: 'circle', center: [3, 0], radius: 4 }, (x) => (Math.abs(x - 3) <= 4 ? 1 : 0)],
  [{ type: 'rectangle', size: [100, 9], yaw: 90 }, (x) => (Math.abs(x) <= 4.5 ? 1 : 0)],
])('%j', async (node, expected) => {
  expect(await sample(node)).toEqual(near(X.map(expected)));
});

test('slope is in degrees, whichever way the ground falls', async () => {
  const more = {
    east: { type: 'multiply', inputs: ['x', 0.3] },
    south: { type: 'multiply', inputs: ['z', -0.4] },
    plane: { type: 'add', inputs: ['east', 'south'] },
  };
  const degrees = (Math.atan(0.5) * 180) / Math.PI;
  expect(await sample({ type: 'slope', input: 'plane' }, { more })).toEqual(near(X.map(() => degrees)));
  expect(await sample({ type: 'terrain', height: 'plane' }, { more, port: '.slope' })).toEqual(
    near(X.map(() => degrees)),
  );
});

test('shapes give signed distances, and masks that fade over their falloff', async () => {
  const square = {
    type: 'polygon',
    through: [
      [-5, -50],
      [5, -50],
      [5, 50],
      [-5, 50],
    ],
    falloff: 4,
  };
  expect(await sample(square, { port: '.distance' })).toEqual(near(X.map((x) => Math.abs(x) - 5)));
  expect(await sample(square, { x: [5, 7, 9, 20] })).toEqual(near([1, 0.5, 0, 0]));
  const lane = {
    type: 'path',
    through: [
      [2, -9],
      [2, 9],
    ],
    width: 3,
  };
  expect(await sample(lane, { port: '.distance' })).toEqual(near(X.map((x) => Math.abs(x - 2) - 1.5)));
  expect(await sample({ type: 'distance', to: 'lane', max: 20 }, { more: { lane } })).toEqual(
    near(X.map((x) => Math.min(Math.abs(x - 2), 20))),
  );
});

test('distance to endless points answers positions half a world apart', async () => {
  const distances = await sample(
    { type: 'distance', to: 'spots', max: 30 },
    { x: [-2e7, 0, 2e7], more: { spots: { type: 'poisson-points', spacing: 5 } } },
  );
  for (const distance of distances) expect(distance).toBeLessThan(10);
});

test('a field used twice at each of forty levels is sampled in time proportional to its nodes', async () => {
  const more = Object.fromEntries(
    Array.from({ length: 40 }, (_, level) => [
      `n${level}`,
      { type: 'add', inputs: Array(2).fill(level ? `n${level - 1}` : 'x') },
    ]),
  );
  expect(await sample({ type: 'abs', input: 'n39' }, { x: [1], more })).toEqual([2 ** 40]);
});

test('a heightmap has its middle sample at the origin, north in its first row, and gives the world its bounds', async () => {
  const files = { 'grid.asc': asciiGrid(6, 4, 10, (column, row) => column + 100 * row) };
  const it = { type: 'heightmap', file: 'grid.asc', origin: [1000, 0] };
  expect(await sample(it, { x: [1000, 980, 1030, 1005, 5000], z: [0, -10, 20, 2.5, 0], files })).toEqual(
    near([102, 0, 305, 127.5, 105]),
  );
  expect((await loadWorld({ nodes: { it } }, { readFile: memoryFiles(files) })).bounds).toEqual([980, -10, 1030, 20]);
  expect(
    (await loadWorld({ nodes: { it: { ...it, size: [500, 60] } } }, { readFile: memoryFiles(files) })).bounds,
  ).toEqual([800, -20, 1300, 40]);
  const beyond = await loadWorld({ bounds: [0, 0, 9000, 10], nodes: { it } }, { readFile: memoryFiles(files) });
  expect(beyond.warnings).toMatchObject([{ code: 'BEYOND_HEIGHTMAP', node: 'it' }]);
});

test('a heightmap is smooth between its samples, and does not ring at a cliff', async () => {
  const files = {
    'wave.asc': asciiGrid(41, 3, 10, (column) => 100 * Math.sin(column / 4)),
    'cliff.asc': asciiGrid(9, 3, 10, (column) => (column > 4 ? 50 : 0)),
  };
  const x = Array.from({ length: 601 }, (_, index) => index / 2 - 150);
  const wave = await sample({ type: 'heightmap', file: 'wave.asc' }, { x, files });
  const bends = wave.slice(2).map((height, index) => Math.abs(height - 2 * wave[index + 1] + wave[index]));
  // Straight lines between the samples would bend by 0.31 at each.
  expect(Math.max(...bends)).toBeLessThan(0.07);
  const cliff = await sample({ type: 'heightmap', file: 'cliff.asc' }, { x, files });
  expect(cliff).toEqual(cliff.toSorted((a, b) => a - b));
  expect([cliff[0], cliff[600]]).toEqual([0, 50]);
});

test.each(['png', 'r16'])('Terraced import: every code of a 16-bit ramp survives, in and out as %s', async (format) => {
  const values = Float64Array.from({ length: 65_536 }, (_, code) => code);
  const ramp = await writeHeightmap({ width: 256, height: 256, values, spacing: [1, 1], corner: [0, 0] }, { format });
  const survey = { type: 'heightmap', file: `ramp.${format}`, range: [8000.1, 8003], size: [777.7, 1234] };
  const world = await loadWorld(
    { nodes: { survey, ground: { type: 'terrain', height: 'survey' } } },
    { readFile: memoryFiles({ [survey.file]: ramp.bytes }) },
  );
  const { chunks, heightmap, warnings } = await buildWorld(world, { format });
  expect([heightmap.range, warnings]).toEqual([[8000.1, 8003], []]);
  expect([...(await readHeightmap(chunks[0], { name: survey.file })).values]).toEqual([...values]);
});

test('Terraced import: an 8-bit input warns', async () => {
  const files = { 'rough.raw': Uint8Array.from({ length: 256 }, (_, code) => code) };
  const world = await loadWorld(
    { nodes: { survey: { type: 'heightmap', file: 'rough.raw', encoding: 'uint8', range: [0, 255] } } },
    { readFile: memoryFiles(files) },
  );
  expect(world.warnings).toMatchObject([{ code: 'LOW_BIT_DEPTH', node: 'survey' }]);
});

test('a mask fits the bounds, north at the top, or lies where it is put', async () => {
  const files = {
    'paint.png': await writePng({ width: 2, height: 2, rgb: Uint8Array.of(255, 0, 0, 0, 0, 0, 0, 0, 0, 51, 255, 0) }),
  };
  const it = { type: 'mask', file: 'paint.png', channel: 'red' };
  expect(await sample(it, { x: [10, 30, 10, 30], z: [0, 0, 80, 80], files, bounds: [10, 0, 30, 80] })).toEqual(
    near([1, 0, 0, 0.2], 6),
  );
  expect(await sample({ ...it, size: 10, center: [100, 0] }, { x: [95, 94], z: [-5, -5], files })).toEqual([1, 0]);
});
