import { expect, test } from 'vitest';
import { readHeightmap } from '../../../src/io/raster/index.js';
import { testWith } from '../../support/needs.js';
import { bytesOf, codesOf, gdal, hills, refusal } from './support.js';

const name = 'ground.RAW';
const codes = (width, height) => Uint16Array.from(hills(width, height), (value) => value * 60000);

test('a raw file is square by default, wherever it lies in its buffer, and is left unchanged', async () => {
  const values = codes(33, 33);
  const bytes = Buffer.from([0, ...bytesOf(values)]).subarray(1);
  expect(await readHeightmap(bytes, { name })).toMatchObject({ width: 33, values, metric: false, warnings: [] });
  const before = Buffer.from(bytes.swap16());
  expect((await readHeightmap(bytes, { name, byteOrder: 'big' })).values).toEqual(values);
  expect(bytes).toEqual(before);
});

test('the wrong byte order earns a warning', async () => {
  const floats = Float32Array.from(hills(33, 33), (value) => value * 900);
  const words = await readHeightmap(Buffer.from(bytesOf(codes(33, 33))).swap16(), { name });
  expect(words.warnings).toMatchObject([{ code: 'SUSPECT_BYTE_ORDER', message: /`byteOrder` to big/ }]);
  expect(await readHeightmap(bytesOf(floats), { name: 'a.r32' })).toMatchObject({
    values: floats,
    metric: true,
    warnings: [],
  });
  const swapped = await readHeightmap(Buffer.from(bytesOf(floats)).swap32(), { name: 'a.r32' });
  expect(codesOf(swapped)).toContain('SUSPECT_BYTE_ORDER');
});

test.each([
  [120, 80],
  [80, 120],
  [257, 129],
])('a file of %i by %i is ambiguous, and that shape is suggested first', async (width, height) => {
  const bytes = bytesOf(codes(width, height));
  const message = await refusal(readHeightmap(bytes, { name }));
  expect(message).toMatch(/^AMBIGUOUS_FILE.*`shape`/);
  expect(message).toContain(`best first: [${width}, ${height}]`);
  expect(await readHeightmap(bytes, { name, shape: [width, height] })).toMatchObject({ width, height });
});

test('a wrong size or setting names what resolves it', async () => {
  const refuse = (length, options = {}) => refusal(readHeightmap(new Uint8Array(length), { name, ...options }));
  expect(await refuse(33 * 33)).toMatch(/^AMBIGUOUS_FILE.*`encoding` uint8 .* 33/);
  expect(await refuse(33 * 33 * 4)).toMatch(/^AMBIGUOUS_FILE.*`encoding` float32 .* 33/);
  expect(await refuse(2177)).toMatch(/^INVALID_FILE.*cut short/);
  expect(await refuse(200, { shape: [10, 11] })).toMatch(/^INVALID_FILE.*220 bytes.*has 200/);
  expect(await refuse(200, { shape: [-10, -10] })).toMatch(/^INVALID_VALUE: `shape`/);
  expect(await refuse(200, { byteOrder: 'BE' })).toMatch(/^INVALID_VALUE: `byteOrder`/);
  expect(await refuse(200, { encoding: 'terrarium' })).toMatch(/^INVALID_VALUE: `encoding`/);
});

testWith('gdal')('an SRTM tile from GDAL has its heights, voids and latitude', async () => {
  const values = hills(1201, 1201).map((value, index) => (index % 5000 === 7 ? -32768 : Math.round(value * 900) - 50));
  const transform = [-71 - 1 / 2400, 1 / 1200, 0, -59 + 1 / 2400, 0, -1 / 1200];
  const source = { width: 1201, height: 1201, bands: [values], system: 'EPSG:4326', transform };
  const bytes = gdal({ ...source, name: 'S60W071.hgt' }, '-ot Int16');
  const raster = await readHeightmap(bytes, { name: 'C:\\N10E010\\s60w071.SRTMGL3.HGT' });
  expect(values.every((value, index) => value === -32768 || raster.values[index] === value)).toBe(true);
  expect(raster.nodataCells).toBe(289);
  const twin = await readHeightmap(gdal(source, '-ot Int16'), { name: 'twin.tif' });
  expect(raster.spacing).toEqual(twin.spacing.map((metres) => expect.closeTo(metres, 6)));
});

test('a one-second tile with no position in its name warns', async () => {
  const raster = await readHeightmap(new Uint8Array(3601 * 3601 * 2), { name: 'N57E011/tile.hgt' });
  expect(raster.spacing.map(Math.round)).toEqual([31, 31]);
  expect(codesOf(raster)).toEqual(['UNKNOWN_LATITUDE']);
  expect(await refusal(readHeightmap(new Uint8Array(800), { name: 'N57E011.hgt' }))).toMatch(/^INVALID_FILE.*has 800/);
});
