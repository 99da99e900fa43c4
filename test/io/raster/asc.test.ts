import { expect, test } from 'vitest';
import { readHeightmap, readMask } from '../../../src/io/raster/index.js';
import { Random } from '../../../src/math/index.js';
import { testWith } from '../../support/needs.js';
import { codesOf, gdal, hills, refusal, UTM } from './support.js';

const name = 'GRID.ASC';
const HEADER = 'ncols 3\nnrows 2\nxllcorner 5000\nyllcorner 7000\ncellsize 2.5\nNODATA_value -9999\n';
const CLEAN = `${HEADER}1.5 2 -3.25\n4 5 6\n`;
const read = (text, options = {}) => readHeightmap(Buffer.from(text), { name, ...options });

test.each([
  ['as Esri writes it', CLEAN],
  ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}\r\n\x1a`],
  ['CR alone', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['tabs, blank lines and comments', `# Survey\n\n${CLEAN.replaceAll(' ', '\t').replaceAll('\n', ' \n\n')}`],
  ['keys in any case and order', 'CELLSIZE 2.5\nYllCenter 7001\nnRows 2\nXLLCENTER 5001\nNCOLS 3.0\n1.5 2 -3.25 4 5 6'],
  ['dx and dy', CLEAN.replace('cellsize 2.5', 'dx 2.5\ndy = 2.5')],
  ['wrapped rows', `${HEADER}1.5 2\n-3.25 4\n5\n6`],
  ['exponents and signs', `${HEADER}15E-1 +2. \u22123.25 .4e1 5 6`],
  ['decimal commas', CLEAN.replaceAll('.', ',')],
  ['decimal commas and semicolons', CLEAN.replaceAll('.', ',').replaceAll(' ', ';')],
  ['commas between values', CLEAN.replaceAll(' ', ',')],
])('reads %s', async (_, text) => {
  const raster = await read(text);
  expect([...raster.values]).toEqual([1.5, 2, -3.25, 4, 5, 6]);
  expect(raster).toMatchObject({ width: 3, height: 2, spacing: [2.5, 2.5], metric: true, warnings: [] });
});

test('every decimal reads to the nearest float', async () => {
  const random = new Random(3);
  const words = Array.from({ length: 9000 }, () =>
    (random.between(-1, 1) * 10 ** random.integer(-3, 6)).toFixed(random.integer(1, 18)),
  );
  const raster = await read(`ncols 90\nnrows 100\ncellsize 5\n${words.join(' ')}`);
  expect([...raster.values]).toEqual(words.map(Number));
});

testWith('gdal')('reads the grid that GDAL writes, with unequal cells and NaN', async () => {
  const values = hills(40, 30).map((value, index) => (index === 0 ? Number.NaN : value * 500));
  const raster = await readHeightmap(gdal({ width: 40, height: 30, bands: [values], ...UTM, name }, '-a_nodata nan'), {
    name,
  });
  expect(raster).toMatchObject({ spacing: [30, 20], nodataCells: 1 });
  expect(raster.values.slice(1)).toEqual(values.slice(1));
});

test.each([
  [`${HEADER}1 2 3\n4 5\n`, /^INVALID_FILE.*promises 6 values .* has 5\. Line 8 has 2/],
  [`${HEADER}1 2 3\n4 5 6\n7 8 9`, /^INVALID_FILE.*promises 6 values .* has 9\. Check ncols/],
  [`${HEADER}1 2 3\r\n4 5m 6`, /^INVALID_FILE: Line 8: "5m" is not a number/],
  [`${HEADER}1,250 1,300 990\n4 5 6`, /^AMBIGUOUS_FILE: Line 7: .*"1,250"/],
  [`${HEADER.replace('2.5', '2,5')}1,250 1,300.5 990\n4 5 6`, /^AMBIGUOUS_FILE/],
  [CLEAN.replace('cellsize', 'cellsise'), /^INVALID_FILE: Line 5: "cellsise" is no header key/],
  [CLEAN.replace('cellsize 2.5\n', ''), /^INVALID_FILE: Line 6: the header ends without cellsize/],
  [CLEAN.replace('nrows 2', 'nrows 2.5'), /^INVALID_FILE: Line 2: nrows is 2.5/],
  [CLEAN.replace('nrows 2', 'ncols 2'), /^INVALID_FILE: Line 2: ncols is given twice/],
  [CLEAN.replace('ncols 3', 'ncols 50000000'), /^INVALID_FILE.*promises 100,000,000 values/],
  [CLEAN.replace('ncols 3', 'ncols 5000000000'), /^LIMIT_EXCEEDED/],
  [HEADER + '-9999 '.repeat(6), /^INVALID_FILE: Every cell is nodata.*`nodata`/],
])('refuses bad grid %#', async (text, message) => {
  expect(await refusal(read(text))).toMatch(message);
});

test.each([
  ['one second of arc', 7, 60, 1 / 3600, 50, 'degrees', []],
  ['flat ground in degrees', 5, 52, 1 / 1200, 0, 'degrees', []],
  ['a quarter degree', -20, 30, 0.25, 3000, 'degrees', ['UNIT_ASSUMED']],
  ['the globe', -180, -90, 6, 9000, 'degrees', ['UNIT_ASSUMED']],
  ['a drone survey in UTM', 400000, 5e6, 0.005, 0.1, 'metres', []],
  ['half-metre lidar near a local origin', 10, 10, 0.5, 4, 'metres', []],
  ['a steep sketch at the origin', 0, 0, 1, 900, 'metres', []],
  ['a laboratory flume', 0, 0, 0.005, 0.02, 'metres', ['UNIT_ASSUMED']],
])('tells degrees from metres: %s', async (_, x, y, cell, relief, unit, warnings) => {
  const body = hills(60, 30)
    .map((value) => value * relief)
    .join(' ');
  const raster = await read(`ncols 60\nnrows 30\nxllcorner ${x}\nyllcorner ${y}\ncellsize ${cell}\n${body}`);
  expect(raster.spacing[1] / cell / (unit === 'degrees' ? 111_000 : 1)).toBeCloseTo(1, 1);
  expect(codesOf(raster)).toEqual(warnings);
});

test('as a mask, nodata is 0 and the rest is clamped', async () => {
  const mask = await readMask(Buffer.from(`${HEADER}0.5 1 -9999 0 7 -1`), { name });
  expect([...mask.values]).toEqual([0.5, 1, 0, 0, 1, 0]);
  expect(mask).toMatchObject({ nodataCells: 1, warnings: [{ code: 'MASK_CLAMPED', clamped: 2 }] });
});
