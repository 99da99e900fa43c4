import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { readHeightmap, writeHeightmap } from '../../../src/io/raster/index.js';
import { SHARED, testWith } from '../../support/needs.js';
import { codesOf, refusal } from './support.js';

const FOLDER = join(SHARED, 'data', 'heightmaps');
const read = (name, options = {}) => readHeightmap(readFileSync(join(FOLDER, name)), { name, ...options });
const expectedFiles = () => JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8')).files;
const optionsFor = ({ encoding }) => (encoding.startsWith('terra') ? { encoding } : {});

testWith('shared')('every real heightmap reads to the values that GDAL gives', async () => {
  const files = expectedFiles();
  expect([...Object.keys(files), 'expected.json'].sort()).toEqual(readdirSync(FOLDER).sort());
  for (const [name, expected] of Object.entries(files)) {
    const raster = await read(name, optionsFor(expected));
    for (const key of ['width', 'height', 'encoding', 'nodataCells']) expect(raster[key], name).toBe(expected[key]);
    for (const key of ['min', 'max', 'mean']) expect(raster[key], name).toBeCloseTo(expected[key], 3);
    expect(raster.pixelSize, name).toEqual(expected.pixelSize);
    for (const { col, row, value } of expected.probes) {
      if (value !== null) expect(raster.values[row * raster.width + col], name).toBeCloseTo(value, 3);
    }
    expect(
      raster.values.every((value) => value >= raster.min && value <= raster.max),
      name,
    ).toBe(true);
    const warnings = [expected.encoding === 'uint8' && 'LOW_BIT_DEPTH', expected.nodataCells > 0 && 'NODATA_FILLED'];
    expect(codesOf(raster), name).toEqual(warnings.filter(Boolean));
  }
});

testWith('shared')('real files in degrees and in metres get their true spacing', async () => {
  const spacing = async (name) => (await read(name)).spacing.map(Math.round);
  expect(await spacing('N57E011.hgt')).toEqual([50, 93]);
  expect(await spacing('srtm_boulder.asc')).toEqual([71, 93]);
  expect(await spacing('hugo_site.asc')).toEqual([10, 10]);
  expect(await spacing('etopo1_1deg.tif')).toEqual([111319, 110574]);
});

testWith('shared')('a real colour tile with no encoding is refused with the one that suits it', async () => {
  expect(await refusal(read('fuji.png'))).toMatch(/^AMBIGUOUS_FILE.*`encoding`.*As terrain-rgb .* 14 to 3751 m\.$/);
  expect(await refusal(read('terrarium.png'))).toMatch(/terrarium\. As terrarium .* 715 to 2489 m\.$/);
  expect(codesOf(await read('fuji.png', { encoding: 'terrarium' }))).toEqual(['IMPLAUSIBLE_HEIGHTS']);
});

testWith('shared')('reading and writing call no maths that differs between engines', async () => {
  const banned = ['sin', 'cos', 'tan', 'atan2', 'exp', 'log', 'log2', 'log10', 'pow', 'hypot', 'cbrt', 'random'];
  const work = async () => {
    for (const [name, expected] of Object.entries(expectedFiles())) await read(name, optionsFor(expected));
    const heights = { width: 2, height: 1, values: Float64Array.of(1, 2), spacing: [1, 1], corner: [0, 0] };
    for (const format of ['png', 'r16', 'tif']) await writeHeightmap(heights, { format });
  };
  // The test runner draws random numbers while it first loads a module.
  await work();
  const spies = banned.map((name) => vi.spyOn(Math, name));
  await work();
  const called = banned.filter((_, index) => spies[index].mock.calls.length > 0);
  vi.restoreAllMocks();
  expect(called).toEqual([]);
});
